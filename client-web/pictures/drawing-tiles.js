// Writes a line drawing as `drawing_tile` events, which protocol/ink.md specifies.

/** @typedef {import('./filters.js').Grey} Grey */
/** @typedef {{ op: 'drawing_tile', left: number, top: number, pixels: string }} DrawingTile */

const TILE_SIDE = 64;
const MAX_CHARACTERS = 240;
/** A pixel is covered by a whole number of tenths. */
const FULL = 10;
const LONGEST_RUN = 26;

/**
 * Cuts the drawing into strips, and each strip into tiles with as many rows as an event holds. Bare paper between the
 * tiles is left out.
 * @param {Grey} cover
 * @param {{ x: number, y: number }} corner of the drawing, on the sheet
 */
export function drawingTiles({ width, height, values }, corner) {
  /** @type {DrawingTile[]} */
  const tiles = [];
  for (let x = 0; x < width; x += TILE_SIDE) {
    let [top, lastY] = [-Infinity, 0];
    for (let y = 0; y < height; y++) {
      const row = writeRow(values.subarray(y * width + x, y * width + Math.min(x + TILE_SIDE, width)));
      if (!row) continue;
      const tile = tiles[tiles.length - 1];
      if (y - top < TILE_SIDE && tile.pixels.length + (y - lastY) + row.length <= MAX_CHARACTERS) {
        tile.pixels += '/'.repeat(y - lastY) + row;
      } else {
        tiles.push({ op: 'drawing_tile', left: corner.x + x, top: corner.y + y, pixels: row });
        top = y;
      }
      lastY = y;
    }
  }
  return tiles;
}

/**
 * Leaves out the paper at the row's end.
 * @param {Uint8Array} row
 */
function writeRow(row) {
  const tenths = (/** @type {number} */ x) => Math.round((row[x] * FULL) / 255);
  let end = row.length;
  while (end > 0 && tenths(end - 1) === 0) end--;
  let text = '';
  for (let x = 0, run; x < end; x += run) {
    const level = tenths(x);
    const letter = level === 0 ? 'a' : level === FULL ? 'A' : '';
    for (run = 1; letter && run < LONGEST_RUN && x + run < end && tenths(x + run) === level;) run++;
    text += letter ? String.fromCharCode(letter.charCodeAt(0) + run - 1) : level;
  }
  return text;
}
