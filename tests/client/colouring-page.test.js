// Finding the lines in a picture, and writing them as events.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { drawingTiles } from '../../client-web/pictures/drawing-tiles.js';
import { findLines } from '../../client-web/pictures/find-lines.js';

const [WIDTH, HEIGHT] = [400, 300];
const EVERY_PIXEL = Array.from({ length: WIDTH * HEIGHT }, (_, i) => [i % WIDTH, Math.floor(i / WIDTH)]);

/** Gives the cover at a pixel, for a picture whose grey is `levelAt`. */
function coverFor(levelAt, enlargement = 1) {
  const data = Uint8ClampedArray.from(EVERY_PIXEL.flatMap(([x, y]) => Array(4).fill(levelAt(x, y))));
  const { values } = findLines({ width: WIDTH, height: HEIGHT, data }, enlargement);
  return (x, y) => values[y * WIDTH + x];
}

test("a photo's uneven light, noise, shadow and table are left out, and its lines and black areas stay", () => {
  let seed = 1;
  const noise = () => (seed = (seed * 48271) % 2147483647) / 2147483647 - 0.5;
  const isInk = (x, y) => (x > 60 && Math.abs(y - 200) <= 1) || Math.hypot(x - 150, y - 80) < 30;
  const cover = coverFor((x, y) => {
    const shadow = 1 - 0.5 / (1 + Math.exp((300 - x) / 6));
    const level = x < 20 ? 25 : (210 - 0.15 * x - 0.05 * y) * shadow * (isInk(x, y) ? 0.2 : 1);
    return level + 8 * (noise() + noise());
  });
  assert.deepEqual(
    EVERY_PIXEL.filter(([x, y]) => (isInk(x, y) ? cover(x, y) < 180 : cover(x, y) > 0)),
    [],
  );
});

test('a clean drawing keeps its soft edges and a black area at its border', () => {
  const cover = coverFor((x) => (x < 30 ? 0 : ({ 99: 128, 100: 0, 101: 0 }[x] ?? 255)));
  assert.deepEqual(
    [0, 29, 30, 98, 99, 100, 101, 102].map((x) => Math.round(cover(x, 150) / 25.5)),
    [10, 10, 0, 0, 5, 10, 10, 0],
  );
});

test('an enlarged line gets a sharp edge where it is half dark', () => {
  const cover = coverFor((x) => Math.min(255, 51 * Math.abs(x - 200)), 5);
  assert.deepEqual(
    [196, 197, 198, 200, 202, 203, 204].map((x) => Math.round(cover(x, 150) / 255)),
    [0, 0, 1, 1, 1, 0, 0],
  );
});

test('tiles hold runs and tenths, and leave out bare paper', () => {
  const values = new Uint8Array(100 * 200);
  values.fill(255, 100 * 3 + 30, 100 * 3 + 66);
  values[100 * 5 + 1] = 128;
  values[100 * 190] = 255;
  assert.deepEqual(drawingTiles({ width: 100, height: 200, values }, { x: 10, y: 20 }), [
    { op: 'drawing_tile', left: 10, top: 23, pixels: 'zdZH//a5' },
    { op: 'drawing_tile', left: 10, top: 210, pixels: 'A' },
    { op: 'drawing_tile', left: 74, top: 23, pixels: 'B' },
  ]);
});

test('a tile is cut before its text is too long for an event', () => {
  const tiles = drawingTiles({ width: 64, height: 7, values: new Uint8Array(64 * 7).fill(128) }, { x: 0, y: 0 });
  assert.deepEqual(
    tiles.map(({ top, pixels }) => [top, pixels.length]),
    [
      [0, 194],
      [3, 194],
      [6, 64],
    ],
  );
});
