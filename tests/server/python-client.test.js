// The wire, as Debian's python3-websockets sees it.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { after, before, test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { WireClient } from '../support/wire-client.js';
import { Server } from '../support/server.js';

const python = (script, argument) =>
  promisify(execFile)('/usr/bin/python3', [fileURLToPath(new URL(script, import.meta.url)), argument]);

let server, host;
before(async () => {
  server = await Server.start(['--threads', '1']);
  host = await WireClient.join(server, { key: server.hostKey });
  await host.addSheet();
  await host.roundTrip({ type: 'remove_sheet', sheet: 1 });
});
after(() => server.close());

test('the example bot paints its flower, or says why it may not', async () => {
  await python('../../docs/bot.py', server.link);
  const { events } = await host.log();
  assert.deepEqual([events.length, events.filter(({ op }) => op === 'up').length], [180, 10]);

  await host.roundTrip({ type: 'rules', frozen: true });
  await assert.rejects(
    python('../../docs/bot.py', server.link.replace(/\/$/, '')),
    /The room says: The host has paused/,
  );
  await assert.rejects(python('../../docs/bot.py', '--help'), /usage: docs\/bot.py LINK/);
});

test('fragments, pings and closes follow the standard', async () => {
  const { stderr } = await python('framing.py', `${server.link.replace('http', 'ws')}ws`);
  assert.match(stderr, /Ran 4 tests/);
});
