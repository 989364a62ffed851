// Gets a sheet's picture for printing: the server's exact one where possible, and otherwise the page's own.
import { PAPER } from '../core/picture.js';
import { KINDS } from '../kinds/kinds.js';
import { TEXT } from '../text/text.js';
import { element } from '../ui/dom.js';

/** @typedef {import('../core/room.js').Room} Room */
/** @typedef {'paper' | 'white' | 'transparent'} Background */

/** The darkest of bare paper's grain, as a share of its mean. */
const DARKEST_GRAIN = 0.97;
/** A function takes only so many arguments. */
const CHUNK_BYTES = 8192;

/** @type {(sheet: number, background: Background) => string} */
export const picturePath = (sheet, background) => `sheets/${sheet}.png?background=${background}`;

/** @param {Room} room */
export const hasPaper = (room) => Boolean(KINDS[room.sheet.get()?.kind ?? '']?.hasPaper);

/**
 * Whether the server has the current picture only with its paper, as it does a replay's.
 * @param {Room} room
 */
export const isOnPaperOnly = (room) => hasPaper(room) && room.sheetEntry.get()?.id !== room.sheetId;

/**
 * The image is loaded but not decoded, since a class's pictures would take half a gigabyte.
 * @type {(room: Room, sheet: number, background: Background) => Promise<HTMLImageElement>}
 */
export async function fetchPicture(room, sheet, background) {
  const src = URL.createObjectURL(await (await room.fetch(picturePath(sheet, background))).blob());
  return new Promise((resolve, reject) => {
    function error() {
      URL.revokeObjectURL(src);
      reject(new Error(TEXT.print.unreadable));
    }
    const image = element('img', { alt: '', src, load: () => resolve(image), error });
  });
}

/**
 * The current sheet on white, for a print that the browser has begun and that will not wait for a promise. The request
 * blocks the page. Its result is a data URL, which is the only kind that a browser may load before its next task.
 * @param {Room} room
 */
export function fetchPictureBlocking(room) {
  const request = new XMLHttpRequest();
  request.open('GET', room.session.url(picturePath(room.sheetId, 'white')), false);
  request.setRequestHeader('Authorization', room.authorization);
  request.overrideMimeType('text/plain; charset=x-user-defined'); // each character's low byte is a byte of the file
  try {
    request.send();
  } catch {
    return null;
  }
  if (request.status !== 200) return null;
  const text = request.responseText;
  const bytes = new Uint8Array(text.length).map((_, index) => text.charCodeAt(index));
  let file = '';
  for (let start = 0; start < bytes.length; start += CHUNK_BYTES)
    file += String.fromCharCode(...bytes.subarray(start, start + CHUNK_BYTES));
  return element('img', { alt: '', src: `data:image/png;base64,${btoa(file)}` });
}

/**
 * What the stream has shown, with the paper's colour divided out.
 * @param {Room} room
 */
export function copyShownPicture(room) {
  const { canvas: shown } = room.picture;
  const canvas = element('canvas', { width: shown.width, height: shown.height });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
  context.drawImage(shown, 0, 0);
  if (!hasPaper(room)) return canvas;
  const image = context.getImageData(0, 0, canvas.width, canvas.height);
  for (const channel of [0, 1, 2]) {
    const gain = 255 / (DARKEST_GRAIN * parseInt(PAPER.slice(1 + 2 * channel, 3 + 2 * channel), 16));
    for (let at = channel; at < image.data.length; at += 4) image.data[at] *= gain;
  }
  context.putImageData(image, 0, 0);
  return canvas;
}
