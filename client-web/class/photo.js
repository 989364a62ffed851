// The host's reference photo: beside the sheet, or faintly under it for tracing.
import { Value, watchAll } from '../core/signal.js';
import { KINDS } from '../kinds/kinds.js';
import { fitInside } from '../pictures/canvas.js';
import { openPicture } from '../pictures/picture-file.js';
import { TEXT } from '../text/text.js';
import { iconButton, menuItem, segments, textButton } from '../ui/controls.js';
import { closeButton, showDialog } from '../ui/dialog.js';
import { element } from '../ui/dom.js';
import { errorText, pickFile } from '../ui/files.js';

/** @typedef {import('../core/room.js').Room} Room */
/** @typedef {import('../kinds/panel.js').App} App */

const WORDS = TEXT.class.photo;
const PATH = 'photo.jpg';
/** Pixels: as fine as a sheet shows it, and quick to reach thirty tablets. Even noise then fits the server's 2 MiB. */
const LONGEST_SIDE = 1400;
const JPEG_QUALITY = 0.82;

/**
 * Gives the photo's two places, of which at most one shows, and a menu item with which each person can hide it.
 * @param {Room} room
 */
export function referencePhoto(room) {
  const url = trackPhotoUrl(room);
  const wanted = new Value(true);
  const image = element('img', { alt: WORDS.title });
  const hide = iconButton('close', WORDS.hide, () => wanted.set(false));
  const beside = element('div', { class: 'card photo' }, image, room.projector ? '' : hide);
  const under = element('img', { class: 'tracing', alt: WORDS.title });
  const items = [WORDS.show, WORDS.hide].map((label, index) => menuItem('photo', label, () => wanted.set(index === 0)));

  url.watch((address) => {
    if (address) image.src = under.src = address;
    wanted.set(true);
  });
  watchAll([url, wanted, room.rules, room.sheet], () => {
    const sheet = room.sheet.get();
    const offered = url.get() !== '' && sheet !== null && KINDS[sheet.kind].showsPhoto;
    const { tracing } = room.rules.get();
    beside.hidden = !offered || !wanted.get() || tracing;
    under.hidden = !offered || !wanted.get() || !tracing;
    items[0].hidden = !offered || wanted.get();
    items[1].hidden = !offered || !wanted.get();
  });
  return { url, beside, under, items };
}

/**
 * The photo's address, or ''. An `img` cannot send a token, so it is fetched first.
 * @param {Room} room
 */
function trackPhotoUrl(room) {
  const url = new Value('');
  let version = 0;
  room.rules.watch(async ({ photo = 0 }) => {
    if (photo === version) return;
    version = photo;
    const blob = photo
      ? await room
          .fetch(PATH)
          .then((response) => response.blob())
          .catch(() => null)
      : null;
    if (photo !== version) return;
    // After a failure, the rules that come with the next connection bring another try.
    if (!blob) version = 0;
    URL.revokeObjectURL(url.get());
    url.set(blob ? URL.createObjectURL(blob) : '');
  });
  return url;
}

/**
 * Makes the host's dialog, and the two ways of sending a photo: from a file, and once it has been shrunk.
 * @param {App} app
 * @param {Value<string>} url
 */
export function photoCard({ room, notify }, url) {
  /** @param {RequestInit} init */
  const request = (init) => room.fetch(PATH, init).catch((error) => notify(errorText(error)));
  /** @param {HTMLCanvasElement} canvas */
  function send(canvas) {
    notify(WORDS.sending);
    canvas.toBlob((body) => request({ method: 'PUT', body }), 'image/jpeg', JPEG_QUALITY);
  }
  /** @param {File} file */
  const share = (file) =>
    openPicture(file)
      .then(shrinkPhoto)
      .then(send, (error) => notify(error.message, { long: true }));

  const preview = element('img', { class: 'preview', alt: WORDS.title });
  const place = segments(WORDS.place, WORDS.places, (value) => room.setRules({ tracing: value === 'under' }));
  const remove = textButton(WORDS.remove, () => request({ method: 'DELETE' }), 'plain danger');
  const choose = textButton('', () => pickFile('image/*', share), 'solid');
  room.rules.watch(({ tracing }) => place.show(tracing ? 'under' : 'beside'));
  url.watch((address) => {
    if (address) preview.src = address;
    preview.hidden = place.root.hidden = remove.hidden = !address;
    choose.textContent = address ? WORDS.replace : WORDS.choose;
  });
  const content = [element('p', {}, WORDS.detail), preview, place.root, element('footer', {}, remove, choose)];
  const show = () => showDialog(WORDS.title, 'question form', closeButton(), ...content);
  return { show, isOpen: () => choose.isConnected, share, send };
}

/**
 * Draws the photo anew. The browser turns it upright as it does so, and the camera's metadata, with the place where
 * it was taken, is left behind.
 * @param {import('../pictures/picture-file.js').Picture} picture
 */
export async function shrinkPhoto(picture) {
  const side = picture.scalable ? LONGEST_SIDE : Math.min(LONGEST_SIDE, Math.max(picture.width, picture.height));
  return (await picture.draw(fitInside(picture, { width: side, height: side }))).canvas;
}
