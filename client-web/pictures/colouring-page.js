// Turns a picture into a colouring page for one sheet, and puts it there as one stroke of waterproof ink.
import { serverText } from '../text/server.js';
import { TEXT } from '../text/text.js';
import { fitInside, whiteCanvas } from './canvas.js';
import { drawingTiles } from './drawing-tiles.js';
import { findLines } from './find-lines.js';

/** @typedef {import('../core/messages.js').Sheet} Sheet */
/** @typedef {{ sheet: Sheet, tiles: import('./drawing-tiles.js').DrawingTile[], preview: HTMLCanvasElement }} ColouringPage */

const WORDS = TEXT.pictures;
/** About 3 MB of log. The outbox has room for twice as many events. */
const MAX_TILES = 10_000;
/** The share of a picture that may be ink. */
const MOST_INK = 0.6;

/**
 * The picture is made as large as fits, in the middle of the sheet.
 * @param {import('./picture-file.js').Picture} picture
 * @param {Sheet} sheet
 * @returns {Promise<ColouringPage>}
 * @throws {Error} whose message is for the user
 */
export async function makeColouringPage(picture, sheet) {
  const size = fitInside(picture, sheet);
  const image = (await picture.draw(size)).getImageData(0, 0, size.width, size.height);
  const cover = findLines(image, picture.scalable ? 1 : size.width / picture.width);
  const corner = { x: (sheet.width - size.width) >> 1, y: (sheet.height - size.height) >> 1 };
  const ink = cover.values.reduce((sum, value) => sum + value, 0) / 255;
  if (ink > MOST_INK * cover.values.length) throw new Error(WORDS.problems.tooDark);
  const tiles = drawingTiles(cover, corner);
  if (tiles.length === 0) throw new Error(WORDS.problems.noLines);
  if (tiles.length > MAX_TILES) throw new Error(WORDS.problems.tooDetailed);

  cover.values.forEach((value, i) => {
    image.data[4 * i] = image.data[4 * i + 1] = image.data[4 * i + 2] = 255 - value;
  });
  const preview = whiteCanvas(sheet);
  preview.putImageData(image, corner.x, corner.y);
  return { sheet, tiles, preview: preview.canvas };
}

/** @type {(app: import('../kinds/panel.js').App, page: ColouringPage) => Promise<void>} */
export async function placeColouringPage({ room, sendCommand, notify }, { sheet, tiles }) {
  if (sheet.id !== room.sheetId) return notify(WORDS.sheetChanged, { long: true });
  if (room.events.outbox.full || !sendCommand({ op: 'drawing' })) return notify(whyNotNow(room), { long: true });
  for (const tile of tiles) room.sendEvent(tile);
  room.sendEvent({ op: 'up' });
  notify(WORDS.placing, { long: true });
  if (!(await room.events.untilApplied())) return;
  // Someone who has gone on to another sheet, or to the hand-out, needs no advice.
  if (sheet.id !== room.sheetId || document.querySelector('dialog[open]')) return notify('');
  notify(room.isHost && !room.sheetEntry.get()?.owner ? WORDS.placedByHost : WORDS.placed, { long: true });
}

/**
 * Words for someone who cannot put a colouring page on the current sheet.
 * @param {import('../core/room.js').Room} room
 */
export function whyNotNow(room) {
  const blockReason = room.blockReason.get();
  if (blockReason?.text) return serverText(/** @type {import('../core/messages.js').ServerText} */ (blockReason));
  if (room.sheet.get()?.kind !== 'ink') return WORDS.inkOnly;
  return room.ops.get().includes('drawing') ? WORDS.offline : WORDS.ownSheetOnly;
}
