// Malformed and oversized messages, and wrong ways to join.
import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { connect } from 'node:net';
import { text as readAll } from 'node:stream/consumers';
import { after, before, test } from 'node:test';
import { startLimitedServer } from '../support/limited-server.js';
import { line, WireClient } from '../support/wire-client.js';

const vectors = JSON.parse(await readFile(new URL('../../protocol/vectors.json', import.meta.url)));

let server, finish, bystander;
before(async () => {
  ({ server, finish } = await startLimitedServer());
  bystander = await WireClient.join(server, { key: server.hostKey });
  await bystander.addSheet();
});
after(() => finish());

async function assertClosed(painter, code, reason) {
  const closed = await painter.closed;
  assert.equal(closed.code, code, closed.reason);
  assert.match(closed.reason, reason);
  bystander.paint(...line([10, 10], [50, 50]));
  await bystander.untilShown();
}

const join = () => WireClient.join(server, { sheet: bystander.sheet.id });

for (const { text, code, reason } of vectors.bad_messages) {
  test(`${text} closes its connection alone`, async () => {
    const painter = await join();
    painter.socket.send(text);
    await assertClosed(painter, code, new RegExp(reason));
  });
}

for (const [event, reason] of [
  [{ op: 'down', x: 1e30, y: 1 }, /"x" is 1e\+30, but must be from/],
  [{ op: 'down', x: 1, y: 1, pressure: 2 }, /"pressure" is 2/],
  [{ op: 'down', x: 1, y: 1, tool: 'é'.repeat(300) }, /"tool" is "é+ ?$/],
  [{ op: 'down', x: 1, y: 1, who: 1 }, /no key "who"/],
  [{ op: 'end' }, /no op "end"/],
  [7, /needs an "op"/],
]) {
  test(`a bad event (${reason.source}) is refused by number, and the rest land`, async () => {
    const painter = await join();
    painter.paint({ op: 'down', x: 5, y: 5 }, event, { op: 'up' });
    const refusal = await painter.next('refused');
    assert.match(refusal.text, reason);
    assert.equal(refusal.event, 2);
    await painter.untilShown();
    const own = (await bystander.log()).events.filter(({ who }) => who === painter.welcome.who);
    assert.deepEqual(
      own.map(({ op }) => op),
      ['down', 'up'],
    );
  });
}

test('a message in fragments is put together, up to the limit', async () => {
  const painter = await join();
  const ping = JSON.stringify({ type: 'ping', at: 5 }).padEnd(65536);
  painter.socket.send(ping.slice(0, 9), { fin: false });
  painter.socket.send(ping.slice(9));
  assert.equal((await painter.next('pong')).at, 5);
  painter.socket.send(ping, { fin: false });
  painter.socket.send(' ');
  await assertClosed(painter, 4013, /65536 bytes/);
});

test('a huge message is refused with its reason', async () => {
  const painter = await join();
  painter.socket.send('x'.repeat(2_000_000));
  await assertClosed(painter, 4013, /65536 bytes/);
});

test('binary, and text that is not UTF-8, are refused', async () => {
  const [binary, garbled] = [await join(), await join()];
  binary.socket.send(Buffer.from('{}'));
  await assertClosed(binary, 4000, /only text/);
  garbled.socket.send(Buffer.from([0x22, 0xff, 0x22]), { binary: false });
  await assertClosed(garbled, 1007, /utf8/i);
});

test('a flood of messages is slowed, and each is answered in its order', async () => {
  const painter = await join();
  const numbers = Array.from({ length: 5500 }, (_, i) => i);
  const start = performance.now();
  painter.tcp.cork();
  for (const at of numbers) painter.send({ type: 'ping', at });
  painter.tcp.uncork();
  await painter.roundTrip();
  assert.ok(performance.now() - start > 1400, 'past the burst of 4,000, each takes a millisecond');
  assert.deepEqual(
    painter.received.filter(({ type }) => type === 'pong').map(({ at }) => at),
    numbers,
  );
  assert.ok(painter.last('paused'));
});

test('events that would hog the simulation all land', async () => {
  const painter = await WireClient.join(server);
  painter.paint(...Array.from({ length: 64 }, (_, i) => ({ op: 'set', paper: i % 2 ? 'rough' : 'smooth' })));
  await painter.untilShown();
  assert.equal(painter.last('refused'), undefined);
  assert.equal((await painter.log()).events.length, 64);
});

test('hello comes first', async () => {
  const painter = await WireClient.connect(server);
  painter.send({ type: 'cursor' });
  await assertClosed(painter, 4000, /"hello" first/);
});

test('each wrong way in is told why', async () => {
  for (const [where, hello, code, reason] of [
    [{ room: 'AAAAAAA' }, {}, 4004, /no such room/],
    [{ room: bystander.welcome.room.id }, {}, 4003, /needs the room's code/],
    [{}, { key: 'A'.repeat(22) }, 4003, /host key/],
    [{ headers: { origin: 'http://elsewhere.test' } }, {}, 4003, /Origin/],
  ]) {
    const painter = await WireClient.connect(server, where);
    painter.hello(hello);
    await assertClosed(painter, code, reason);
    assert.deepEqual(
      painter.received.map(({ type }) => type),
      ['closing'],
    );
  }
});

test('downloads need a token or the host key', async () => {
  const get = (file, secret) =>
    fetch(`${server.link}sheets/${file}`, { headers: { authorization: `Bearer ${secret}` } });
  assert.equal((await get('2.png', 'guess')).status, 403);
  assert.equal((await get('99.png', server.hostKey)).status, 404);
  assert.equal((await get('2.png', server.hostKey)).headers.get('content-type'), 'image/png');
});

test('no secret reaches the log of the server or of a sheet', async () => {
  const logs = server.output.replace(/^Host link.*$/m, '') + (await bystander.log()).text;
  assert.ok(!logs.includes(server.hostKey) && !logs.includes(bystander.welcome.token));
});

test('the server closes a connection that asks for it', async () => {
  const socket = connect(server.port, '127.0.0.1');
  socket.setTimeout(30_000, () => socket.destroy(new Error('the connection was left open')));
  socket.write('GET /healthz HTTP/1.1\r\nHost: x\r\nConnection: close\r\n\r\n');
  assert.match(await readAll(socket), /^HTTP\/1.1 200.*\r\n\r\nok\n$/s);
});

test('pages are served with HEAD, ETags, a redirect and a large cookie', async () => {
  assert.equal((await server.fetch('check/')).url, `${server.origin}/check`);
  const page = await fetch(server.link, { headers: { cookie: `school=${'x'.repeat(6000)}` } });
  assert.match(await page.text(), /<!doctype html>/i);
  assert.match(page.headers.get('content-security-policy'), /default-src 'self'/);
  assert.equal(page.headers.get('referrer-policy'), 'same-origin'); // The page's address holds the room's code.
  const head = await fetch(server.link, { method: 'HEAD' });
  assert.equal(head.headers.get('content-length'), page.headers.get('content-length'));
  assert.equal((await fetch(server.link, { headers: { 'if-none-match': page.headers.get('etag') } })).status, 304);
  assert.equal((await fetch(server.link.slice(0, -1))).url, server.link);
  assert.equal((await fetch(`${server.origin}/r/AAAAAAA/`)).status, 404);
  assert.equal((await fetch(`${server.origin}/static/nothing.js`)).status, 404);
  assert.equal((await fetch(server.link, { method: 'POST' })).status, 405);
  assert.equal((await fetch(`${server.origin}/healthz`)).status, 200);
  assert.match(await (await fetch(`${server.origin}/metrics`)).text(), /^inkpond_rooms 1$/m);
});
