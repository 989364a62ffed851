// Saves a scene as a file, first asking for the title, the line and the sliders that it is to show when it is opened.
import { TEXT } from '../../text/text.js';
import { dropdown, field } from '../../ui/controls.js';
import { askFor, nameInput } from '../../ui/dialog.js';
import { element } from '../../ui/dom.js';
import { download } from '../../ui/files.js';
import { keysOf, nameOf } from './catalogue.js';
import { PACKET_KEYS, quantityOf, SETTING_KEYS } from './quantities.js';
import { PACKET, SETTINGS } from './scene.js';

/** @typedef {import('./panel.js').Lab} Lab */
/** @typedef {import('./scene.js').Scene} Scene */
/** @typedef {{ name: string, keys: import('./scene.js').Changes }} Offer A slider, as the keys of its event. */

const WORDS = TEXT.waves.scenes;
const SLOTS = [1, 2, 3];
/** The protocol's limit. */
const HINT_BYTES = 240;
/** How often, and how long, to look whether the server has taken the words in. */
const POLL_MS = 50;
const PATIENCE_MS = 5000;

/** @type {(scene: Scene) => Offer[]} every value that a slider could be given */
function offersOf(scene) {
  /** @type {(owner: string, target: import('./scene.js').Target, keys: string[]) => Offer[]} */
  const offers = (owner, target, keys) =>
    keys.map((key) => {
      const { label, min, max, step } = quantityOf(scene, target, key);
      return { name: `${owner}: ${label}`, keys: { label, key, min, max, step, ...(target.id && { id: target.id }) } };
    });
  return [
    ...scene.things.flatMap((thing) => offers(nameOf(scene, thing), thing, keysOf(thing))),
    ...offers(WORDS.packet, PACKET, scene.kind === 'quantum' ? PACKET_KEYS : []),
    ...offers(TEXT.waves.settings, SETTINGS, SETTING_KEYS[scene.kind]),
  ];
}

/**
 * @param {Scene} scene
 * @param {number} slot
 * @param {Offer[]} offers
 * @returns {{ root: HTMLElement, event: () => import('./scene.js').Changes | null }} null to leave the slot as it is
 */
function sliderChoice(scene, slot, offers) {
  const present = scene.settings.sliders?.find((/** @type {{ slot: number }} */ slider) => slider.slot === slot);
  const { root, select, show } = dropdown(WORDS.slider(slot));
  /** @type {[string | number, string][]} */
  const options = offers.map(({ name }, i) => [i, name]);
  if (present) options.unshift(['none', WORDS.noSlider]);
  show([['keep', present?.label ?? WORDS.noSlider], ...options], 'keep');
  const keys = () => offers[Number(select.value)]?.keys ?? { label: '' };
  return { root, event: () => (select.value === 'keep' ? null : { slot, ...keys() }) };
}

/**
 * Events travel on the socket and the file is fetched beside it, so the fetch must wait until they have landed.
 * @type {(room: import('../../core/room.js').Room, event: import('../../core/wire.js').SheetEvent) => Promise<boolean>}
 */
async function landed(room, event) {
  for (let waited = 0; waited < PATIENCE_MS && !room.outbox.isShown(event); waited += POLL_MS)
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  return room.outbox.isShown(event);
}

/** @type {(lab: Lab) => Promise<string>} the title, or '' if the scene is not to be saved */
async function describe({ scene, room, act, say }) {
  const sheet = room.sheet.get();
  const title = nameInput(WORDS.title, scene.settings.title || room.sheetName);
  const input = () => hint.setCustomValidity(new Blob([hint.value]).size > HINT_BYTES ? WORDS.tooLong : '');
  const hint = element('input', { type: 'text', dir: 'auto', value: scene.settings.hint ?? '', input });
  const offers = offersOf(scene);
  const sliders = SLOTS.map((slot) => sliderChoice(scene, slot, offers));
  const fields = [field(WORDS.title, title), field(WORDS.hint, hint), ...sliders.map(({ root }) => root)];
  if (!(await askFor(WORDS.saveQuestion, ...fields)) || sheet !== room.sheet.get()) return '';

  for (const keys of sliders.map(({ event }) => event())) if (keys) act({ op: 'slider', ...keys });
  act({ op: 'hint', text: hint.value.trim() });
  const last = { op: 'title', text: title.value.trim() };
  if (act(last) && (await landed(room, last))) return last.text || room.sheetName;
  say(TEXT.unreachable);
  return '';
}

/** @param {Lab} lab */
export async function saveScene(lab) {
  const { scene, room } = lab;
  const path = `sheets/${room.sheet.get()?.id}/scene.jsonl`;
  const title = scene.editable.get() ? await describe(lab) : scene.settings.title || room.sheetName;
  if (title) await download(lab, path, `${title}.jsonl`);
}
