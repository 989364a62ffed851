// Asks what a chosen, pasted or dropped picture is to become, and shows it first.
import { shrinkPhoto } from '../class/photo.js';
import { fillIn, TEXT } from '../text/text.js';
import { forOp } from '../ui/commands.js';
import { menuItem, textButton } from '../ui/controls.js';
import { closeButton, showDialog } from '../ui/dialog.js';
import { element } from '../ui/dom.js';
import { pickFile } from '../ui/files.js';
import { loadImage } from './canvas.js';
import { makeColouringPage, placeColouringPage, whyNotNow } from './colouring-page.js';
import { takePasteAndDrop } from './paste-and-drop.js';
import { LIMITS, openPicture } from './picture-file.js';

/** @typedef {import('../kinds/panel.js').App} App */
/** @typedef {import('./picture-file.js').Picture} Picture */

const WORDS = TEXT.pictures;

/**
 * Takes pasted and dropped files from now on, and gives the menu's item for choosing one.
 * @param {App} app
 * @param {ReturnType<typeof import('../class/photo.js').photoCard>} photo
 */
export function mountPictures(app, photo) {
  const { room, notify } = app;
  const choose = textButton(WORDS.choose, () => pickFile('image/*', take), 'solid');
  const introduction = [
    element('p', {}, WORDS.detail),
    element('p', {}, fillIn(WORDS.limits, LIMITS)),
    element('footer', {}, choose),
  ];
  /** @type {Element | undefined} The question about the last file. */
  let question;
  let newest = 0;

  /**
   * While the dialog of the colouring page or of the photo is open, a file is meant for that.
   * @param {File} file
   */
  async function take(file) {
    if (photo.isOpen()) return photo.share(file);
    const offersPhoto = room.isHost && !choose.isConnected;
    if (!offersPhoto && !room.allows('drawing')) return notify(whyNotNow(room), { long: true });
    const number = ++newest;
    notify(WORDS.reading);
    try {
      const picture = await openPicture(file);
      const colouring = await colouringChoice(app, picture).catch((error) => {
        if (!offersPhoto) throw error;
        return { figure: figure(WORDS.asColouringPage, element('p', {}, error.message)), run() {} };
      });
      const asPhoto = offersPhoto ? await shrinkPhoto(picture) : null;
      const photoFigure = asPhoto ? figure(WORDS.asPhoto, await previewOf(asPhoto), 'photo') : '';
      if (number !== newest) return;
      for (const content of [choose, question]) content?.closest('dialog')?.close();
      question = element('div', { class: 'picture-uses' }, colouring.figure, photoFigure);
      notify('');
      const answer = await showDialog(asPhoto ? WORDS.whichUse : WORDS.title, 'form pictures', closeButton(), question);
      if (answer === 'drawing') colouring.run();
      if (answer === 'photo' && asPhoto) photo.send(asPhoto);
    } catch (error) {
      notify(/** @type {Error} */ (error).message, { long: true });
    }
  }

  takePasteAndDrop(notify, take);
  const show = () => showDialog(WORDS.title, 'question form', closeButton(), ...introduction);
  return forOp(room, 'drawing', menuItem('colouringPage', WORDS.title, show));
}

/** @type {(app: App, picture: Picture) => Promise<{ figure: HTMLElement, run: () => void }>} */
async function colouringChoice(app, picture) {
  const sheet = app.room.sheet.get();
  if (!sheet || !app.room.allows('drawing')) throw new Error(whyNotNow(app.room));
  const page = await makeColouringPage(picture, sheet);
  return {
    figure: figure(WORDS.asColouringPage, await previewOf(page.preview), 'drawing'),
    run: () => placeColouringPage(app, page),
  };
}

/**
 * A browser shrinks an `img` smoothly, whereas a shrunk canvas loses parts of its thin lines.
 * @param {HTMLCanvasElement} canvas
 */
async function previewOf(canvas) {
  const image = await loadImage(await new Promise((resolve) => canvas.toBlob((blob) => resolve(blob ?? new Blob()))));
  image?.setAttribute('alt', WORDS.preview);
  return image ?? canvas;
}

/**
 * One use of the picture.
 * @param {{ name: string, detail: string, action: string }} words
 * @param {HTMLElement} preview or the reason why there is none
 * @param {string} [answer] the value of its button, if it can be chosen
 */
function figure({ name, detail, action }, preview, answer) {
  const root = element('section', {}, element('h3', {}, name), element('div', { class: 'shown' }, preview));
  if (answer) root.append(element('p', {}, detail), element('button', { value: answer, class: 'solid' }, action));
  return root;
}
