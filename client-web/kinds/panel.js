// What the page needs from each kind of sheet. A kind is a folder here, and a row of KINDS.
import { inkPanel } from './ink/panel.js';
import { wavePanel } from './waves/panel.js';

/** @typedef {import('../core/messages.js').SheetEvent} SheetEvent */
/**
 * @typedef {object} App
 * @property {import('../core/room.js').Room} room
 * @property {(event: SheetEvent) => boolean} sendCommand sends an event that is no part of a stroke; false if it cannot be sent
 * @property {import('../ui/notifications.js').Notify} notify
 * @property {() => void} toolChanged
 * @property {import('../core/viewport.js').Viewport} viewport
 * @property {import('../input/pointers.js').Pointers} pointers
 * @property {HTMLElement} stage fills the window, and takes every pointer that no control does
 * @property {HTMLElement} frame the part of the window that the toolbars leave free for the sheet
 */
/**
 * @typedef {object} Panel
 * @property {HTMLElement} dock below the sheet
 * @property {HTMLElement[]} actions in the bar, beside undo
 * @property {Element} [overlay] over the sheet, in the window's coordinates; on the projector too. It lets pointers
 *   through, except where its CSS says `pointer-events: auto`
 * @property {(sheet: import('../core/messages.js').Sheet) => void} [enter] a sheet of this kind has come on show
 * @property {() => void} [leave] before another sheet does, of any kind
 * @property {import('../ui/keys.js').Keymap} keys
 * @property {import('../text/text.js').HelpSection} help
 * @property {(grip: import('../input/pointers.js').PointerMode) => import('../input/stroke.js').Tool | null} toolFor
 * @property {() => number} diameter of the mark in hand, in sheet pixels; 0 for no ring
 * @property {(down: SheetEvent) => import('../core/local-ink.js').PreviewBrush} [previewBrushFor] for a kind with local ink
 * @property {() => void} [swapTool] on the pen's barrel button
 */

/**
 * `sizes` are those on offer for a new sheet, and must include `wide` and `small`.
 * @typedef {{ panel: (app: App, kind: string) => Panel, icon: import('../ui/icons.js').IconName,
 *   sizes: Record<string, number[]> }} Kind
 */

const POWERS_OF_TWO = { wide: [512, 256], small: [256, 128], square: [256, 256], large: [1024, 512] };

/** @type {Record<string, Kind>} Every kind that the server has. */
export const KINDS = {
  ink: {
    panel: inkPanel,
    icon: 'brush',
    sizes: { wide: [1920, 1080], small: [1280, 720], square: [1080, 1080], tall: [1080, 1440], large: [2560, 1440] },
  },
  ripple: {
    panel: wavePanel,
    icon: 'waves',
    sizes: { wide: [960, 540], small: [640, 360], square: [640, 640], large: [1280, 720] },
  },
  water: { panel: wavePanel, icon: 'water', sizes: POWERS_OF_TWO },
  quantum: { panel: wavePanel, icon: 'calm', sizes: POWERS_OF_TWO },
};

/**
 * Each kind's panel is made once, so a painter's tools stay as they were from sheet to sheet.
 * @param {App} app
 * @returns {(kind: string) => Panel}
 */
export function panelMaker(app) {
  /** @type {Record<string, Panel>} */
  const made = {};
  return (kind) => (made[kind] ??= KINDS[kind].panel(app, kind));
}
