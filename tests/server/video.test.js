// Waves as video over the wire: who gets it, and whether ffprobe can read it.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { test } from 'node:test';
import { promisify } from 'node:util';
import { Server, until } from '../support/server.js';
import { WireClient } from '../support/wire-client.js';

const [JPEG, H264] = [1, 3];
const SIZE = { width: 192, height: 128 };
const VIEW = { type: 'view', x: 0, y: 0, ...SIZE, scale: 1 };
const FRAMES = 10;

const patchesOf = (client, codec) =>
  client.received
    .filter(({ type }) => type === 'update')
    .flatMap(({ patches }) => patches)
    .filter((patch) => patch.codec === codec);
const isKeyFrame = (image) => image.toString('latin1', 4, 8) === 'ftyp';

/** The frames from the client's newest key frame on. */
function newestRun(client) {
  const images = patchesOf(client, H264).map(({ image }) => image);
  return images.slice(images.findLastIndex(isKeyFrame));
}

async function probe(path) {
  const flags = ['-v', 'error', '-count_frames', '-show_streams', '-of', 'json', `file:${path}`];
  const { stdout, stderr } = await promisify(execFile)('ffprobe', flags);
  assert.equal(stderr, '');
  return JSON.parse(stdout).streams[0];
}

test('only a client that asks for video gets it, as a valid stream that ends in the exact picture', async (t) => {
  const server = await Server.startForTest(t, ['--threads', '1']);
  const host = await WireClient.join(server, { key: server.hostKey });
  const { id } = await host.addSheet({ kind: 'ripple', ...SIZE });
  host.paint({ op: 'source', id: 1, x: 60, y: 64 });
  await host.roundTrip({ type: 'remove_sheet', sheet: 1 });
  const [asking, plain] = [await WireClient.join(server), await WireClient.join(server)];
  assert.deepEqual([asking.sheet.id, plain.sheet.id], [id, id]);
  plain.send(VIEW);
  asking.send({ ...VIEW, video: true });
  await asking.next('update', () => newestRun(asking).length >= FRAMES);

  host.paint({ op: 'set', paused: true });
  await host.untilExact();
  const exact = await host.serverPixels();
  await until(() => asking.pixels().equals(exact) && plain.pixels().equals(exact));

  assert.ok(isKeyFrame(patchesOf(asking, H264)[0].image));
  const run = newestRun(asking);
  const path = join(server.data, 'stream.mp4');
  await writeFile(path, Buffer.concat(run));
  const stream = await probe(path);
  const expected = {
    codec_name: 'h264',
    profile: 'Main',
    has_b_frames: 0,
    color_range: 'tv',
    color_space: 'smpte170m',
    color_transfer: 'iec61966-2-1',
    nb_read_frames: String(run.length),
    ...SIZE,
  };
  assert.deepEqual(Object.fromEntries(Object.keys(expected).map((key) => [key, stream[key]])), expected);

  await asking.roundTrip(VIEW);
  const [frames, jpegs] = [H264, JPEG].map((codec) => patchesOf(asking, codec).length);
  host.paint({ op: 'set', paused: false });
  await until(() => patchesOf(asking, JPEG).length >= jpegs + FRAMES);
  assert.equal(patchesOf(asking, H264).length, frames);
  assert.ok(patchesOf(plain, JPEG).length > 0);
  assert.deepEqual([patchesOf(plain, H264), patchesOf(host, H264)], [[], []]);
});
