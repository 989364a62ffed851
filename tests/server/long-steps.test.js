// Sheets whose steps or events are long enough to be run in slices.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { replay } from '../support/command.js';
import { WireClient } from '../support/wire-client.js';
import { Server } from '../support/server.js';

async function startLongSteps(t) {
  const server = await Server.startForTest(t, ['--threads', '1']);
  const host = await WireClient.join(server, { key: server.hostKey });
  await host.addSheet({ kind: 'quantum', width: 256, height: 256 });
  host.paint({ op: 'set', steps: 64 }, { op: 'packet', x: 99, y: 99 }, { op: 'down', x: 9, y: 9, tool: 'marker' });
  await host.untilShown();
  return { server, host };
}

async function assertReplays(t, host) {
  const log = await host.log();
  assert.equal((await replay(t, log.text)).state, log.state);
  return log.events;
}

test('events and downloads that arrive during a long step wait for its end', async (t) => {
  const { host } = await startLongSteps(t);
  for (const x of [20, 30, 40]) host.paint({ op: 'move', x, y: 9 });
  assert.equal((await host.serverPixels()).length, 4 * 512 * 512);
  await host.untilShown();
  const moves = (await assertReplays(t, host)).filter(({ op }) => op === 'move').map(({ x }) => x);
  assert.deepEqual(moves, [20, 30, 40]);
});

test('a server that stops during a long step, with a stroke open, saves a state that its log gives', async (t) => {
  const { server, host } = await startLongSteps(t);
  assert.deepEqual(await server.stop(), { code: 0, signal: null });
  await server.restart();
  const events = await assertReplays(t, await WireClient.join(server, { key: server.hostKey, sheet: host.sheet.id }));
  assert.equal(events.at(-1).op, 'up');
});

test('what arrives during a long ink event waits for its end, and the status then shows its result', async (t) => {
  const server = await Server.startForTest(t, ['--threads', '1']);
  const host = await WireClient.join(server, { key: server.hostKey });
  await host.addSheet({ kind: 'ink', width: 1280, height: 720 });
  const pen = (y) => [{ op: 'down', x: 9, y }, { op: 'move', x: 99, y }, { op: 'up' }];
  host.paint(...pen(20), { op: 'clear' }, ...pen(40));
  await host.next('status', ({ settings }) => settings.cleared);
  host.paint({ op: 'unclear' });
  await host.next('status', ({ settings }) => !settings.cleared);
  host.paint({ op: 'clear' });
  const ops = (await assertReplays(t, host)).map(({ op }) => op);
  assert.deepEqual(ops.slice(0, 8), ['down', 'move', 'up', 'clear', 'down', 'move', 'up', 'unclear']);
});

test('a sheet that is too large for one frame still reaches its viewer whole', async (t) => {
  const server = await Server.startForTest(t);
  const host = await WireClient.join(server, { key: server.hostKey });
  await host.addSheet({ kind: 'ink', width: 1476, height: 1476 }); // 576 tiles
  await host.untilExact();
  assert.ok(host.pixels().equals(await host.serverPixels()));
});
