// Bodies, downloads, TLS and metrics.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readdir, readFile, readlink, writeFile } from 'node:fs/promises';
import { connect } from 'node:net';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { PNG } from 'pngjs';
import WebSocket from 'ws';
import { inkpond, replay, scratch } from '../support/command.js';
import { line, WireClient } from '../support/wire-client.js';
import { assertRefused, Server, until } from '../support/server.js';

const NAMES = ['Zoë', 'Мария', '李明', 'محمد', 'अनु', '🎨', '<b>"x"</b>', '../50%', 'Zoë'];
const TIDY_NAMES = [...NAMES.slice(0, 6), '_b__x___b_', '.._50%', 'Zoë'];

let server, host, room;
before(async () => {
  server = await Server.start(['--threads', '1']);
  host = await WireClient.join(server, { key: server.hostKey });
  room = `r/${host.welcome.room.id}`;
  for (const name of NAMES) await host.addSheet({ name, width: 96, height: 64 });
  host.send({ type: 'remove_sheet', sheet: 1 });
  host.paint(...line([10, 10], [80, 50]), { op: 'fix' });
  await host.untilShown();
});
after(async () => {
  assert.deepEqual(await server.stop(), { code: 0, signal: null }, server.output);
  await server.close();
});

const putName = (secret, length) =>
  `PUT /${room}/name HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer ${secret}\r\nContent-Length: ${length}\r\n\r\n`;
const savedName = (response) =>
  decodeURIComponent(/filename\*=UTF-8''(\S+)$/.exec(response.headers.get('content-disposition'))[1]);
const isQuiet = async () => (await server.metric('inkpond_http_requests')) === 1;

async function temporaryFiles() {
  const folder = `/proc/${server.pid}/fd`;
  const targets = await Promise.all(
    (await readdir(folder)).map((name) => readlink(join(folder, name)).catch(() => '')),
  );
  return targets.filter((target) => target.includes('temporary-'));
}

async function open(text) {
  const socket = connect(server.port, '127.0.0.1');
  await once(socket, 'connect');
  socket.write(text);
  return socket.setEncoding('utf8');
}

test('a body is refused by role and by size before any of it is sent', async () => {
  const pupil = await WireClient.join(server);
  for (const [head, answer] of [
    [putName('guess', 20), /^\S+ 403/],
    [putName(pupil.welcome.token, 20), /^\S+ 403/],
    [putName(server.hostKey, 5e12), /^\S+ 413/],
    [putName(server.hostKey, -1), /^\S+ 400/],
    [putName(server.hostKey, 0), /^\S+ 400/],
    [putName(server.hostKey, 0).replace('Content-Length: 0', 'Transfer-Encoding: chunked'), /^\S+ 411/],
  ]) {
    const socket = await open(head);
    assert.match((await once(socket, 'data'))[0], answer);
    assert.deepEqual(await temporaryFiles(), []);
    socket.destroy();
  }
  pupil.socket.close();
});

test('a client that sends a large body regardless still hears why it is refused', async () => {
  const upload = server.fetch(`${room}/name`, { method: 'PUT', secret: server.hostKey, body: Buffer.alloc(8 << 20) });
  await assertRefused(upload, 413, /8388608 bytes, and may have up to 1024/);
});

test('a body in pieces goes to a file with no name, which goes when the sender does', async () => {
  for (const finishes of [false, true]) {
    const socket = await open(`${putName(server.hostKey, 17)}{"name":`);
    assert.match(await until(async () => (await temporaryFiles())[0]), /\(deleted\)$/);
    if (finishes) {
      socket.write('"李明"}');
      assert.match((await once(socket, 'data'))[0], /^\S+ 204/);
    }
    socket.destroy();
    await until(isQuiet);
    assert.deepEqual(await temporaryFiles(), []);
    assert.equal((await server.rooms())[0].name, finishes ? '李明' : '');
  }
});

test('an address that leads nowhere says so', async () => {
  const get = (path, method) => server.fetch(path, { secret: server.hostKey, method });
  for (const path of [
    'nothing',
    `${room}/nothing`,
    `${room}/sheets/.png`,
    `${room}/sheets/4294967298.png`,
    `${room}/${'x'.repeat(500)}`,
  ])
    await assertRefused(get(path), 404, /nothing at this address/);
  await assertRefused(get(`${room}/sheets/1.png`), 404, /no such sheet/);
  await assertRefused(get(`${room}/invitation?from=%ff`), 400, /UTF-8/);
  for (const method of ['POST', 'DELETE', 'PATCH', 'OPTIONS'])
    await assertRefused(get(`${room}/all.zip`, method), 405, /method/);
});

test("a picture is saved under its sheet's name, in any script", async () => {
  for (const [i, name] of TIDY_NAMES.entries()) {
    const response = await server.fetch(`${room}/sheets/${i + 2}.png`, { secret: server.hostKey });
    assert.equal(savedName(response), `${name.replace(/^\./, '_')}.png`);
    assert.match(response.headers.get('content-disposition'), /^attachment; filename="[ !#-~]+"; /);
    await response.arrayBuffer();
  }
});

test("one zip holds every sheet's picture and log, for hosts only", async (t) => {
  const pupil = await WireClient.join(server);
  await assertRefused(server.fetch(`${room}/all.zip`, { secret: pupil.welcome.token }), 403, /Only a host/);
  await until(async () => (await server.metric('inkpond_awake_sheets')) === 0);
  const response = await server.fetch(`${room}/all.zip`, { secret: host.welcome.token });
  assert.match(savedName(response), /\.zip$/);
  const folder = await scratch(t);
  await writeFile(join(folder, 'all.zip'), Buffer.from(await response.arrayBuffer()));
  execFileSync('unzip', ['-q', 'all.zip', '-d', 'all'], { cwd: folder, env: { ...process.env, LC_ALL: 'C.UTF-8' } });

  const expected = TIDY_NAMES.flatMap((name, i) => [`0${i + 1} ${name}.jsonl`, `0${i + 1} ${name}.png`]);
  assert.deepEqual((await readdir(join(folder, 'all'))).sort(), expected);
  const [log, picture] = await Promise.all(expected.slice(-2).map((name) => readFile(join(folder, 'all', name))));
  assert.ok(PNG.sync.read(picture).data.equals(await host.serverPixels()));
  assert.equal((await replay(t, log)).state, (await host.log()).state);
});

test('downloads that nobody waits for leave nothing behind', async () => {
  for (const file of ['all.zip', 'sheets/2.png', 'all.zip', 'sheets/2.jsonl'])
    (await open(`GET /${room}/${file} HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer ${server.hostKey}\r\n\r\n`))
      .end()
      .resume();
  await until(async () => (await isQuiet()) && (await temporaryFiles()).length === 0);
  await until(async () => (await server.metric('inkpond_backlog_bytes')) === 0);
});

test('the metrics show tick time and backlog, and no secret', async () => {
  await until(async () => {
    host.paint(...line([10, 50], [80, 10]));
    return (await server.metric('inkpond_tick_seconds')) > 0;
  });
  const text = await (await server.fetch('metrics')).text();
  assert.match(text, /^inkpond_backlog_requests \d+$/m);
  assert.match(text, /^(# HELP (\w+) .+\n# TYPE \2 (gauge|counter)\n\2 [\d.e+-]+\n)+$/);
  for (const secret of [server.code, server.hostKey, server.ownerKey]) assert.ok(!text.includes(secret));
});

test("a page's policy lets it reach its own server and no other", async () => {
  const policy = (await server.fetch('owner')).headers.get('content-security-policy');
  const authority = `127.0.0.1:${server.port}`;
  assert.ok(policy.includes(`connect-src 'self' ws://${authority} wss://${authority};`), policy);
  assert.doesNotMatch(policy, /unsafe|\*/);
  assert.doesNotMatch(
    await server.raw('HEAD / HTTP/1.1\r\nHost: x; script-src *\r\nConnection: close\r\n\r\n'),
    /script-src/,
  );
});

test("the page's files come gzipped to those who take that", async () => {
  const get = (encoding) => server.fetch('static/main.js', { headers: { 'accept-encoding': encoding } });
  const [plain, packed] = [await get('identity'), await get('gzip, br')];
  assert.deepEqual(
    [plain, packed].map(({ headers }) => headers.get('content-encoding')),
    [null, 'gzip'],
  );
  assert.equal(await packed.text(), await plain.text());
});

test('a certificate that cannot be used is named', async (t) => {
  const serve = async (file) =>
    inkpond(['serve', '--port', '0', '--data', await scratch(t), '--tls-cert', file, '--tls-key', file]);
  assert.match((await serve('/nowhere.pem')).stderr, /^inkpond: cannot read \/nowhere.pem: No such file.*\n$/);
  assert.match((await serve('/dev/null')).stderr, /^inkpond: \/dev\/null is not a PEM certificate\n$/);
});

test("the browser check's socket answers pings, and leads into no room", async () => {
  const socket = new WebSocket(`${server.origin.replace('http', 'ws')}/check/ws`);
  await once(socket, 'open');
  socket.send(JSON.stringify({ type: 'ping', at: 7 }));
  assert.deepEqual(JSON.parse((await once(socket, 'message'))[0]), { type: 'pong', at: 7 });
  socket.send(
    JSON.stringify({ type: 'hello', version: 1, hand: host.hand, codecs: ['jpeg', 'png'], key: server.hostKey }),
  );
  assert.equal((await once(socket, 'close'))[0], 4004);
});

test("the browser check's video is thirty frames that all differ", async (t) => {
  const path = join(await scratch(t), 'sample.mp4');
  const read = async () => Buffer.from(await (await server.fetch('check/video.mp4')).arrayBuffer());
  await writeFile(path, await read());
  assert.deepEqual(await read(), await readFile(path));
  const sums = execFileSync('ffmpeg', ['-v', 'error', '-i', path, '-f', 'framemd5', '-'], { encoding: 'utf8' });
  assert.equal(new Set(sums.match(/\b\w{32}$/gm)).size, 30);
});
