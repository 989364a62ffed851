// Clients that misbehave, against a server with little memory and time.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readdir } from 'node:fs/promises';
import { connect } from 'node:net';
import { test } from 'node:test';
import { limitedServer } from '../support/limited-server.js';
import { line, WireClient, WASH } from '../support/wire-client.js';
import { BINARY, until } from '../support/server.js';

const HEALTH = 'GET /healthz HTTP/1.1\r\nHost: x\r\n\r\n';

async function start(t, flags) {
  const server = await limitedServer(t, flags);
  const host = await WireClient.join(server, { key: server.hostKey });
  await host.addSheet();
  const head = (request, more = '') =>
    `${request} HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer ${server.hostKey}\r\n${more}\r\n`;
  return { server, host, head, room: `/r/${host.welcome.room.id}` };
}

async function sendRaw(server, text) {
  const socket = connect(server.port, '127.0.0.1').on('error', () => {}); // The server may hang up.
  await once(socket, 'connect');
  socket.write(text);
  return socket;
}

test('a request that is pipelined, upgraded to something else, or not ours is dropped or declined', async (t) => {
  const { server, head, room } = await start(t);
  const rename = `${head(`PUT ${room}/name`, 'Content-Length: 12\r\n')}{"name":"x"}`;
  // libwebsockets 4.3, whose soname ends in 19, drops a request with no body as soon as more input follows it.
  const soname = Number(/libwebsockets\.so\.(\d+)/.exec(execFileSync('ldd', [BINARY], { encoding: 'utf8' }))?.[1]);
  const firstGet = soname >= 19 ? null : ['200'];
  for (const [request, statuses] of [
    [HEALTH + rename, firstGet],
    [head(`GET ${room}/invitation`) + rename, firstGet],
    [rename + rename, ['204']],
    [`${rename}\r\n`, ['204']],
    [head('GET /healthz', 'Upgrade: h2c\r\nHTTP2-Settings: AAMAAABk\r\nConnection: close\r\n'), ['200']],
    [head('GET /healthz', 'Upgrade: other\r\n') + rename, ['403']],
    [head('CONNECT x:1'), null],
  ]) {
    assert.deepEqual((await server.raw(request)).match(/(?<=HTTP\/1\.\d )\d+/g), statuses, request);
    assert.ok((await server.fetch('healthz')).ok);
  }
});

test('a flood of huge brushes all lands, and another painter does not wait for it', async (t) => {
  const { server, host } = await start(t);
  const vandal = await WireClient.join(server, { sheet: 1 });
  const zigzag = Array.from({ length: 254 }, (_, i) => ({ op: 'move', x: i % 2 ? 0 : 1919, y: 4 * i, ms: i }));
  for (let i = 0; i < 2; i++) vandal.paint({ op: 'down', x: 0, y: 0, pressure: 1, ...WASH }, ...zigzag, { op: 'up' });
  await vandal.next('applied');
  host.paint(...line([10, 10], [300, 100]));
  await host.untilShown();
  assert.ok(vandal.last('applied').event < vandal.number);
  await vandal.roundTrip();
  assert.equal(vandal.last('refused'), undefined);
  assert.equal((await vandal.log()).events.length, vandal.number);
  assert.equal((await host.log()).events.length, 10);
});

test('connections that come and go cannot pile up work without end, nor keep the host out', async (t) => {
  const { server, host } = await start(t);
  const { token, person } = (await WireClient.join(server)).welcome;
  const papers = Array.from({ length: 256 }, (_, i) => ({ op: 'set', paper: i % 2 ? 'rough' : 'smooth' }));
  let visits = 0;
  for (; !/4008 the server cannot take more/.test(server.output); visits++) {
    assert.ok(visits < 250);
    const vandal = await WireClient.join(server, { token, sheet: 1, hand: 'the same hand' });
    for (let i = 0; i < 7; i++) vandal.paint(...papers);
    await vandal.leave();
  }
  assert.ok(visits > 128, `${visits} visits`);
  await (await WireClient.join(server, { key: server.hostKey })).roundTrip();
  await host.roundTrip({ type: 'remove_person', person });
  await until(async () => (await server.metric('inkpond_backlog_requests')) === 0);
  await (await WireClient.join(server)).roundTrip();
});

test('a reader that never reads is closed before much waits for it', async (t) => {
  const { server, host } = await start(t);
  const deaf = await WireClient.join(server, { sheet: 2 });
  deaf.tcp.pause();
  const nonsense = Array(256).fill({ op: 'x'.repeat(100) }); // Each is refused, at some length.
  for (let i = 0; i < 1000; i++) deaf.paint(...nonsense);
  await until(() => /connection.refused: 4008 this client is not reading/.test(server.output));
  deaf.tcp.destroy();
  host.paint(...line([10, 10], [300, 100]));
  await host.untilShown();
});

test('a reconnect loop is slowed, and nobody else is', async (t) => {
  const { server, host } = await start(t, ['--address-share', '1', '--proxy', '127.0.0.1']);
  const headers = { 'x-forwarded-for': '192.0.2.1' };
  const classmate = await WireClient.join(server, { headers, sheet: 2 });
  const visit = async () => (await WireClient.connect(server, { headers })).leave();
  await until(async () => {
    await Promise.all(Array.from({ length: 8 }, visit));
    return /4008 your network is connecting too often/.test(server.output);
  });
  for (const painter of [host, classmate, await WireClient.join(server, { sheet: 2 })]) {
    painter.paint(...line([10, 10], [300, 100]));
    await painter.untilShown();
  }
});

test('half-sent requests, readers that never read and a reconnect loop leave a painter painting', async (t) => {
  const { server, host, head, room } = await start(t);
  execFileSync('prlimit', [`--pid=${server.pid}`, '--nofile=256']);
  const descriptors = async () => (await readdir(`/proc/${server.pid}/fd`)).length;
  const quiet = await descriptors();
  const nuisances = [
    'GET /healthz HTTP/1.1\r\nHo',
    `${head(`POST ${room}/logs`, 'Content-Length: 1000000\r\n')}{"inkpond"`,
    head(`GET ${room}/sheets/2.png`),
    head('GET /static/lobby/pond.jpg'),
  ];
  const sockets = await Promise.all(
    nuisances.flatMap((text) => Array.from({ length: 25 }, () => sendRaw(server, text))),
  );
  const deaf = await WireClient.join(server, { sheet: 2 });
  deaf.tcp.pause();

  for (let round = 0; round < 5; round++) {
    for (let i = 0; i < 20; i++) {
      const visitor = await WireClient.connect(server);
      visitor.hello({ sheet: 2 });
      visitor.socket.terminate();
    }
    host.paint(...line([10, 10 + 20 * round], [300, 100]));
    await host.untilShown();
  }
  assert.equal((await host.log()).events.length, 50);

  for (const socket of [...sockets, deaf.tcp]) socket.destroy();
  const SPARE = 4; // Our own fetches keep a connection, and SQLite keeps a reader's descriptor.
  await until(
    async () => (await server.metric('inkpond_http_requests')) === 1 && (await descriptors()) <= quiet + SPARE,
  );
});

test('the log gets no secret and no flood from a client', async (t) => {
  const { server, host } = await start(t);
  const secrets = [server.code, server.hostKey, server.ownerKey, host.welcome.token];
  const types = [...secrets, ...Array(300).fill('again')];
  for (const type of types) {
    const client = await WireClient.connect(server);
    client.send({ type });
    assert.ok((await client.closed).reason.includes(type));
  }
  await server.stop();
  const log = server.output.replace(/^.*link.*: http.*$/gm, '');
  for (const secret of secrets) assert.ok(!log.includes(secret));
  const { length: lines } = log.match(/connection\.refused/g);
  assert.ok(lines >= 100 && lines < types.length, `${lines} lines`);
});
