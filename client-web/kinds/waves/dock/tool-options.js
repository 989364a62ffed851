// What the dock holds beside the tools while nothing is selected: the options of each tool.
import { focusWithoutScrolling } from '../../../core/focus.js';
import { TEXT } from '../../../text/text.js';
import { choiceGroup, dropdown, textButton } from '../../../ui/controls.js';
import { swatch } from '../../../ui/swatch.js';
import { element } from '../../../ui/dom.js';
import { icon } from '../../../ui/icons.js';
import { MAX_PER_SHEET, nameOf, placementEvent } from '../objects.js';
import { waveIcon } from '../icons.js';
import { numberControl, staticPart, partGroup } from './controls.js';
import { viewControl } from './view-control.js';

/** @typedef {import('../panel.js').WaveContext} WaveContext */
/** @typedef {import('./controls.js').Part} Part */

const WORDS = TEXT.waves;

/** Each stands out on all the views. */
export const MARKER_COLORS = { yellow: '#ffd83d', white: '#ffffff', pink: '#ff6fae', green: '#5df08c' };

const hint = (/** @type {string} */ text) => staticPart(element('p', {}, text));

/** @type {(waves: WaveContext) => Part[]} */
function touchOptions({ scene }) {
  const { words, touchOption } = scene.physics;
  const option = touchOption ? [numberControl(scene, [{ op: touchOption.op }], touchOption.key)] : [];
  return [hint(words.touchHint), ...option, viewControl(scene)];
}

/** @type {(waves: WaveContext) => Part[]} */
function selectOptions({ scene, stage }) {
  const { root, show } = dropdown(WORDS.choose, (id) => {
    scene.select(Number(id));
    focusWithoutScrolling(stage);
  });
  function refresh() {
    /** @type {[number, string][]} */
    const options = scene.objects.map((object) => [object.id, nameOf(scene, object)]);
    root.hidden = options.length === 0;
    show([[0, WORDS.choose], ...options], 0);
  }
  return [hint(WORDS.hints.select), { root, refresh }];
}

/** @type {(waves: WaveContext) => Part[]} */
function markerOptions({ markerColor, sendCommand }) {
  const choices = Object.entries(MARKER_COLORS).map(([name, value]) => ({
    value,
    label: WORDS.colours[name],
    face: swatch(value),
  }));
  const colours = choiceGroup({
    label: WORDS.colour,
    className: 'paints',
    choices,
    onPick: (hex) => markerColor.set(hex),
  });
  const wipe = textButton(WORDS.wipe, () => sendCommand({ op: 'wipe' }));
  return [
    hint(WORDS.hints.marker),
    { root: colours.root, refresh: () => colours.show(markerColor.get()) },
    staticPart(wipe),
  ];
}

/** @type {(waves: WaveContext, item: import('../objects.js').PaletteItem) => void} */
function pickItem({ scene, tool, drawing, stage }, item) {
  const { op, shape } = item.event;
  if (shape === 'path') return drawing.set(drawing.get() === item ? null : item);
  const present = scene.all(op);
  tool.set('touch');
  scene.select(present.length >= MAX_PER_SHEET[op] ? present[0].id : scene.add(placementEvent(scene, item)));
  // The button is about to go, and on the sheet the arrow keys move what it made.
  focusWithoutScrolling(stage);
}

/** @type {(waves: WaveContext, items: import('../objects.js').PaletteItem[]) => Part} */
function palette(waves, items) {
  const buttons = items.map((item) => {
    const face = element('span', { class: 'tool' }, icon(waveIcon(item.icon ?? item.name)), WORDS.items[item.name]);
    const root = element('button', { type: 'button', click: () => pickItem(waves, item) }, face);
    const refresh = () => root.setAttribute('aria-pressed', String(waves.drawing.get() === item));
    return item.event.shape === 'path' ? { root, refresh } : staticPart(root);
  });
  return partGroup('palette', buttons);
}

/** @type {Record<string, (waves: WaveContext) => Part[]>} */
const OPTIONS_BY_TOOL = { touch: touchOptions, select: selectOptions, marker: markerOptions };

/** @type {(waves: WaveContext, tool: string) => Part} */
export function toolOptions(waves, tool) {
  if (tool in OPTIONS_BY_TOOL) return partGroup('tool-options', OPTIONS_BY_TOOL[tool](waves));
  const words = element('p');
  const refresh = () => (words.textContent = WORDS.hints[waves.drawing.get() ? 'drawing' : tool] ?? '');
  return partGroup('tool-options', [palette(waves, waves.scene.physics.palettes[tool]), { root: words, refresh }]);
}
