// The limits of docs/server.md, each taken to the point of refusal. Those on messages are in bad-input.test.js.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { connect } from 'node:net';
import { join } from 'node:path';
import { test } from 'node:test';
import { limitedServer } from '../support/limited-server.js';
import { line, WireClient } from '../support/wire-client.js';
import { logOf, openLog, jobResult, upload } from '../support/history.js';
import { assertRefused, until } from '../support/server.js';

const SCHOOL = { 'x-forwarded-for': '192.0.2.1' };
const HOME = { 'x-forwarded-for': '192.0.2.2' };
const STROKE = line([5, 5], [25, 25], { tool: 'pencil' });

const several = (count, make) => Promise.all(Array.from({ length: count }, (_, i) => make(i)));

/** A room whose only sheet is a tiny one. */
async function start(t, flags = []) {
  const server = await limitedServer(t, ['--proxy', '127.0.0.1', ...flags]);
  const host = await WireClient.join(server, { key: server.hostKey });
  await host.addSheet({ width: 32, height: 32 });
  await host.roundTrip({ type: 'remove_sheet', sheet: 1 });
  return { server, host };
}

async function refusalOf(server, { headers, room, ...hello } = {}) {
  const painter = await WireClient.connect(server, { headers, room });
  painter.hello(hello);
  const { code, reason } = await painter.closed;
  return `${code} ${reason}`;
}

test('a server holds 1,000 sockets, and one address 750 of them', async (t) => {
  const { server, host } = await start(t);
  // While people arrive, everyone is sent the list again and again. So they arrive in groups, and do not parse it.
  async function fill(count, headers) {
    const arrive = () => WireClient.join(server, { headers, acknowledges: false });
    for (let left = count; left > 0; left -= 25)
      for (const { socket } of await several(Math.min(left, 25), arrive)) socket.removeAllListeners('message');
  }
  await fill(750, SCHOOL);
  assert.match(await refusalOf(server, { headers: SCHOOL }), /^4008 your network has as many/);
  await fill(249, HOME);
  assert.match(await refusalOf(server, { headers: HOME }), /^4008 the server has as many/);
  host.paint(...STROKE);
  await host.untilShown();
});

test("an address's share comes back as it leaves, and a proxy that names nobody has all", async (t) => {
  const { server } = await start(t, ['--address-share', '1']);
  const pupils = await several(10, () => WireClient.join(server, { headers: SCHOOL }));
  assert.match(await refusalOf(server, { headers: SCHOOL }), /^4008 your network/);
  await several(50, () => WireClient.join(server));
  await pupils[0].leave();
  await until(async () => (await server.metric('inkpond_connections')) === 60);
  await WireClient.join(server, { headers: SCHOOL });
});

test('requests that are never finished use up the share of their own address alone', async (t) => {
  const { server } = await start(t, ['--address-share', '1']);
  const head = `PUT /r/${server.code}/name HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer ${server.hostKey}\r\n`;
  const stalled = await several(14, () => connect(server.port, '127.0.0.1').on('error', () => {}));
  for (const socket of stalled) socket.write(`${head}X-Forwarded-For: 192.0.2.1\r\nContent-Length: 9\r\n\r\n`);
  await until(async () => (await server.metric('inkpond_http_requests')) === stalled.length + 1);
  const invite = (headers) => server.fetch(`r/${server.code}/invitation`, { secret: server.hostKey, headers });
  await assertRefused(invite(SCHOOL), 429, /Your network has as many/);
  assert.ok((await invite(HOME)).ok);
  for (const socket of stalled) socket.destroy();
  await until(async () => (await invite(SCHOOL)).ok);
});

test('past its share, bare connections from one machine are dropped at once, and others get in', async (t) => {
  const server = await limitedServer(t, ['--address-share', '1']);
  /** Resolves to a connection that has been answered and is left open, or to null. */
  async function linger(localAddress) {
    const socket = connect({ port: server.port, host: '127.0.0.1', localAddress }).on('error', () => {});
    socket.write('GET /healthz HTTP/1.1\r\nHost: x\r\n\r\n');
    t.after(() => socket.destroy());
    const closed = new Promise((resolve) => socket.once('close', () => resolve(null)));
    const head = await Promise.race([new Promise((resolve) => socket.once('data', resolve)), closed]);
    // The server may make any answer a connection's last, and says so.
    if (/^connection: close/m.test(head)) return closed.then(() => linger(localAddress));
    return head && socket;
  }
  const held = [];
  for (let socket; held.length < 100 && (socket = await linger('127.0.0.2'));) held.push(socket);
  assert.equal(held.length, 41); // A hundredth of 4,096.
  assert.ok(await linger('127.0.0.3'));
  await once(held[0].destroy(), 'close');
  await until(() => linger('127.0.0.2'));
});

test('rooms are refused past --max-rooms, and past 256 in memory', async (t) => {
  const server = await limitedServer(t, ['--max-rooms', '257']);
  for (let i = 1; i < 257; i++) await server.createRoom(`Room ${i}`);
  await assert.rejects(server.createRoom('One more'), /as many rooms as it may, which is 257/);
  const [last, ...others] = await server.rooms();
  const shrink = ({ id }) =>
    `.open ${id}.room\nUPDATE sheet SET header = json_set(header, '$.width', 16, '$.height', 16);\n`;
  execFileSync('sqlite3', { cwd: server.data, input: others.map(shrink).join('') }); // Full-HD sheets would take gigabytes.
  const invite = ({ id, key }) => server.fetch(`r/${id}/invitation`, { secret: key });
  for (const room of others) assert.ok((await invite(room)).ok);
  await assertRefused(invite(last), 503, /busy/);
  assert.match(await refusalOf(server, { room: last.code }), /^4008 /);
});

test('the 129th sheet is refused, until one is removed', async (t) => {
  const { host } = await start(t);
  const add = { type: 'add_sheet', width: 16, height: 16 };
  await host.roundTrip(...Array(128).fill(add));
  assert.match(host.last('refused').text, /up to 128 sheets/);
  assert.equal(host.last('sheets').sheets.length, 128);
  await host.roundTrip({ type: 'remove_sheet', sheet: 2 }, add);
  assert.equal(host.last('sheets').sheets.length, 128);
});

test('a rush of exports that would take 3 GB is served in part, and the rest told to come back', async (t) => {
  const { server, host } = await start(t);
  await host.roundTrip({ type: 'add_sheet', kind: 'ripple', width: 2048, height: 2048 }, { type: 'open', sheet: 2 });
  const save = () => server.fetch(`r/${server.code}/sheets/3.png`, { secret: server.hostKey });
  const responses = await several(200, save);
  assert.deepEqual([...new Set(responses.map(({ status }) => status))].sort(), [200, 503]);
  assert.equal(responses.find(({ ok }) => !ok).headers.get('retry-after'), '2');
  await until(async () => (await save()).ok);
});

test('downloads that are never read cannot fill memory, nor shut out the host or another address', async (t) => {
  const { server, host } = await start(t);
  await host.roundTrip({ type: 'add_sheet', kind: 'ripple', width: 2048, height: 2048 }, { type: 'open', sheet: 2 });
  const { token } = (await WireClient.join(server)).welcome;
  const save = (secret, headers, method) =>
    server.fetch(`r/${server.code}/sheets/3/field.npy`, { secret, headers, method });
  const unread = [];
  do unread.push(await save(token, SCHOOL));
  while (unread.at(-1).ok && unread.length < 40);
  await assertRefused(unread.pop(), 503, /busy/);
  assert.equal(unread.length, 32); // Each is just over 16 MiB.
  assert.ok((await save(token, HOME, 'HEAD')).ok && (await save(server.hostKey, SCHOOL, 'HEAD')).ok);
  await Promise.all(unread.map(({ body }) => body.cancel()));
  await until(async () => (await save(token, SCHOOL, 'HEAD')).ok);
});

test('however many strangers have come, those whom the room knows still get in', async (t) => {
  const { server, host } = await start(t);
  const { token } = (await WireClient.join(server)).welcome;
  await server.stop();
  execFileSync('sqlite3', [join(server.data, `${host.welcome.room.id}.room`), 'UPDATE hand SET who = who + 50000']);
  await server.restart();
  assert.match(await refusalOf(server), /^4003 this room has had as many visitors/);
  await WireClient.join(server, { token });
});

/** A photo of that size: what follows the end of a JPEG file is ignored. */
async function sharePhoto(server, bytes) {
  const path = `r/${server.code}/photo.jpg`;
  const jpeg = await (await server.fetch('static/lobby/pond.jpg')).arrayBuffer();
  const body = Buffer.concat([Buffer.from(jpeg)], bytes);
  assert.ok((await server.fetch(path, { method: 'PUT', secret: server.hostKey, body })).ok);
}

test('a room that reaches --room-size keeps all that was painted, and paints on once a sheet is removed', async (t) => {
  const { server, host } = await start(t, ['--room-size', '2']);
  await sharePhoto(server, 1_850_000);
  assert.match((await host.next('storage')).text, /nearly full.*remove old/);

  await host.addSheet();
  const pupil = await WireClient.join(server, { sheet: host.sheet.id });
  const scribble = () => ({ op: 'move', x: 9 * Math.random(), y: 9 * Math.random(), pressure: Math.random() });
  await until(async () => {
    pupil.paint({ op: 'down', tool: 'pencil', x: 5, y: 5 }, ...Array.from({ length: 254 }, scribble), { op: 'up' });
    await pupil.roundTrip();
    return pupil.last('rights').barrier === 'full';
  });
  assert.match((await host.next('storage', ({ text }) => !text.includes('nearly'))).text, /room is full.*remove old/);
  const { events } = await pupil.log();

  await server.restart();
  const again = await WireClient.join(server, { key: server.hostKey, sheet: host.sheet.id });
  assert.match((await again.next('storage')).text, /room is full/);
  again.paint(...STROKE);
  assert.equal((await again.next('refused')).reason, 'barrier');
  await again.roundTrip({ type: 'preset', name: 'double-slit' });
  assert.match(again.last('refused').text, /room is full/);
  assert.match(
    (await jobResult(again, await upload(again, logOf({ inkpond: 1, width: 16, height: 16 })))).text,
    /no space/,
  );
  assert.deepEqual((await again.log()).events, events);

  // A room keeps one sheet, so a full one must still take a blank one.
  await again.addSheet({ width: 32, height: 32 });
  await again.roundTrip({ type: 'remove_sheet', sheet: host.sheet.id });
  await again.next('storage', ({ text }) => !text.includes('is full'));
  again.paint(...STROKE);
  await again.untilShown();
  assert.equal((await again.log()).events.length, STROKE.length);
  assert.match(server.output, /room\.full/);
});

test('an upload that outgrows its room is dropped, and leaves the room as it was', async (t) => {
  const { server, host } = await start(t, ['--room-size', '1']);
  await sharePhoto(server, 750_000);
  const header = { inkpond: 1, kind: 'ripple', width: 128, height: 128 };
  const endless = logOf(header, { tick: 0, op: 'source', id: 1, x: 64, y: 64 }, { tick: 2e9, op: 'end' });
  assert.match((await jobResult(host, await upload(host, endless))).text, /no space/);
  await host.next('storage', ({ ok }) => ok);
  await openLog(host, logOf(header));
});
