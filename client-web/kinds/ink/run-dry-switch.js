// The switch that makes the brush run out of paint. It is the painter's own, unlike the sheet's settings.
import { TEXT } from '../../text/text.js';
import { toggle } from '../../ui/controls.js';

/** @param {import('./tool-state.js').ToolState} toolState */
export function runDrySwitch(toolState) {
  const { root, show } = toggle('brush', TEXT.ink.runsDry, (on) => toolState.setRunsDry(on));
  toolState.changed.listen(() => show(toolState.runsDry));
  return root;
}
