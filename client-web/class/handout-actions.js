// What a host does with many sheets at once: exports or removes a hand-out or one pupil's work, or exports everything.
import { fillIn, TEXT } from '../text/text.js';
import { segments } from '../ui/controls.js';
import { askFor, askToConfirm } from '../ui/dialog.js';
import { element } from '../ui/dom.js';
import { download } from '../ui/files.js';

/** @typedef {import('../core/room.js').Room} Room */
/** @typedef {{ room: Room, notify: import('../ui/notifications.js').Notify }} Parts */
/** @typedef {import('./handouts.js').Section} Section */
/** @typedef {{ person: number, name: string }} Pupil */

const WORDS = TEXT.class.handouts;
/** Up to this many sheets, Export all takes PNG pictures without asking. */
const QUICK_EXPORT_SHEETS = 64;

/** @type {(room: Room, person: number) => number} */
export const countWork = (room, person) => room.sheets.get().filter(({ owner }) => owner === person).length;

/** @type {(title: string, count: number) => Promise<string>} The format, or '' to cancel. */
async function askForFormat(title, count) {
  let format = '';
  const hint = element('p');
  const formats = segments(WORDS.pictures, WORDS.formats, pick);
  /** @param {string} value */
  function pick(value) {
    format = value;
    formats.show(value);
    hint.textContent = WORDS.formatHints[value];
  }
  pick('jpeg');
  const words = { title, detail: fillIn(WORDS.exportDetail, { count }), action: WORDS.export };
  return (await askFor(words, formats.root, hint)) ? format : '';
}

/** @type {(parts: Parts, path: string, name: string, format: string) => void} */
function saveZip(parts, path, name, format) {
  if (!format) return;
  parts.notify(WORDS.exporting);
  download(parts, format === 'png' ? path : `${path}?format=${format}`, `${name}.zip`);
}

/** @param {Parts} parts */
export async function exportAll(parts) {
  const count = parts.room.sheets.get().length;
  const format = count > QUICK_EXPORT_SHEETS ? await askForFormat(TEXT.class.sheets.exportAll, count) : 'png';
  saveZip(parts, 'all.zip', parts.room.rules.get().name || TEXT.appName, format);
}

/** @type {(parts: Parts, handout: Section) => Promise<void>} */
export async function exportHandout(parts, { id, name: title, sheets }) {
  const name = `${parts.room.rules.get().name || TEXT.appName} ${title}`;
  saveZip(parts, `handouts/${id}.zip`, name, await askForFormat(fillIn(WORDS.exportTitle, { title }), sheets.length));
}

/** @type {(parts: Parts, pupil: Pupil) => Promise<void>} */
export async function exportWork(parts, { person, name }) {
  const format = await askForFormat(fillIn(WORDS.exportWorkTitle, { name }), countWork(parts.room, person));
  saveZip(parts, `people/${person}.zip`, name, format);
}

/** @type {(room: Room, handout: Section) => Promise<void>} */
export async function removeHandout(room, { id, name: title, sheets }) {
  const inUse = room.people.filter(({ sheet }) => sheets.some((one) => one.id === sheet)).length;
  const names = sheets.map(({ name }) => name);
  if (await askToConfirm(fillIn(WORDS.removeQuestion, { title, count: names.length, names: someNames(names), inUse })))
    room.send({ type: 'remove_handout', handout: id });
}

/** @type {(room: Room, pupil: Pupil) => Promise<void>} */
export async function removeWork(room, { person, name }) {
  if (await askToConfirm(fillIn(WORDS.removeWorkQuestion, { name, count: countWork(room, person) })))
    room.send({ type: 'remove_work', person });
}

/** @param {string[]} names of which a long list gives only the first few */
function someNames(names) {
  return names.length > 6 ? [...names.slice(0, 5), fillIn(WORDS.more, { count: names.length - 5 })] : names;
}
