// A room file of version 4, whose keyframes hold named fields, must open whole.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { describeRoom, describeWaves, pickReleasedKeys, readExpected, serveRoom } from '../compat/fixtures.js';
import { replay } from '../support/command.js';
import { WireClient } from '../support/wire-client.js';

const expected = await readExpected('room-4');

/** What a keyframe lost would still be in the log, so the two would part. */
async function assertStateIsThatOfLog(t, client) {
  await client.untilStill();
  const { text, state } = await client.log();
  assert.equal((await replay(t, text)).state, state);
}

test('a room of version 4 opens whole', async (t) => {
  const server = await serveRoom(t, expected.id, 'room-4/room.gz');

  await t.test('with its co-host, rules, hand-out, sheets, pictures, logs and photo', async () => {
    const host = await WireClient.join(server, expected.hellos.host);
    assert.deepEqual(pickReleasedKeys(expected.room, await describeRoom(host)), expected.room);
    await host.leave();
  });

  const pupil = await WireClient.join(server, expected.hellos.pupil);
  await t.test('a pupil has their language', () => assert.equal(pupil.welcome.language, 'ja'));

  for (const op of ['redo', 'unmask']) {
    await t.test(`their ${op} takes up where they left off`, async (subtest) => {
      const before = await pupil.serverPixels();
      pupil.paint({ op });
      await assertStateIsThatOfLog(subtest, pupil);
      assert.notDeepEqual(await pupil.serverPixels(), before);
    });
  }

  for (const [kind, shown] of Object.entries(expected.waves)) {
    await t.test(`${kind} has the same picture, settings and readings, and goes on from them`, async (subtest) => {
      const host = await WireClient.join(server, { key: server.hostKey, sheet: expected.waveSheets[kind] });
      assert.deepEqual(pickReleasedKeys(shown, await describeWaves(host)), shown);
      host.paint({ op: 'step' });
      await assertStateIsThatOfLog(subtest, host);
      host.paint({ op: 'revert' }, { op: 'set', paused: true }, { op: 'step' });
      await assertStateIsThatOfLog(subtest, host);
      assert.equal(host.last('refused'), undefined);
    });
  }

  await t.test('nothing was found damaged and rebuilt from the log', async () => {
    assert.deepEqual(await server.stop(), { code: 0, signal: null });
    assert.doesNotMatch(server.output, /damaged|unreadable|unloadable|failing|dropped/);
  });
});
