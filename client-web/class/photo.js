// The host's reference photo: beside the sheet, or faintly under it for tracing.
import { Value, watchAll } from '../core/signal.js';
import { KINDS } from '../kinds/kinds.js';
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
 * Makes the host's dialog, and returns what shows it.
 * @type {(app: App, url: Value<string>) => () => void}
 */
export function photoCard({ room, notify }, url) {
  /** @param {RequestInit} request */
  const send = (request) => room.fetch(PATH, request).catch((error) => notify(errorText(error)));
  /** @param {File} file */
  async function share(file) {
    const body = await shrink(file).catch(() => null);
    notify(body ? WORDS.sending : WORDS.unreadable);
    if (body) send({ method: 'PUT', body });
  }

  const preview = element('img', { class: 'preview', alt: WORDS.title });
  const place = segments(WORDS.place, WORDS.places, (value) => room.setRules({ tracing: value === 'under' }));
  const remove = textButton(WORDS.remove, () => send({ method: 'DELETE' }), 'plain danger');
  const choose = textButton('', () => pickFile('image/*', share), 'solid');
  room.rules.watch(({ tracing }) => place.show(tracing ? 'under' : 'beside'));
  url.watch((address) => {
    if (address) preview.src = address;
    preview.hidden = place.root.hidden = remove.hidden = !address;
    choose.textContent = address ? WORDS.replace : WORDS.choose;
  });
  const content = [element('p', {}, WORDS.detail), preview, place.root, element('footer', {}, remove, choose)];
  return () => showDialog(WORDS.title, 'question form', closeButton(), ...content);
}

/**
 * Draws the photo anew. The browser turns it upright as it does so, and the camera's metadata, with the place where
 * it was taken, is left behind.
 * @param {File} file
 * @returns {Promise<Blob | null>}
 */
async function shrink(file) {
  const image = element('img', { src: URL.createObjectURL(file) });
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  const scale = Math.min(1, LONGEST_SIDE / Math.max(image.naturalWidth, image.naturalHeight));
  const [width, height] = [image.naturalWidth, image.naturalHeight].map((side) => Math.ceil(side * scale));
  const canvas = element('canvas', { width, height });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
  // JPEG would turn what is clear to black.
  context.fillStyle = '#fff';
  context.fillRect(0, 0, width, height);
  context.imageSmoothingQuality = 'high';
  context.drawImage(image, 0, 0, width, height);
  return new Promise((resolve) => canvas.toBlob(resolve, 'image/jpeg', JPEG_QUALITY));
}
