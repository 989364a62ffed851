// The walls and glass that the page draws over a wave sheet.
import assert from 'node:assert/strict';
import { browserTest, until } from './harness.js';
import { openWavePage, pixelsOf, startWaveSheet, WHITE } from './wave-helpers.js';

const [WIDTH, HEIGHT] = [240, 160];
const NPY_HEADER_BYTES = 128;
/** By the value of `medium`. An absorbing wall has a rim and a core. */
const WALL_COLORS = { 0: ['f6f5ee'], '-1': ['e0b25b'], '-2': ['d9dce0', '222226'] };

const wall = (shape, x, y, keys) => ({ op: 'wall', shape, x, y, ...keys });
const region = (shape, x, y, keys) => ({ op: 'region', shape, x, y, index: 1.5, ...keys });
const OBJECTS = [
  wall('path', 110, 70, { thickness: 5, finish: 'free' }),
  wall('slits', 20.5, 79.5, { angle: 90, length: 400, count: 3, gap: 2, spacing: 20, finish: 'absorbing' }),
  wall('line', 30, 20, { angle: 20, length: 50, thickness: 6, finish: 'free' }),
  wall('circle', 80.5, 25.5, { length: 36 }),
  wall('ellipse', 130, 25, { angle: 30, length: 50, width: 26, finish: 'absorbing' }),
  wall('parabola', 190, 20, { angle: 40, length: 50, width: 12 }),
  wall('block', 235, 60, { angle: 10, length: 30, width: 16, finish: 'absorbing' }),
  wall('disc', 50, 70, { angle: -30, length: 34, width: 18, finish: 'free' }),
  wall('lens', 85, 70, { angle: 70, length: 36, width: 14, finish: 'absorbing' }),
  wall('prism', 185, 70, { angle: 15, length: 36, width: 28, finish: 'absorbing' }),
  region('block', 35, 130, { angle: 5, length: 50, width: 30 }),
  region('lens', 90, 125, { angle: 80, length: 50, width: 40 }),
  region('prism', 140, 125, { angle: -20, length: 44, width: 40 }),
  region('disc', 195, 125, { length: 50, width: 36 }),
  region('block', 215, 135, { length: 30, width: 30, index: 2 }),
].map((object, i) => ({ ...object, id: i + 1 }));
const TRACE = [
  [110, 70],
  [125, 55],
  [135, 85],
  [155, 60],
].map(([x, y]) => ({ op: 'trace', id: 1, x, y }));

/**
 * The colour, as RRGGBBAA, at the centre of each cell and just beside the sheet. `cut` is true for a cell with an edge
 * so near its centre that rounding decides the side.
 */
async function drawnCells({ page }) {
  const text = await page.locator('.walls').evaluate(
    (canvas, [columns, rows]) => {
      const sheet = document.querySelector('.sheet').getBoundingClientRect();
      const [left, top, width] = [sheet.x, sheet.y, sheet.width].map((length) => length * devicePixelRatio);
      const scale = width / columns;
      const pixels = new DataView(canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height).data.buffer);
      const at = (x, y) =>
        pixels.getUint32(
          4 * (Math.floor(top + (y + 0.5) * scale) * canvas.width + Math.floor(left + (x + 0.5) * scale)),
        );
      const cells = Array.from({ length: columns * rows }, (_, i) => at(i % columns, Math.floor(i / columns)));
      const cut = cells.map((color, i) => {
        const [x, y] = [i % columns, Math.floor(i / columns)];
        const near = [-0.25, 0.25].flatMap((by) => [at(x + by, y), at(x, y + by)]);
        return near.some((other) => (other & 255) !== (color & 255));
      });
      return JSON.stringify({ cells, cut, beside: [at(20, -1), at(20, rows)] });
    },
    [WIDTH, HEIGHT],
  );
  const { cells, ...rest } = JSON.parse(text);
  return { cells: cells.map((color) => color.toString(16).padStart(8, '0')), ...rest };
}

/** The cells at which the page and the field disagree. Glass must have a rim, and be clear inside it. */
function disagreements({ cells, cut }, medium) {
  const wrong = [];
  for (let y = 2; y < HEIGHT - 2; y++)
    for (let x = 2; x < WIDTH - 2; x++) {
      const i = y * WIDTH + x;
      const around = (reach) => [-reach, 0, reach].flatMap((dy) => [-reach, 0, reach].map((dx) => i + dy * WIDTH + dx));
      const isEven = (reach) => around(reach).every((j) => medium[j] === medium[i]);
      const isClear = (j) => cells[j].endsWith('00');
      const hasColor = (j) => WALL_COLORS[medium[i]].some((color) => cells[j] === `${color}ff`);
      let agrees;
      if (medium[i] <= 0)
        agrees = isEven(1) ? cells[i].endsWith('ff') && around(1).some(hasColor) : cut[i] || !isClear(i);
      else if (medium[i] === 1) agrees = isEven(1) ? isClear(i) : cut[i] || !cells[i].endsWith('ff');
      else if (isEven(1)) agrees = !isEven(2) || isClear(i);
      else agrees = !around(1).every(isClear);
      if (!agrees) wrong.push({ x, y, medium: medium[i], drawn: cells[i] });
    }
  return wrong;
}

browserTest(
  "the page draws each shape where the server's medium has it, and again only if it changes",
  async (harness) => {
    const { bot } = await startWaveSheet(harness, 'ripple', [WIDTH, HEIGHT], ...OBJECTS, ...TRACE);
    const window = await openWavePage(harness, '', { viewport: { width: 640, height: 720 }, deviceScaleFactor: 1.5 });
    const canvas = window.page.locator('.walls');
    const paints = () => canvas.evaluate((element) => element.paints ?? 0);
    async function assertAgreement() {
      const npy = await (await harness.fetch(`sheets/${harness.sheet}/field.npy?name=medium`)).arrayBuffer();
      const medium = new Float32Array(npy, NPY_HEADER_BYTES);
      const drawn = await drawnCells(window);
      assert.ok([0, -1, -2, 0.25].every((value) => medium.includes(value)));
      assert.deepEqual(disagreements(drawn, medium).slice(0, 10), []);
      assert.deepEqual(drawn.beside, [0, 0]);
    }
    await assertAgreement();

    await canvas.evaluate((element) => {
      const context = element.getContext('2d');
      context.clearRect = (...box) => {
        element.paints = (element.paints ?? 0) + 1;
        CanvasRenderingContext2D.prototype.clearRect.apply(context, box);
      };
    });
    bot.paint({ op: 'set', view: 'intensity' }, { op: 'ruler', id: 50, x: 120, y: 100 });
    await until('the ruler is drawn', async () => (await pixelsOf(window, '.instruments', WHITE)).length > 0);
    assert.equal(await paints(), 0);

    bot.paint({ op: 'wall', id: 1, angle: 25, scale: 1.2 });
    await until('the walls are drawn again', paints);
    await assertAgreement();
  },
);
