// The metrics, as Prometheus's own checker sees them.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { test } from 'node:test';
import { line, WireClient } from '../support/wire-client.js';
import { Server } from '../support/server.js';

test('the metrics of a server in use pass promtool', async (t) => {
  const server = await Server.startForTest(t, ['--threads', '1']);
  const host = await WireClient.join(server, { key: server.hostKey });
  host.paint(...line([20, 20], [300, 150]));
  await host.untilShown();
  const input = await (await server.fetch('metrics')).text();
  assert.match(input, /^inkpond_events_total [1-9]/m);
  const { error, status, stderr } = spawnSync('promtool', ['check', 'metrics'], { input, encoding: 'utf8' });
  assert.ifError(error);
  assert.deepEqual([status, stderr], [0, '']);
});
