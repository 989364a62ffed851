// Timelapses, as a page asks for them.
import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { readdir, writeFile } from 'node:fs/promises';
import { getPriority } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { scratch } from '../support/command.js';
import { WireClient } from '../support/wire-client.js';
import { logOf, openLog } from '../support/history.js';
import { Server, until } from '../support/server.js';
import { Timelapse } from '../support/timelapse.js';
import { decode, difference, playable } from '../support/video.js';

const [WIDTH, HEIGHT] = [192, 96];
const AN_HOUR = 216_000;

/** Three bars of a second each. Most of an hour passes before the second, and none before the third. */
const THREE_BARS = [
  { inkpond: 1, width: WIDTH, height: HEIGHT },
  ...[60, AN_HOUR, AN_HOUR + 90].flatMap((tick, bar) => [
    { tick, op: 'down', tool: 'liner', size: 1, x: 32 + 64 * bar, y: 8 },
    { tick: tick + 30, op: 'move', x: 32 + 64 * bar, y: 48 },
    { tick: tick + 60, op: 'move', x: 32 + 64 * bar, y: 88 },
    { tick: tick + 61, op: 'up' },
  ]),
  { tick: 2 * AN_HOUR, op: 'end' },
];

async function start(t) {
  const server = await Server.startForTest(t, ['--threads', '1']);
  return { server, host: await WireClient.join(server, { key: server.hostKey, acknowledges: false }) };
}

test('a timelapse has its length, leaves out idle time, and ends on the held picture', async (t) => {
  const { host } = await start(t);
  await openLog(host, logOf(...THREE_BARS));
  const timelapse = await Timelapse.create(host, 15);
  const path = join(await scratch(t), 'timelapse.mp4');
  await writeFile(path, await timelapse.finished());
  assert.equal((await timelapse.request()).status, 404);

  const video = await playable(path);
  assert.deepEqual(video, { width: WIDTH, height: HEIGHT, frames: 450 });
  const frames = await decode(path, video, [0, 60, 120, 180, 240, 300, 360, 390, 449]);
  const isInked = (frame, bar) => frame.data[4 * (30 * WIDTH + 32 + 64 * bar)] < 128;
  const bars = frames.map((frame) => [0, 1, 2].filter((bar) => isInked(frame, bar)).length);
  assert.deepEqual(bars, [...bars].sort());
  assert.ok(bars[0] === 0 && bars.includes(1) && bars.includes(2) && bars[6] === 3, String(bars));
  const live = { width: WIDTH, height: HEIGHT, data: await host.serverPixels() };
  for (const held of frames.slice(-2)) assert.ok(difference(held, live) < 4, String(difference(held, live)));
});

test('timelapses are made one at a time, at low priority, hosts first, and can be cancelled', async (t) => {
  // A minute of full HD takes far longer to make than this test lasts.
  const { server, host } = await start(t);
  const pupil = () => WireClient.join(server, { acknowledges: false });
  const [ada, bo] = [await pupil(), await pupil()];
  const waits = async (timelapse) => (await (await timelapse.request()).json()).waiting;

  const first = await Timelapse.create(ada, 60);
  assert.equal(await waits(first), false);
  const threads = async () => (await readdir(`/proc/${server.pid}/task`)).map(Number);
  const isRenderer = (thread) => existsSync(`/proc/${thread}`) && getPriority(thread) === 15;
  const renderer = await until(async () => (await threads()).find(isRenderer));
  const [second, third] = [await Timelapse.create(bo, 15), await Timelapse.create(host, 60)];
  assert.deepEqual([await waits(second), await waits(third)], [true, true]);
  assert.equal((await new Timelapse(bo, first.id).request('DELETE')).status, 404);

  assert.equal((await first.request('DELETE')).status, 200);
  await until(async () => !(await waits(third)));
  assert.ok(!(await threads()).includes(renderer));
  assert.equal(await waits(second), true);

  for (let waiting = 2; waiting < 36; waiting++) await Timelapse.create(await pupil(), 15);
  await assert.rejects(Timelapse.create(ada, 15), /Too many timelapses/);
  await assert.rejects(Timelapse.create(host, 61), /seconds/);
  assert.deepEqual(await server.stop(), { code: 0, signal: null });
});
