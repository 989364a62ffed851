// Saved pictures: their backgrounds and their resolution.
import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { PNG } from 'pngjs';
import { replay, scratch } from '../support/command.js';
import { assertRefused, Server } from '../support/server.js';
import { line, WASH, WireClient } from '../support/wire-client.js';

const BACKGROUNDS = ['paper', 'white', 'transparent'];
const A4 = { width: 1654, height: 2339 };
/** Where the painted sheet has each thing. */
const [BLUE, GOUACHE, WATER, FLUID, BARE] = [40, 120, 200, 280, 380].map((x) => [x, 135]);

let server, host;
before(async () => {
  server = await Server.start(['--threads', '1']);
  host = await WireClient.join(server, { key: server.hostKey });
});
after(() => server.close());

const fetchFile = (path) => server.fetch(`r/${server.code}/${path}`, { secret: server.hostKey });
const pictureFile = async (query = '') =>
  Buffer.from(await (await fetchFile(`sheets/${host.sheet.id}.png${query}`)).arrayBuffer());
const pixel = ({ data, width }, [x, y]) => [...data.subarray(4 * (y * width + x), 4 * (y * width + x + 1))];
const upright = ([x], tool) => line([x, 60], [x, 210], tool);
const WET_STROKES = [
  ...upright(BLUE, { ...WASH, size: 0.5 }),
  ...upright(GOUACHE, { tool: 'brush', color: 'white', load: 1, size: 0.5 }),
  ...upright(WATER, { tool: 'brush', load: 0, water: 1, size: 0.5 }),
  ...upright(FLUID, { tool: 'mask', size: 0.7 }),
];
const logOf = (header, events = []) =>
  [{ inkpond: 1, kind: 'ink', seed: 1, ...header }, ...events].map((item) => `${JSON.stringify(item)}\n`).join('');

async function replayedFile(t, log, flags = []) {
  const path = join(await scratch(t), 'picture.png');
  const { status, stderr } = await replay(t, log, ['--png', path, ...flags]);
  assert.equal(status, 0, stderr);
  return readFile(path);
}

test('white shows only the paint, and transparent gives the same over white but keeps gouache opaque', async (t) => {
  const log = logOf(
    { width: 420, height: 270 },
    WET_STROKES.map((event) => ({ tick: 0, who: 1, ...event })),
  );
  const files = BACKGROUNDS.map((name) => replayedFile(t, log, ['--until', '10', '--background', name]));
  const [paper, white, transparent] = (await Promise.all(files)).map((file) => PNG.sync.read(file));

  for (const place of [WATER, FLUID]) assert.ok(pixel(paper, place)[0] < pixel(paper, BARE)[0] - 5);
  for (const place of [GOUACHE, WATER, FLUID, BARE]) assert.deepEqual(pixel(white, place), [255, 255, 255, 255]);
  for (const place of [WATER, FLUID, BARE]) assert.equal(pixel(transparent, place)[3], 0);
  assert.ok(pixel(transparent, GOUACHE)[3] > 240, `gouache is ${pixel(transparent, GOUACHE)}`);
  const [red, , blue, alpha] = pixel(transparent, BLUE);
  assert.ok(blue > red + 50 && alpha > 50 && alpha < 240, `a wash is ${pixel(transparent, BLUE)}`);

  const overWhite = (at) => 255 - ((255 - transparent.data[at]) * transparent.data[at | 3]) / 255;
  assert.equal(
    white.data.findIndex((level, at) => at % 4 < 3 && Math.abs(level - overWhite(at)) > 1),
    -1,
  );
});

test('a room gives the same files as a replay, and its live picture stays as it was', async (t) => {
  await host.addSheet({ width: 420, height: 270 });
  host.paint(...WET_STROKES, { op: 'fix' });
  await host.untilStill();
  const usual = await pictureFile();
  const { text, state } = await host.log();
  for (const name of BACKGROUNDS)
    assert.ok(
      (await pictureFile(`?background=${name}`)).equals(await replayedFile(t, text, ['--background', name])),
      name,
    );
  assert.ok(usual.equals(await pictureFile('?background=paper')));
  assert.equal((await host.log()).state, state);

  const archive = Buffer.from(await (await fetchFile('all.zip?background=transparent')).arrayBuffer());
  assert.ok(archive.includes(await pictureFile('?background=transparent')));
});

test('a wave sheet has the same opaque picture on every background', async (t) => {
  const log = logOf({ kind: 'ripple', width: 64, height: 64 });
  const [paper, ...others] = await Promise.all(BACKGROUNDS.map((name) => replayedFile(t, log, ['--background', name])));
  for (const file of others) assert.ok(PNG.sync.read(file).data.equals(PNG.sync.read(paper).data));
});

test('an unknown background is refused with the choices', async (t) => {
  for (const path of ['sheets/1.png', 'all.zip'])
    await assertRefused(fetchFile(`${path}?background=cream`), 400, /paper, white, transparent/);
  const { status, stderr } = await replay(t, logOf({}), ['--background', 'cream']);
  assert.equal(status, 2);
  assert.match(stderr, /--background takes paper, white or transparent/);
  assert.match((await replay(t, logOf({}), ['--background', 'white'])).stderr, /goes with --png/);
});

test('a picture states 200 dpi, unless it is a page at a higher resolution', async (t) => {
  for (const [size, dpi] of [
    [A4, 200],
    [{ width: 2310, height: 1785 }, 210],
    [{ width: 96, height: 64 }, 200],
  ]) {
    const file = await replayedFile(t, logOf(size), ['--background', 'white']);
    const at = file.indexOf('pHYs') + 4;
    const perMetre = Math.round(dpi / 0.0254);
    assert.deepEqual([file.readUInt32BE(at), file.readUInt32BE(at + 4), file[at + 8]], [perMetre, perMetre, 1]);
  }
});
