// The formats are permanent: what version 1 wrote, in tests/compat, must open whole.
import assert from 'node:assert/strict';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { test } from 'node:test';
import { CODECS, readUpdate } from '../../client-web/core/wire.js';
import {
  describeRoom,
  digest,
  download,
  fixture,
  KINDS,
  pickReleasedKeys,
  pictureOf,
  readExpected,
  readJson,
  serveRoom,
} from '../compat/fixtures.js';
import { replay, scratch } from '../support/command.js';
import { line, WireClient } from '../support/wire-client.js';
import { runJob, Replay } from '../support/history.js';
import { decode, difference } from '../support/video.js';

const expected = await readExpected();
const vectors = await readJson('vectors.json');

const openRoom = (t) => serveRoom(t, expected.id, 'room.gz');

for (const kind of KINDS) {
  test(`the released ${kind} log gives its hash`, async (t) => {
    const { state, stderr } = await replay(t, await readFile(fixture(`${kind}.jsonl`)));
    assert.deepEqual([state, stderr], [expected.logs[kind], '']);
  });
}

test('the released room opens whole', async (t) => {
  const server = await openRoom(t);
  const host = await WireClient.join(server, expected.hellos.host);
  const [ink] = expected.room.sheets;

  await t.test('with its people, rules, sheets, pictures, logs, versions and photo', async () => {
    assert.deepEqual(pickReleasedKeys(expected.room, await describeRoom(host)), expected.room);
    await host.untilExact();
    assert.equal(digest(host.pixels()), ink.picture);
  });

  await t.test('a rule that it lacks has its default', () => assert.equal(host.last('rules').shared_fix, false));

  await t.test('its keys and tokens mean what they did', async () => {
    assert.equal(server.hostKey, expected.hostKey);
    const { welcome } = await WireClient.join(server, expected.hellos.pupil);
    assert.deepEqual([welcome.person, welcome.role, welcome.applied], [2, 'painter', 21]);
    const removed = await WireClient.connect(server);
    removed.hello(expected.hellos.removed);
    assert.equal((await removed.closed).code, 4010);
  });

  for (const { id, state } of expected.room.sheets) {
    await t.test(`sheet ${id}'s log leads to its keyframe, and its track shows it`, async (subtest) => {
      assert.equal((await replay(subtest, (await download(host, `sheets/${id}.jsonl`)).bytes)).state, state);
      const picture = await pictureOf(host, id);
      const path = join(await scratch(subtest), 'track.jpg');
      async function errorAt(tick) {
        await writeFile(
          path,
          (await download(host, `sheets/${id}/track.jpg?height=${picture.height}&until=${tick}`)).bytes,
        );
        return difference(picture, (await decode(path, picture, [0]))[0]);
      }
      const [first, last] = [await errorAt(0), await errorAt(1e6)];
      assert.ok(last < 0.75 * first, `it is ${first} levels from the picture at first, and ${last} at last`);
    });
  }

  await t.test('its past replays, and the version that was rewound comes back', async () => {
    const player = await Replay.open(host);
    assert.equal(await player.stateAt(Number(expected.moment.split(' ')[1])), expected.moment);
    await player.close();
    const hostsStrokes = async () => (await host.log()).events.filter(({ who }) => who === host.welcome.who).length;
    assert.equal(await hostsStrokes(), 0);
    await runJob(host, { type: 'restore' });
    assert.equal(await hostsStrokes(), 10);
  });

  await t.test('it takes new paint, and none of this found anything damaged', async () => {
    host.paint(...line([5, 5], [60, 30]));
    await host.untilShown();
    assert.deepEqual(await server.stop(), { code: 0, signal: null });
    assert.doesNotMatch(server.output, /damaged|unreadable|unloadable|failing|dropped/);
  });
});

test('every released message is still accepted from a host, and no bad one', async (t) => {
  const server = await openRoom(t);
  const texts = [...vectors.good_messages, ...vectors.least_roles.map(({ message }) => JSON.stringify(message))];
  const [hello, ...others] = texts;
  const stranger = await WireClient.connect(server);
  stranger.socket.send(hello);
  await stranger.next('welcome');

  const host = await WireClient.join(server, expected.hellos.host);
  for (const text of others) {
    host.socket.send(text);
    host.send({ type: 'ping', at: 0 });
    await host.next('pong', ({ at }) => at === 0); // A message that is not understood closes the connection.
  }
  for (const { text, code } of vectors.bad_messages) {
    const painter = await WireClient.connect(server, { room: expected.id });
    painter.socket.send(text);
    assert.equal((await painter.closed).code, code, text);
  }
});

test('the released updates still decode', () => {
  const bytes = (hex) => Uint8Array.from(Buffer.from(hex, 'hex'));
  for (const { about, hex, patches, ...header } of vectors.updates) {
    const update = {
      ...header,
      patches: patches.map(({ codec, prefix, cells, ...patch }) => ({
        codec: CODECS[codec - 1],
        prefix,
        cells,
        cellWidth: patch.cell_width,
        cellHeight: patch.cell_height,
        image: bytes(patch.image_hex),
      })),
    };
    assert.deepEqual(readUpdate(bytes(hex).buffer), { thumbnail: false, ...update }, about);
  }
});
