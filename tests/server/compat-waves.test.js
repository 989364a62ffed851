// Wave keyframes that version 1 wrote are migrated as they load, and nothing in them is lost.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { describeWaves, pickReleasedKeys, readJson, serveRoom } from '../compat/fixtures.js';
import { replay } from '../support/command.js';
import { WireClient } from '../support/wire-client.js';
import { Replay } from '../support/history.js';

const expected = await readJson('waves-room.json');

test("version 1's wave keyframes open", async (t) => {
  const server = await serveRoom(t, expected.id, 'waves-room.gz');

  for (const [kind, { id, keyframe, shown }] of Object.entries(expected.sheets)) {
    const host = await WireClient.join(server, { key: server.hostKey, sheet: id });

    await t.test(`${kind} has the same picture, settings and readings`, async () => {
      assert.deepEqual(pickReleasedKeys(shown, await describeWaves(host)), shown);
    });

    await t.test(`${kind} has the state that its log gives, at a keyframe with two pointers down`, async (subtest) => {
      const { state } = await replay(subtest, (await host.log()).text, ['--until', `${keyframe}`]);
      const player = await Replay.open(host);
      assert.equal(await player.stateAt(keyframe), state);
      await player.close();
    });

    await t.test(`${kind} goes on as a replay of its log does`, async (subtest) => {
      host.send({ type: 'readings' });
      const { time: start } = await host.next('readings', ({ whole }) => whole);
      host.paint({ op: 'set', paused: false });
      await host.next('readings', ({ time }) => time > 2 * start);
      host.paint({ op: 'set', paused: true });
      await host.untilStill();
      const { text, state } = await host.log();
      assert.equal((await replay(subtest, text)).state, state);
    });
  }

  await t.test('none was found damaged and rebuilt from the log', async () => {
    assert.deepEqual(await server.stop(), { code: 0, signal: null });
    assert.doesNotMatch(server.output, /damaged|unreadable|unloadable|failing|dropped/);
  });
});
