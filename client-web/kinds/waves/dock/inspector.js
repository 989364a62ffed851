// The dock while an object is selected: its name, its chief values, a card with all of them, and a way to delete it.
import { TEXT } from '../../../text/text.js';
import { iconButton, textButton } from '../../../ui/controls.js';
import { element } from '../../../ui/dom.js';
import { popover } from '../../../ui/popover.js';
import { keysOf, nameOf } from '../objects.js';
import { glyph } from '../icons.js';
import { timeText } from '../quantities.js';
import { numberControl, slot, still, together, wordControl } from './controls.js';

/** @typedef {import('../geometry.js').Thing} Thing */
/** @typedef {import('../panel.js').Lab} Lab */
/** @typedef {import('./controls.js').Part} Part */

const WORDS = TEXT.waves;
/** Values in the dock itself. The style sheet hides those that do not fit. */
const CHIEF = 3;

/** @type {(lab: Lab, thing: Thing) => Part[]} */
function valuesOf({ scene }, thing) {
  const numbers = keysOf(thing).map((key) => numberControl(scene, [thing], key));
  if (thing.op !== 'wall') return numbers;
  const finish = wordControl(scene, thing, 'finish', WORDS.finish, WORDS.finishes);
  return thing.shape === 'slits' ? [...numbers.slice(0, CHIEF), finish, ...numbers.slice(CHIEF)] : [finish, ...numbers];
}

/** @type {(lab: Lab, watch: Thing) => Part[]} */
function stopwatchButtons({ scene, readings, act }, watch) {
  const running = () => scene.valuesOf(watch).running;
  const start = textButton('', () => scene.change(watch, { running: !running() }), 'solid');
  const zero = textButton(WORDS.zero, () => act({ op: 'zero' }));
  const reading = element('span', { role: 'timer' });
  function refresh() {
    start.textContent = running() ? WORDS.stop : WORDS.start;
    reading.textContent = timeText(scene, readings.latest.stopwatch ?? 0);
  }
  return [{ root: element('div', { class: 'stopwatch' }, start, zero, reading), refresh }];
}

/** @type {(lab: Lab) => Part} */
export function inspector(lab) {
  const { scene } = lab;
  const [name, title] = [element('b'), element('h2')];
  const [chief, all] = [element('div', { class: 'chief' }), element('div')];
  const [showChief, showAll] = [slot(chief), slot(all)];
  const more = popover(iconButton(glyph('values'), WORDS.allValues), WORDS.allValues, title, all);
  const remove = iconButton('clear', WORDS.remove, () => scene.selected && scene.remove(scene.selected, lab.readings));

  function refresh() {
    const thing = scene.selected;
    if (!thing) return more.close();
    const identity = `${thing.id} ${thing.op} ${thing.shape}`;
    const firstFew = () => (thing.op === 'stopwatch' ? stopwatchButtons : valuesOf)(lab, thing).slice(0, CHIEF);
    name.textContent = title.textContent = nameOf(scene, thing);
    showChief(identity, () => together('few', firstFew()));
    showAll(identity, () => together('values', valuesOf(lab, thing)));
  }

  return { ...together('inspector', [name, chief, more.root, remove].map(still)), refresh };
}
