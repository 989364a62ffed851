// Predict, then reveal: a host's switch that hides theory and derived readings on everyone else's page.
import { TEXT } from '../../text/text.js';
import { forOp } from '../../ui/commands.js';
import { iconButton } from '../../ui/controls.js';
import { element } from '../../ui/dom.js';
import { waveIcon } from './icons.js';
import { SETTINGS } from './scene.js';

/** @typedef {Pick<import('./panel.js').WaveContext, 'room' | 'scene'>} Context */

const WORDS = TEXT.waveGraphs;

/** @type {(scene: Context['scene']) => import('./physics/legends.js').LegendLine[]} what the sheet says about it */
export const concealNotice = ({ settings, concealed }) =>
  settings.conceal ? [{ terms: [concealed ? WORDS.hidden : WORDS.hiddenFromClass], isWarning: true }] : [];

/** @param {Context} waves */
export function concealSwitch({ room, scene }) {
  const flip = () => scene.change(SETTINGS, { conceal: !scene.settings.conceal });
  const button = forOp(room, 'set', iconButton(waveIcon('conceal'), WORDS.conceal, flip));
  scene.changed.listen(() => button.setAttribute('aria-pressed', String(Boolean(scene.settings.conceal))));
  const root = element('span', { class: 'conceal' }, button);
  room.role.watch((role) => (root.hidden = role !== 'host'));
  return root;
}
