// The pictures of light, of sound and in perspective, and the page's copies of their colours and their camera.
import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { test } from 'node:test';
import { PERSPECTIVE } from '../../client-web/kinds/waves/perspective.js';
import { colorOfWavelength } from '../../client-web/kinds/waves/spectrum.js';
import { Image } from '../browser/image.js';
import { replay, scratch } from '../support/command.js';

async function pictureOf(t, header, ticks, events) {
  const lines = [
    { inkpond: 1, ...header },
    ...events.map((event) => ({ tick: 0, ...event })),
    { tick: ticks, op: 'end' },
  ];
  const path = join(await scratch(t), 'picture.png');
  const { status, stderr } = await replay(t, lines.map((line) => `${JSON.stringify(line)}\n`).join(''), [
    '--png',
    path,
  ]);
  assert.equal(status, 0, stderr);
  return Image.fromPng(await readFile(path));
}

const TANK = { kind: 'ripple', width: 160, height: 32 };
const BEAM = { op: 'source', id: 1, shape: 'line', x: 8, y: 16, angle: 90, wavelength: 20 };
const lightOf = (nanometres, keys) => ({ op: 'set', waves: 'light', cell: nanometres * 5e-11, ...keys });
const rowOf = (image, from, to) => Array.from({ length: to - from }, (_, i) => image.pixel({ x: from + i, y: 16 }));
const sum = (color) => color[0] + color[1] + color[2];
const byLightness = (colors) => colors.toSorted((one, other) => sum(one) - sum(other));

function assertColor(found, expected, tolerance, what) {
  assert.ok(
    found.every((value, i) => Math.abs(value - expected[i]) <= tolerance),
    `${what}: ${found} is not ${expected}`,
  );
}

test('wavelengths have the hues by which they are known, and invisible light is grey', () => {
  const hueOf = ([r, g, b]) => (Math.atan2(Math.sqrt(3) * (g - b), 2 * r - g - b) * (180 / Math.PI) + 360) % 360;
  const hues = { 400: 262, 465: 225, 490: 185, 532: 120, 572: 58, 595: 24, 650: 0, 740: 0 };
  for (const [nanometres, hue] of Object.entries(hues)) {
    const found = hueOf(colorOfWavelength(Number(nanometres)));
    assert.ok(Math.abs(found - hue) <= 10, `${nanometres} nm has the hue ${found}`);
  }
  for (const nanometres of [0, 370, 760, 1e6, NaN]) assert.deepEqual(colorOfWavelength(nanometres), [201, 201, 201]);
});

test("bright light has the page's colour for its wavelength, in glass as outside it", async (t) => {
  const glass = { op: 'region', id: 2, x: 130, y: 16, length: 100, width: 100 };
  for (const nanometres of [300, 380, 405, 450, 490, 510, 560, 590, 650, 750, 1064]) {
    const image = await pictureOf(t, TANK, 120, [
      lightOf(nanometres, { view: 'intensity', brightness: 100 }),
      BEAM,
      glass,
    ]);
    for (const x of [40, 110])
      assertColor(image.pixel({ x, y: 16 }), colorOfWavelength(nanometres), 2, `${nanometres} nm`);
  }
});

test("crests of light glow on black, in the colour of the first source's frequency", async (t) => {
  // At half a cell a step, this is 16.4 cells, or 533 nm.
  const sources = [
    { ...BEAM, frequency: 0.0305 },
    { ...BEAM, id: 2, amplitude: 0 },
  ];
  const colors = byLightness(rowOf(await pictureOf(t, TANK, 60, [lightOf(650), ...sources]), 30, 70));
  assertColor(colors[0], [0, 0, 0], 1, 'a trough');
  const [red, green, blue] = colors.at(-1);
  assert.ok(green > 230 && red < 60 && blue < 60, `a crest is ${colors.at(-1)}`);
});

test('a compression is paler than still air, and a rarefaction darker', async (t) => {
  const drops = [1, -1].map((amplitude) => ({ op: 'drop', x: 80 - 50 * amplitude, y: 16, amplitude }));
  const image = await pictureOf(t, TANK, 1, [{ op: 'set', waves: 'sound' }, ...drops]);
  const [compression, still, rarefaction] = [30, 80, 130].map((x) => image.pixel({ x, y: 16 }));
  assert.ok(Math.max(...still) - Math.min(...still) < 20, `still air is ${still}`);
  assert.ok(sum(compression) > sum(still) + 240 && sum(rarefaction) < sum(still) - 180);
});

const IN_PERSPECTIVE = { op: 'set', view: 'perspective' };
const POND = { kind: 'ripple', width: 400, height: 300 };
const isWater = ([red, , blue]) => blue > red + 60;

test("in perspective, the water's corners lie where the page expects them, on both kinds", async (t) => {
  for (const sheet of [POND, { kind: 'water', width: 256, height: 128 }]) {
    const image = await pictureOf(t, sheet, 1, [IN_PERSPECTIVE]);
    const showsWater = (x, y) => {
      const point = PERSPECTIVE.toPicture({ x, y }, sheet);
      return isWater(
        image.pixel({ x: (point.x * image.width) / sheet.width, y: (point.y * image.height) / sheet.height }),
      );
    };
    const { width, height } = sheet;
    for (const y of [3, height / 2, height - 3])
      assert.deepEqual(
        [-2, 2, width - 2, width + 2].map((x) => showsWater(x, y)),
        [false, true, true, false],
      );
    assert.ok(!showsWater(width / 2, -3));
  }
});

test('in perspective, a wall stands up from its place, and a crest in front hides it', async (t) => {
  const wall = { op: 'wall', id: 1, finish: 'free', x: 200, y: 200, length: 300 };
  const crest = { op: 'drop', x: 280, y: 210, amplitude: 100, sigma: 2 };
  const image = await pictureOf(t, POND, 1, [{ ...IN_PERSPECTIVE, steps: 1 }, wall, crest]);
  const brassRows = (x) => {
    const foot = PERSPECTIVE.toPicture({ x, y: 203 }, POND);
    const heights = Array.from({ length: 40 }, (_, i) => i - 10);
    return heights.filter((up) => {
      const [red, , blue] = image.pixel({ x: foot.x, y: foot.y - up });
      return red > blue + 30;
    });
  };
  const clear = brassRows(120);
  assert.ok(Math.abs(clear[0]) <= 1 && clear.length >= 10, `the wall covers ${clear}`);
  assert.ok(brassRows(280).length <= clear.length / 2, `behind the crest it covers ${brassRows(280)}`);
});
