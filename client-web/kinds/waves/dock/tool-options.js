// What the dock holds beside the tools while nothing is selected: one tray for each tool.
import { TEXT } from '../../../text/text.js';
import { choiceGroup, dropdown, textButton } from '../../../ui/controls.js';
import { dab } from '../../../ui/swatch.js';
import { element } from '../../../ui/dom.js';
import { icon } from '../../../ui/icons.js';
import { MOST, nameOf, placing, SHELVES } from '../objects.js';
import { glyph } from '../icons.js';
import { PACKET, SETTINGS } from '../scene.js';
import { numberControl, still, together, wordControl } from './controls.js';

/** @typedef {import('../panel.js').Lab} Lab */
/** @typedef {import('./controls.js').Part} Part */

const WORDS = TEXT.waves;

/** Each stands out on all the views. */
export const MARKER_COLORS = { yellow: '#ffd83d', white: '#ffffff', pink: '#ff6fae', green: '#5df08c' };

const hint = (/** @type {string} */ text) => still(element('p', {}, text));

/** @type {(lab: Lab) => Part[]} */
function touchTray({ scene }) {
  const { kind } = scene;
  const views = wordControl(scene, SETTINGS, 'view', WORDS.view, WORDS.views[kind]);
  if (kind === 'ripple') return [hint(WORDS.hints.ripple), views];
  const number = kind === 'water' ? numberControl(scene, [SETTINGS], 'rain') : numberControl(scene, [PACKET], 'sigma');
  return [hint(WORDS.hints[kind]), number, views];
}

/** @type {(lab: Lab) => Part[]} */
function selectTray({ scene, stage }) {
  const { root, show } = dropdown(WORDS.choose, (id) => {
    scene.select(Number(id));
    stage.focus({ preventScroll: true });
  });
  function refresh() {
    /** @type {[number, string][]} */
    const options = scene.things.map((thing) => [thing.id, nameOf(scene, thing)]);
    root.hidden = options.length === 0;
    show([[0, WORDS.choose], ...options], 0);
  }
  return [hint(WORDS.hints.select), { root, refresh }];
}

/** @type {(lab: Lab) => Part[]} */
function markerTray({ markerColor, act }) {
  const choices = Object.entries(MARKER_COLORS).map(([name, value]) => ({
    value,
    label: WORDS.colours[name],
    face: dab(value),
  }));
  const colours = choiceGroup({ label: WORDS.colour, look: 'paints', choices, onPick: (hex) => markerColor.set(hex) });
  const wipe = textButton(WORDS.wipe, () => act({ op: 'wipe' }));
  return [
    hint(WORDS.hints.marker),
    { root: colours.root, refresh: () => colours.show(markerColor.get()) },
    still(wipe),
  ];
}

/** @type {(lab: Lab, item: import('../objects.js').Item) => void} */
function take({ scene, tool, drawing, stage }, item) {
  const { op, shape } = item.event;
  if (shape === 'path') return drawing.set(drawing.get() === item ? null : item);
  const present = scene.all(op);
  tool.set('touch');
  scene.select(present.length >= MOST[op] ? present[0].id : scene.add(placing(scene, item)));
  // The button is about to go, and on the sheet the arrow keys move what it made.
  stage.focus({ preventScroll: true });
}

/** @type {(lab: Lab, items: import('../objects.js').Item[]) => Part} */
function shelf(lab, items) {
  const buttons = items.map((item) => {
    const face = element('span', { class: 'tool' }, icon(glyph(item.icon ?? item.name)), WORDS.items[item.name]);
    const root = element('button', { type: 'button', click: () => take(lab, item) }, face);
    const refresh = () => root.setAttribute('aria-pressed', String(lab.drawing.get() === item));
    return item.event.shape === 'path' ? { root, refresh } : still(root);
  });
  return together('shelf', buttons);
}

/** @type {Record<string, (lab: Lab) => Part[]>} */
const TRAYS = { touch: touchTray, select: selectTray, marker: markerTray };

/** @type {(lab: Lab, tool: string) => Part} */
export function tray(lab, tool) {
  if (tool in TRAYS) return together('wave-tray', TRAYS[tool](lab));
  const words = element('p');
  const refresh = () => (words.textContent = WORDS.hints[lab.drawing.get() ? 'drawing' : tool] ?? '');
  return together('wave-tray', [shelf(lab, SHELVES[lab.scene.kind][tool]), { root: words, refresh }]);
}
