// What the page needs from each kind of sheet. A kind is a folder here, and a line in this table.
import { inkPanel } from './ink/panel.js';
import { wavePanel } from './waves/panel.js';

/** @typedef {import('../core/wire.js').SheetEvent} SheetEvent */
/**
 * @typedef {object} PanelParts
 * @property {import('../core/room.js').Room} room
 * @property {(event: SheetEvent) => boolean} act sends an event that is no part of a stroke; false if it cannot be sent
 * @property {(text: string) => void} say
 * @property {() => void} toolChanged
 */
/**
 * @typedef {object} Panel
 * @property {HTMLElement} dock below the sheet
 * @property {HTMLElement[]} actions in the bar, beside undo
 * @property {import('../ui/keys.js').Keymap} keys
 * @property {import('../ui/text.js').HelpSection} help
 * @property {(grip: import('../input/pointers.js').Grip) => import('../input/stroke.js').Tool} toolFor
 * @property {() => number} diameter of the mark in hand, in sheet pixels; 0 for no ring
 * @property {(down: SheetEvent) => import('../core/local-ink.js').Nib} [nibFor] for a kind with local ink
 * @property {() => void} [swapTool] on the pen's barrel button
 */

/** @type {Record<string, (parts: PanelParts, kind: string) => Panel>} */
const PANELS = { ink: inkPanel, ripple: wavePanel, water: wavePanel, quantum: wavePanel };

/**
 * Each kind's panel is made once, so a painter's tools stay as they were from sheet to sheet.
 * @param {PanelParts} parts
 * @returns {(kind: string) => Panel}
 */
export function panelMaker(parts) {
  /** @type {Record<string, Panel>} */
  const made = {};
  return (kind) => (made[kind] ??= PANELS[kind](parts, kind));
}
