// The gallery of wave demonstrations, and the way in for a scene that was saved as a file.
import { presetText } from '../../text/server.js';
import { fillIn, TEXT } from '../../text/text.js';
import { textButton } from '../../ui/controls.js';
import { closeButton, showDialog } from '../../ui/dialog.js';
import { element } from '../../ui/dom.js';
import { errorText, pickFile } from '../../ui/files.js';
import { icon } from '../../ui/icons.js';
import { waveIcon } from './icons.js';

/** @typedef {import('../panel.js').App} App */
/** @typedef {{ name: string, topic: string, title: string, hint: string, thumbnail: string }} Preset */

const WORDS = TEXT.waves.scenes;
const STATIC = new URL('../../static/', document.baseURI);

/** @param {Preset} preset */
function card({ name, title, hint, thumbnail }) {
  const picture = element('img', { src: new URL(thumbnail, STATIC).href, alt: '', width: 384, height: 216 });
  const words = [element('b', {}, presetText(title)), element('small', {}, presetText(hint))];
  return element('li', {}, element('button', { value: name, title: presetText(hint) }, picture, ...words));
}

/** @type {(presets: Preset[]) => HTMLElement[]} a row of the topics, and the list that its buttons scroll */
function byTopic(presets) {
  const row = element('nav', { class: 'topics', 'aria-label': WORDS.topicList });
  const list = element('div', { class: 'presets' });
  for (const topic of new Set(presets.map((preset) => preset.topic))) {
    const title = WORDS.topics[topic];
    const cards = element('ul', {}, ...presets.filter((preset) => preset.topic === topic).map(card));
    const heading = element('h3', { tabindex: -1 }, title);
    const show = () => {
      heading.scrollIntoView();
      heading.focus();
    };
    row.append(textButton(title, show));
    list.append(element('section', { 'aria-label': title }, heading, cards));
  }
  return [row, list];
}

/** @type {(app: App, file: File) => Promise<void>} */
async function openScene({ room, notify }, file) {
  try {
    const path = `scene.jsonl?keep=1&sheet=${room.sheetId}`;
    const response = await room.fetch(path, { method: 'POST', body: file });
    const answer = await response.json();
    if (answer.sheet !== room.sheetId) room.send({ type: 'open', sheet: answer.sheet });
  } catch (error) {
    notify(fillIn(WORDS.cannotOpen, { name: file.name, cause: errorText(error) }));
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
  const name = await showDialog(WORDS.gallery, 'gallery', open, closeButton(), ...byTopic(presets));
  if (name) room.send({ type: 'preset', name, sheet: room.sheetId, keep: true });
}
