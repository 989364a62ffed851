// The gallery of wave demonstrations, and the way in for a scene that was saved as a file.
import { TEXT } from '../../text/text.js';
import { closeButton, showDialog } from '../../ui/dialog.js';
import { element } from '../../ui/dom.js';
import { errorText, pickFile } from '../../ui/files.js';
import { icon } from '../../ui/icons.js';
import { waveIcon } from './icons.js';

/** @typedef {import('../panel.js').App} App */
/** @typedef {{ name: string, kind: string, title: string, hint: string, thumbnail: string }} Preset */

const WORDS = TEXT.waves.scenes;
const STATIC = new URL('../../static/', document.baseURI);

/** @param {Preset} preset */
function card({ name, title, hint, thumbnail }) {
  const picture = element('img', { src: new URL(thumbnail, STATIC).href, alt: '', width: 384, height: 216 });
  const words = [element('b', {}, title), element('small', {}, hint)];
  return element('li', {}, element('button', { value: name, title: hint }, picture, ...words));
}

/** @type {(presets: Preset[]) => HTMLElement[]} */
function sections(presets) {
  return [...new Set(presets.map(({ kind }) => kind))].map((kind) => {
    const cards = presets.filter((preset) => preset.kind === kind).map(card);
    return element(
      'section',
      {},
      element('h3', {}, TEXT.waves.physics[kind].galleryTitle),
      element('ul', {}, ...cards),
    );
  });
}

/** @type {(app: App, file: File) => Promise<void>} */
async function openScene({ room, notify }, file) {
  try {
    const path = `scene.jsonl?keep=1&sheet=${room.sheetId}`;
    const response = await room.fetch(path, { method: 'POST', body: file });
    const answer = await response.json();
    if (answer.sheet !== room.sheetId) room.send({ type: 'open', sheet: answer.sheet });
  } catch (error) {
    notify(WORDS.cannotOpen(file.name, errorText(error)));
  }
}

/** @param {App} app */
export async function showGallery(app) {
  const { room, notify } = app;
  /** @type {Preset[]} */
  let presets;
  try {
    presets = await (await room.fetch('presets.json')).json();
  } catch (error) {
    return notify(errorText(error));
  }
  // Any file may be picked, since iOS greys out those with an ending that it does not know.
  const click = () => pickFile('', (file) => openScene(app, file));
  const open = element('button', { class: 'plain', value: '', click }, icon(waveIcon('open')), WORDS.open);
  const list = element('div', { class: 'presets' }, ...sections(presets));
  const name = await showDialog(WORDS.gallery, 'gallery', open, closeButton(), list);
  if (name) room.send({ type: 'preset', name, sheet: room.sheetId, keep: true });
}
