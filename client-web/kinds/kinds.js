// The kinds of sheet. The rest of the page reads a kind's description, and never tests its name.

import { INK_KIND } from './ink/kind.js';
import { waveKind } from './waves/kind.js';
import { QUANTUM } from './waves/physics/quantum.js';
import { RIPPLE } from './waves/physics/ripple.js';
import { WATER } from './waves/physics/water.js';

/** @typedef {import('./panel.js').App} App */
/** @typedef {import('./panel.js').Panel} Panel */
/** @typedef {import('../ui/icons.js').IconName} IconName */
/**
 * @typedef {object} Kind
 * @property {(app: App, kind: string) => Panel} makePanel
 * @property {{ name: string, hint: string }} words in the dialog that adds a sheet
 * @property {IconName} icon in that dialog
 * @property {IconName} listIcon in the list of sheets
 * @property {Record<string, number[]>} sizes on offer for a new sheet. They must include `wide` and `small`
 * @property {boolean} [hasPaper] whether its picture can also be saved and printed without the paper
 * @property {boolean} [showsPhoto] whether the host's reference photo is shown with it
 */

/** @type {Record<string, Kind>} Every kind that the server has, by its name on the wire. */
export const KINDS = {
  ink: INK_KIND,
  ripple: waveKind(RIPPLE),
  water: waveKind(WATER),
  quantum: waveKind(QUANTUM),
};

export const DEFAULT_KIND = 'ink';

/**
 * Each kind's panel is made once, so a painter's tools stay as they were from sheet to sheet.
 * @param {App} app
 * @returns {(kind: string) => Panel}
 */
export function panelCache(app) {
  /** @type {Record<string, Panel>} */
  const panels = {};
  return (kind) => (panels[kind] ??= KINDS[kind].makePanel(app, kind));
}
