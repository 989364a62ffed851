// The dock while an object is selected: its name, its main values, a card with all of them, and a way to delete it.
import { TEXT } from '../../../text/text.js';
import { iconButton, textButton } from '../../../ui/controls.js';
import { element } from '../../../ui/dom.js';
import { popover } from '../../../ui/popover.js';
import { keysOf, nameOf } from '../objects.js';
import { waveIcon } from '../icons.js';
import { timeText } from '../quantities.js';
import { numberControl, cachedSlot, staticPart, partGroup, wordControl } from './controls.js';
import { sourceButtons, sourceItems } from './source-controls.js';

/** @typedef {import('../geometry.js').SceneObject} SceneObject */
/** @typedef {import('../panel.js').WaveContext} WaveContext */
/** @typedef {import('./controls.js').Part} Part */

const WORDS = TEXT.waves;
/** Values in the dock itself. The style sheet hides those that do not fit. */
const MAIN_VALUE_COUNT = 3;

/** @type {(scene: import('../scene.js').Scene, object: SceneObject) => string[]} */
function shownKeys({ settings, concealed }, object) {
  const keys = keysOf(object);
  if (object.op !== 'source') return keys;
  const others = keys.filter((key) => key !== 'wavelength');
  if (concealed) return others;
  // Water and sound are known by their frequency.
  return settings.waves === 'water' || settings.waves === 'sound' ? keys : ['wavelength', ...others];
}

/** @type {(waves: WaveContext, object: SceneObject) => Part[]} */
function valuesOf({ scene }, object) {
  const numbers = shownKeys(scene, object).map((key) => numberControl(scene, [object], key));
  if (object.op !== 'wall') return numbers;
  const finish = wordControl(scene, object, 'finish', WORDS.finish, WORDS.finishes);
  return object.shape === 'slits'
    ? [...numbers.slice(0, MAIN_VALUE_COUNT), finish, ...numbers.slice(MAIN_VALUE_COUNT)]
    : [finish, ...numbers];
}

/** @type {(waves: WaveContext, watch: SceneObject) => Part[]} */
function stopwatchButtons({ scene, readings, sendCommand }, watch) {
  const running = () => scene.valuesOf(watch).running;
  const start = textButton('', () => scene.change(watch, { running: !running() }), 'solid');
  const zero = textButton(WORDS.zero, () => sendCommand({ op: 'zero' }));
  const reading = element('span', { role: 'timer' });
  function refresh() {
    start.textContent = running() ? WORDS.stop : WORDS.start;
    reading.textContent = timeText(scene, readings.latest.stopwatch ?? 0);
  }
  return [{ root: element('div', { class: 'stopwatch' }, start, zero, reading), refresh }];
}

/** @type {(waves: WaveContext) => Part} */
export function inspector(waves) {
  const { scene } = waves;
  const [name, title] = [element('b'), element('h2')];
  const [mainValues, all] = [element('div', { class: 'main-values' }), element('div')];
  const [showMainValues, showAll] = [cachedSlot(mainValues), cachedSlot(all)];
  const more = popover(iconButton(waveIcon('values'), WORDS.allValues), WORDS.allValues, title, all);
  const switches = sourceButtons(waves);
  const remove = iconButton('clear', WORDS.remove, () => scene.selected && scene.remove(scene.selected));
  const duplicate = iconButton('copy', TEXT.editing.duplicate, () => {
    if (scene.selected) scene.duplicate(waves.readings.withPosition(scene.selected));
  });

  function refresh() {
    const object = scene.selected;
    if (!object) return more.close();
    const identity = `${object.id} ${object.op} ${object.shape} ${shownKeys(scene, object)}`;
    const firstFew = () =>
      (object.op === 'stopwatch' ? stopwatchButtons : valuesOf)(waves, object).slice(0, MAIN_VALUE_COUNT);
    name.textContent = title.textContent = nameOf(scene, object);
    showMainValues(identity, () => partGroup('main-value-list', firstFew()));
    const items = () => (object.op === 'source' ? sourceItems(waves) : []);
    showAll(identity, () => partGroup('values', [...items(), ...valuesOf(waves, object)]));
    switches.refresh();
  }

  const parts = [name, mainValues, switches.root, more.root, duplicate, remove];
  return { ...partGroup('inspector', parts.map(staticPart)), refresh };
}
