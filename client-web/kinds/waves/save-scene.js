// Saves a scene as a file, first asking for the title, the line and the sliders that it is to show when it is opened.
import { presetText } from '../../text/server.js';
import { fillIn, TEXT } from '../../text/text.js';
import { dropdown, field } from '../../ui/controls.js';
import { askFor, nameInput } from '../../ui/dialog.js';
import { element } from '../../ui/dom.js';
import { download, errorText, saveFile } from '../../ui/files.js';
import { keysOf, nameOf } from './objects.js';
import { quantityOf } from './quantities.js';
import { PACKET, SETTINGS } from './scene.js';

/** @typedef {import('./panel.js').WaveContext} WaveContext */
/** @typedef {import('./scene.js').Scene} Scene */
/** @typedef {{ name: string, keys: import('./scene.js').Changes }} SliderOption A slider, as the keys of its event. */
/** @typedef {{ name: string, events: ({ op: string } & import('./scene.js').Changes)[] }} Lesson */

const WORDS = TEXT.waves.scenes;
const SLOTS = [1, 2, 3];
/** The protocol's limit. */
const HINT_BYTES = 240;

/** @type {(scene: Scene) => SliderOption[]} every value that a slider could be given */
function sliderOptionsOf(scene) {
  /** @type {(owner: string, target: import('./scene.js').Target, keys: string[]) => SliderOption[]} */
  const candidates = (owner, target, keys) =>
    keys.map((key) => {
      const { label, min, max, step } = quantityOf(scene, target, key);
      return { name: `${owner}: ${label}`, keys: { label, key, min, max, step, ...(target.id && { id: target.id }) } };
    });
  return [
    ...scene.objects.flatMap((object) => candidates(nameOf(scene, object), object, keysOf(object))),
    ...candidates(WORDS.packet, PACKET, scene.physics.packetKeys),
    ...candidates(TEXT.waves.settings, SETTINGS, scene.physics.settingKeys),
  ];
}

/**
 * @param {Scene} scene
 * @param {number} slot
 * @param {SliderOption[]} candidates
 * @returns {{ root: HTMLElement, event: () => import('./scene.js').Changes | null }} null to leave the slot as it is
 */
function sliderChoice(scene, slot, candidates) {
  const present = scene.sliders.find((slider) => slider.slot === slot);
  const { root, select, show } = dropdown(fillIn(WORDS.slider, { number: slot }));
  /** @type {[string | number, string][]} */
  const options = candidates.map(({ name }, i) => [i, name]);
  if (present) options.unshift(['none', WORDS.noSlider]);
  show([['keep', present ? presetText(present.label) : WORDS.noSlider], ...options], 'keep');
  const keys = () => candidates[Number(select.value)]?.keys ?? { label: '' };
  return { root, event: () => (select.value === 'keep' ? null : { slot, ...keys() }) };
}

/** A scene's texts may hold no control characters, such as a pasted tab. */
const oneLine = (/** @type {string} */ text) => text.replace(/\p{Cc}/gu, ' ').trim();

/**
 * A preset's words that were left alone stay English in the scene, so that each person reads them in their own language.
 * @type {(input: HTMLInputElement, before?: string) => string}
 */
const typed = ({ value }, before = '') => (value === presetText(before) ? before : oneLine(value));

/** @type {(waves: WaveContext) => Promise<Lesson | null>} null if the scene is not to be saved */
async function askForLesson({ scene, room }) {
  const sheet = room.sheet.get();
  const was = scene.settings;
  const title = nameInput(WORDS.title, presetText(was.title ?? '') || room.sheetName);
  const input = () => hint.setCustomValidity(new Blob([typed(hint, was.hint)]).size > HINT_BYTES ? WORDS.tooLong : '');
  const hint = element('input', { type: 'text', dir: 'auto', value: presetText(was.hint ?? ''), input });
  const candidates = sliderOptionsOf(scene);
  const sliders = SLOTS.map((slot) => sliderChoice(scene, slot, candidates));
  const fields = [field(WORDS.title, title), field(WORDS.hint, hint), ...sliders.map(({ root }) => root)];
  if (!(await askFor(WORDS.saveQuestion, ...fields)) || sheet !== room.sheet.get()) return null;
  const events = [
    ...sliders.map(({ event }) => event()).flatMap((keys) => (keys ? [{ op: 'slider', ...keys }] : [])),
    { op: 'hint', text: typed(hint, was.hint) },
    { op: 'title', text: typed(title, was.title) },
  ];
  return { name: oneLine(title.value) || room.sheetName, events };
}

/**
 * A scene's file with a lesson's events in place of those that they replace.
 * @type {(file: string, events: Lesson['events']) => string}
 */
function withLesson(file, events) {
  const [header, ...lines] = file.trimEnd().split('\n');
  const kept = lines.filter((line) => {
    const { op, slot } = JSON.parse(line);
    return !events.some((event) => event.op === op && event.slot === slot);
  });
  // An object may have been deleted while the dialog was open.
  const ids = kept.map((line) => JSON.parse(line).id);
  const added = events.filter(({ id }) => !id || ids.includes(id));
  return [header, ...kept, ...added.map((event) => JSON.stringify({ tick: 0, ...event })), ''].join('\n');
}

/**
 * A host's words and sliders go on the sheet, for the class to see. Anyone else's go only into their own file.
 * @param {WaveContext} waves
 */
export async function saveScene(waves) {
  const { scene, room, sendCommand, notify } = waves;
  const sheet = room.sheet.get();
  const path = `sheets/${sheet?.id}/scene.jsonl`;
  if (!scene.editable.get())
    return download(waves, path, `${presetText(scene.settings.title ?? '') || room.sheetName}.jsonl`);
  const lesson = await askForLesson(waves);
  if (!lesson) return;
  try {
    const file = withLesson(await (await room.fetch(path)).text(), lesson.events);
    saveFile(`${lesson.name}.jsonl`, new Blob([file], { type: 'application/jsonl' }));
  } catch (error) {
    return notify(errorText(error));
  }
  if (room.role.get() === 'host' && sheet === room.sheet.get()) for (const event of lesson.events) sendCommand(event);
}
