// A host lets the class in while the server runs. 127.0.0.2 stands for the machine's address on the network.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { writeFile } from 'node:fs/promises';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { test } from 'node:test';
import { inkpond, scratch } from '../support/command.js';
import { assertRefused, BINARY, boundAddresses, Server, until } from '../support/server.js';
import { line, WireClient } from '../support/wire-client.js';

const start = (t, flags = [], env = {}) => Server.startForTest(t, ['--threads', '1', ...flags], env);
const openLan = (server, secret = server.hostKey, headers = {}) =>
  server.fetch(`r/${server.code}/lan`, { method: 'POST', secret, headers });
const invitation = async (server, secret = server.hostKey) =>
  (await server.fetch(`r/${server.code}/invitation`, { secret })).json();

/** The socket on loopback is closed just after the answer. */
const untilOnEveryInterface = (server) => until(async () => (await boundAddresses(server)).join() === '0.0.0.0');

test('the server then listens as with --lan, has dropped nobody, and tells every room', async (t) => {
  const server = await start(t);
  const host = await WireClient.join(server, { key: server.hostKey });
  const neighbour = await WireClient.join(server, { room: (await server.createRoom('Next door')).code });
  assert.deepEqual(await boundAddresses(server), ['127.0.0.1']);
  assert.equal((await host.next('rules')).lan, false);
  const before = await invitation(server, host.welcome.token);
  assert.deepEqual([before.reach, before.can_open_lan], ['loopback', true]);

  let opened = false;
  const connectMeanwhile = async () => {
    while (!opened)
      assert.match(await server.raw('GET /healthz HTTP/1.1\r\nHost: x\r\nConnection: close\r\n\r\n'), / 200 /);
  };
  const opening = openLan(server, host.welcome.token).finally(() => (opened = true));
  await Promise.all([opening, ...Array.from({ length: 8 }, connectMeanwhile)]);
  assert.equal((await opening).status, 204);
  await untilOnEveryInterface(server);
  for (const client of [host, neighbour]) await client.next('rules', ({ lan }) => lan);

  const pupil = await WireClient.join({ ...server, origin: `http://127.0.0.2:${server.port}` });
  assert.equal(pupil.welcome.local, false);
  for (const client of [host, pupil]) {
    client.paint(...line([10, 10], [40, 40]));
    await client.untilShown();
  }
  const after = await invitation(server);
  assert.notEqual(after.reach, 'loopback');
  assert.equal(after.can_open_lan, false);
  const list = await (await server.fetch('rooms', { secret: server.ownerKey })).json();
  assert.deepEqual([list.front, list.reach], [after.front, after.reach]);
  assert.ok((await inkpond(['links', '--data', server.data])).stdout.includes(`${after.link}#host=`));

  assert.equal((await openLan(server)).status, 204);
  await server.restart();
  assert.equal(server.output.match(/server\.lan:/g).length, 1);
  assert.deepEqual(await boundAddresses(server), ['127.0.0.1']);
});

test('it is refused to pupils, projectors and co-hosts, and through a proxy that was never declared', async (t) => {
  const server = await start(t);
  const host = await WireClient.join(server, { key: server.hostKey });
  const pupil = await WireClient.join(server);
  const projector = await WireClient.join(server, { projector: (await host.next('rules')).projector_key });
  await assertRefused(openLan(server, 'wrong'), 403, /Authorization/);
  for (const { welcome } of [pupil, projector]) await assertRefused(openLan(server, welcome.token), 403, /Only a host/);
  await host.roundTrip({ type: 'set_role', person: pupil.welcome.person, role: 'host' });
  await assertRefused(openLan(server, pupil.welcome.token), 403, /with the host link/);
  for (const { welcome } of [pupil, projector])
    assert.equal((await invitation(server, welcome.token)).can_open_lan, false);

  await assertRefused(openLan(server, server.hostKey, { 'x-forwarded-for': '192.0.2.7' }), 403, /own computer/);
  await assertRefused(openLan(server, server.hostKey, { origin: 'http://elsewhere.test' }), 403, /Origin/);
  const forwarded = `POST /r/${server.code}/lan HTTP/1.1\r\nHost: laptop\r\nAuthorization: Bearer ${server.hostKey}`;
  assert.match(await server.raw(`${forwarded}\r\n\r\n`), /^HTTP\/1.1 403 [^]*own computer/);
  assert.deepEqual(await boundAddresses(server), ['127.0.0.1']);
});

test('an address that was chosen by a flag, a variable or a service stays as it is', async (t) => {
  const service = join(await scratch(t), 'service');
  await writeFile(service, `#!/bin/sh\nSYSTEMD_EXEC_PID=$$ exec '${BINARY}' "$@"\n`, { mode: 0o755 });
  const servers = await Promise.all([
    start(t, ['--listen', '127.0.0.1']),
    start(t, ['--proxy', '127.0.0.1']),
    start(t, [], { INKPOND_PUBLIC_URL: 'https://school.test/' }),
    Server.startForTest(t, ['--threads', '1'], {}, service),
  ]);
  for (const server of servers) {
    assert.equal((await invitation(server)).can_open_lan, false);
    await assertRefused(openLan(server), 403, /set by whoever runs it/);
    assert.deepEqual(await boundAddresses(server), ['127.0.0.1']);
  }
});

test('if another program has the port on the network, the host is told and can try again', async (t) => {
  const server = await start(t, [], { SYSTEMD_EXEC_PID: '1' }); // as a desktop's terminal passes it on
  const other = createServer().listen(server.port, '127.0.0.2');
  t.after(() => other.close());
  await once(other, 'listening');
  await assertRefused(openLan(server), 500, new RegExp(`port ${server.port}: Address already in use`));
  assert.equal((await invitation(server)).reach, 'loopback');
  await once(other.close(), 'close');
  assert.equal((await openLan(server)).status, 204);
  await untilOnEveryInterface(server);
});
