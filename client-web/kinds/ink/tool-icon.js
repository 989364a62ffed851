// How the dock draws a tool: its icon, filled with what it carries.
import { setCssVariables } from '../../ui/dom.js';
import { MASKING_FLUID, PAINTS, WATER } from './palette.js';

/** @type {(face: HTMLElement, toolState: import('./tool-state.js').ToolState, tool: string) => void} */
export function tintToolIcon(face, toolState, tool) {
  const { color = tool === 'mask' ? MASKING_FLUID : 'none', load = 1 } = toolState.settingsByTool[tool] ?? {};
  setCssVariables(face, {
    tint: load === 0 ? WATER : color,
    'tint-strength': color === PAINTS.ink && load > 0 ? 0.3 : 0.85,
  });
}
