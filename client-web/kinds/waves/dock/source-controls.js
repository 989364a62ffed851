// The controls that switch a source off and on, and that send one pulse from it.
import { TEXT } from '../../../text/text.js';
import { iconButton, menuItem, toggle } from '../../../ui/controls.js';
import { element } from '../../../ui/dom.js';
import { waveIcon } from '../icons.js';
import { shownWhile, staticPart } from './controls.js';

/** @typedef {import('../panel.js').WaveContext} WaveContext */
/** @typedef {import('./controls.js').Part} Part */

const WORDS = TEXT.waves.source;

/** @param {WaveContext} waves The commands act on the selected source. */
function commandsOf({ scene, sendCommand }) {
  return {
    flip: () => scene.selected && scene.change(scene.selected, { on: !scene.selected.on }),
    pulse: () => scene.selected && sendCommand({ op: 'pulse', id: scene.selected.id }),
  };
}

/** @type {(waves: WaveContext) => Part} for the dock itself */
export function sourceButtons(waves) {
  const { scene } = waves;
  const { flip, pulse } = commandsOf(waves);
  const power = iconButton(waveIcon('power'), WORDS.on, flip);
  const root = element('div', { class: 'source-buttons' }, power, iconButton(waveIcon('pulse'), WORDS.pulse, pulse));
  const refresh = () => power.setAttribute('aria-pressed', String(Boolean(scene.selected?.on)));
  return shownWhile({ root, refresh }, () => scene.selected?.op === 'source');
}

/** @type {(waves: WaveContext) => Part[]} for the card of all values, since a narrow dock has no room for the buttons */
export function sourceItems(waves) {
  const { flip, pulse } = commandsOf(waves);
  const { root, show } = toggle(waveIcon('power'), { label: WORDS.on }, flip);
  return [
    { root, refresh: () => show(waves.scene.selected?.on) },
    staticPart(menuItem(waveIcon('pulse'), WORDS.pulse, pulse)),
  ];
}
