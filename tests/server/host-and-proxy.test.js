// Which Host names the server accepts, and when it believes X-Forwarded-For.
import assert from 'node:assert/strict';
import { hostname } from 'node:os';
import { test } from 'node:test';
import { WireClient } from '../support/wire-client.js';
import { Server, until } from '../support/server.js';

const OWN = hostname().split('.')[0];
/** The resolver takes this for the search domains of /etc/resolv.conf. */
const NETWORK = { LOCALDOMAIN: 'lan school.test' };

const start = (t, flags = []) => Server.startForTest(t, ['--threads', '1', ...flags], NETWORK);

/** What a page at that host would send. Resolves to the status and the body. */
async function sendWithHost(server, request, host) {
  const headers = `Host: ${host}\r\nOrigin: http://${host}\r\nAuthorization: Bearer ${server.ownerKey}`;
  const answer = await server.raw(`${request} HTTP/1.1\r\n${headers}\r\nConnection: close\r\n\r\n`);
  return `${answer.split(' ')[1]} ${answer.split('\r\n\r\n')[1]}`;
}

const pageAt = (host) => ({ headers: { host, origin: `http://${host}` }, acknowledges: false });

test('by default a foreign Host and Origin are refused, over HTTP and the WebSocket, naming --public-url', async (t) => {
  const server = await start(t);
  const room = `/r/${server.code}`;
  for (const request of ['GET /', 'GET /metrics', `GET ${room}`, `GET ${room}/`, 'GET /rooms', `DELETE ${room}/`])
    assert.match(await sendWithHost(server, request, `rebound.test:${server.port}`), /^421 .*--public-url/, request);

  const lookAlikes = ['127.0.0.1', 'localhost', 'laptop.local', OWN].map((name) => `${name}.rebound.test`);
  for (const host of ['rebound.test', 'rebound.test.', 'rebound.notlocal', `not-${OWN}.school.test`, ...lookAlikes]) {
    assert.match(await sendWithHost(server, 'GET /healthz', host), /^421 /, host);
    const { code, reason } = await (await WireClient.connect(server, pageAt(host))).closed;
    assert.match(`${code} ${reason}`, /^4003 .*--public-url/, host);
  }
});

test("addresses, names with no dot, .local and the machine's own names pass", async (t) => {
  for (const flags of [[], ['--public-url', 'https://art.school.test/']]) {
    const server = await start(t, flags);
    const fixed = ['192.0.2.7:8080', '[2001:db8::7]:8080', 'classroom', 'Laptop.LOCAL:8080', 'laptop.local.'];
    for (const host of [...fixed, 'app.localhost', hostname(), `${OWN}.lan`, `${OWN}.School.test:8080`]) {
      assert.match(await sendWithHost(server, 'GET /healthz', host), /^200 /, host);
      await WireClient.join(server, pageAt(host));
    }
    assert.match(await sendWithHost(server, 'GET /healthz', 'art.school.test'), flags.length > 0 ? /^200 / : /^421 /);
  }
});

/** Resolves to how many of 400 wrong codes are answered, when each claims to come from another address. */
async function answeredGuesses(server) {
  let answered = 0;
  for (let guess = 0; guess < 400; guess++) {
    const claim = `198.18.${guess >> 8}.${guess & 255}`;
    const headers = { 'x-forwarded-for': claim, 'x-real-ip': claim, forwarded: `for=${claim}` };
    answered += (await server.fetch(`r/0${10000 + guess}/`, { method: 'HEAD', headers })).status === 404;
  }
  return answered;
}

test('X-Forwarded-For is believed only from a declared proxy, and the log says so once', async (t) => {
  const server = await start(t, ['--public-url', 'https://school.test/']);
  assert.ok((await answeredGuesses(server)) < 200);
  await until(() => /proxy\.undeclared: .*--proxy 127\.0\.0\.1$/m.test(server.output));
  await server.restart(['--proxy', '127.0.0.1']);
  assert.equal(await answeredGuesses(server), 400);
  assert.equal(server.output.match(/proxy\.undeclared/g).length, 1);
});

test('with no proxy declared, this machine has one share of the sockets, whoever it claims to be', async (t) => {
  const server = await start(t, ['--address-share', '1']);
  for (let i = 0; i < 10; i++) await WireClient.join(server, { acknowledges: false });
  const { closed } = await WireClient.connect(server, { headers: { 'x-forwarded-for': '192.0.2.1' } });
  assert.match((await closed).reason, /your network has as many/);
});
