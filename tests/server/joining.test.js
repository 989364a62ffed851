// Getting in: links and their QR, the limit on guessing codes, and pages of other sites.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { networkInterfaces } from 'node:os';
import { test } from 'node:test';
import { inkpond } from '../support/command.js';
import { line, WireClient } from '../support/wire-client.js';
import { assertRefused, BINARY, Server, until } from '../support/server.js';

const CLASS_SIZE = 35;

const start = (t, flags = []) => Server.startForTest(t, ['--threads', '1', ...flags]);
/** No code has a zero. */
const wrongCode = (number) => `0${String(number).padStart(5, '0')}`;

async function statusOf(server, path, address) {
  const response = await server.fetch(path, { method: 'HEAD', headers: address && { 'x-forwarded-for': address } });
  return response.status;
}

async function invitation(server, from) {
  const query = from ? `?from=${encodeURIComponent(from)}` : '';
  return (await server.fetch(`r/${server.code}/invitation${query}`, { secret: server.hostKey })).json();
}

/** What a reader makes of rows of '1' and '0'. */
function scan(rows) {
  const margin = '0'.repeat(4);
  const blank = Array(4).fill('0'.repeat(rows[0].length));
  const grown = [...blank, ...rows, ...blank].flatMap((row) =>
    Array(4).fill((margin + row + margin).replace(/./g, '$&$&$&$&')),
  );
  const pixels = Buffer.from([...grown.join('')].map((module) => (module === '1' ? 0 : 255)));
  const input = Buffer.concat([Buffer.from(`P5 ${grown[0].length} ${grown.length} 255\n`), pixels]);
  return execFileSync('zbarimg', ['--quiet', '--raw', '--nodbus', 'pgm:-'], { input, encoding: 'utf8' }).trim();
}

function terminalQr(output) {
  const lines = [...output.matchAll(/231m([ ▀▄█]+)/g)].map((match) => [...match[1]]);
  const half = (blocks, dark) => blocks.map((block) => Number(dark.includes(block))).join('');
  return lines.flatMap((blocks) => [half(blocks, '▀█'), half(blocks, '▄█')]);
}

test('on loopback the invitation says that others cannot use it, unless the page came from outside', async (t) => {
  const server = await start(t);
  for (const from of [undefined, `http://localhost:${server.port}/`, 'javascript:alert(1)']) {
    const { code, link, front, reach } = await invitation(server, from);
    assert.deepEqual([code, link, front, reach], [server.code, server.link, `${server.origin}/`, 'loopback']);
  }
  const { link, reach, qr } = await invitation(server, 'https://school.test/art/');
  assert.deepEqual([link, reach, scan(qr)], [`https://school.test/art/r/${server.code}/`, 'open', link]);
  await until(() => server.output.includes('Add --lan'));
  const { status, stdout, stderr } = await inkpond(['links', '--invite', '--data', server.data]);
  assert.deepEqual([status, stdout], [1, '']);
  assert.match(stderr, /only this machine.*--lan/);
});

test("--lan gives this machine's address on the network, or says that it has none", async (t) => {
  const server = await start(t, ['--lan']);
  const own = Object.values(networkInterfaces()).flat();
  const addresses = own.filter(({ family, internal }) => family === 'IPv4' && !internal).map(({ address }) => address);
  const { link, reach, qr } = await invitation(server, `${server.origin}/`);
  await server.stop();
  assert.equal(`${link}#host=${server.hostKey}`, server.hostLink);
  assert.equal(scan(qr), link);
  if (addresses.length === 0) {
    assert.equal(reach, 'offline');
    assert.match(server.output, /on no network/);
  } else {
    assert.ok(addresses.includes(new URL(link).hostname), link);
    assert.match(reach, /^(open|container|wsl)$/);
    assert.equal(scan(terminalQr((await inkpond(['links', '--invite', '--data', server.data])).stdout)), link);
  }
});

test('--public-url starts every link, is an Origin of our own, and shuts out other domains', async (t) => {
  const server = await start(t, ['--public-url', 'https://school.test/art']);
  const link = `https://school.test/art/r/${server.code}/`;
  assert.equal(server.hostLink, `${link}#host=${server.hostKey}`);
  const invited = await invitation(server, 'http://elsewhere.test/');
  assert.deepEqual([invited.link, invited.reach], [link, 'open']);
  assert.ok(!JSON.stringify(invited).includes(server.hostKey));

  for (const [headers, outcome] of [
    [{ origin: 'https://school.test' }, /welcome/],
    [{ origin: 'https://school.test', host: 'inkpond:8080' }, /welcome/],
    [{ origin: 'https://school.te' }, /Origin/],
    [{ origin: 'http://rebound.test', host: 'rebound.test' }, /--public-url/],
  ]) {
    const painter = await WireClient.connect(server, { headers });
    painter.hello();
    await until(() => painter.received.length > 0);
    const [{ type }] = painter.received;
    assert.match(type === 'closing' ? (await painter.closed).reason : type, outcome);
    painter.socket.terminate();
  }
  assert.match(
    await server.raw('GET /metrics HTTP/1.1\r\nHost: rebound.test\r\nConnection: close\r\n\r\n'),
    /^\S+ 421/,
  );
});

test('the terminal shows keys or a QR, never both', async (t) => {
  const server = await start(t, ['--public-url', 'https://school.test/art']);
  const link = `https://school.test/art/r/${server.code}/`;
  await server.stop();
  assert.ok(server.output.includes(`\nPainters' link: ${link}\n`));
  assert.deepEqual(terminalQr(server.output), []);

  const session = '"$INKPOND" links && "$INKPOND" links --invite';
  const env = { ...process.env, INKPOND: BINARY, INKPOND_DATA: server.data };
  const terminal = execFileSync('script', ['--quiet', '--return', '--command', session, '/dev/null'], { env });
  const [cleared, screen] = String(terminal).split('\x1b[2J');
  for (const key of [server.hostKey, server.ownerKey])
    assert.deepEqual([cleared.includes(key), screen.includes(key)], [true, false]);
  assert.ok(screen.includes(`type ${server.code}`));
  assert.equal(scan(terminalQr(screen)), link);
});

test('a foreign Origin changes nothing, even with the right key', async (t) => {
  const server = await start(t, ['--open']);
  const [{ id }] = await server.rooms();
  const changes = [
    ['rooms', 'POST', { name: 'New' }],
    [`r/${id}/name`, 'PUT', { name: 'Renamed' }],
    [`r/${id}/`, 'DELETE'],
  ];
  const send = ([path, method, json], origin) =>
    server.fetch(path, { method, json, secret: server.hostKey, headers: { origin } });
  for (const origin of ['http://elsewhere.test', 'null', `${server.origin}.elsewhere.test`, 'http://127.0.0.1:1'])
    for (const change of changes) await assertRefused(send(change, origin), 403, /Origin/);
  assert.deepEqual(
    (await server.rooms()).map(({ name }) => name),
    [''],
  );
  for (const change of changes) assert.ok((await send(change, server.origin)).ok);
});

test('a class at one address joins and draws, three typos each, and removing one leaves the rest', async (t) => {
  const server = await start(t);
  const host = await WireClient.join(server, { key: server.hostKey });
  const { id: sheet } = await host.addSheet({ width: 64, height: 64 });
  const pupils = await Promise.all(
    Array.from({ length: CLASS_SIZE }, async (_, i) => {
      for (let typo = 0; typo < 3; typo++) assert.equal(await statusOf(server, `r/${wrongCode(3 * i + typo)}/`), 404);
      assert.equal(await statusOf(server, `r/${server.code.toLowerCase()}/`), 200);
      const pupil = await WireClient.join(server, { sheet });
      pupil.paint(...line([i, 5], [i, 60]));
      await pupil.untilShown();
      return pupil;
    }),
  );
  assert.ok(pupils.every(({ received }) => received.every(({ type }) => type !== 'refused')));
  host.send({ type: 'remove_person', person: pupils[0].welcome.person });
  await pupils[0].closed;
  await until(async () => (await server.metric('inkpond_people')) === CLASS_SIZE);
  assert.equal(await server.metric('inkpond_throttled_total'), 0);
});

/** Resolves to how many guesses were answered before the first that was not. */
async function guessUntilThrottled(guess) {
  for (let count = 0; count < 500; count++) if (await guess(wrongCode(count))) return count;
  return assert.fail('guessing was never throttled');
}

test('guessing is throttled by page, route and socket, for that address alone', async (t) => {
  const server = await start(t, ['--proxy', '127.0.0.1']);
  const bySocket = async (room, address) => {
    const { closed } = await WireClient.connect(server, { room, headers: { 'x-forwarded-for': address } });
    return (await closed).code === 4029;
  };
  for (const [address, guess] of [
    ['192.0.2.1', async (code) => (await statusOf(server, `r/${code}/`, '192.0.2.1')) === 429],
    [
      '2001:db8::7',
      async (code) => (await statusOf(server, `r/${code}/all.zip`, `2001:db8::${code.slice(2)}`)) === 429,
    ],
    ['192.0.2.3', (code) => bySocket(code, `198.51.100.${Number(code) % 256}, 192.0.2.3`)],
  ]) {
    await server.restart(); // Two addresses share a slot once in some thousands.
    assert.ok((await guessUntilThrottled(guess)) >= 120);
    // One guess is forgiven every 5 s. Whatever follows a refusal at once is refused too, right or wrong.
    const other = await server.createRoom('Never yet asked for');
    await until(
      async () =>
        (await guess(wrongCode(Date.now() % 1e5))) && (await statusOf(server, `r/${other.code}/`, address)) === 429,
    );
  }
  const fromElsewhere = ['192.0.2.8', '192.0.2.9'].map((address) => statusOf(server, `r/${server.code}/`, address));
  assert.ok((await Promise.all(fromElsewhere)).includes(200));
});

test("one pupil's guessing leaves the class its code, and a flood leaves it its ids", async (t) => {
  const server = await start(t, ['--proxy', '192.0.2.200']); // So X-Forwarded-For from here is not believed.
  const { welcome } = await WireClient.join(server, { acknowledges: false });
  await guessUntilThrottled(
    async (code) => (await statusOf(server, `r/${code}/`, `192.0.2.${Number(code) % 200}`)) === 429,
  );
  assert.equal(await statusOf(server, `r/${server.code}/`), 200);
  await WireClient.join(server, { acknowledges: false });

  let guesses = 1000;
  const volley = () =>
    Array.from({ length: 100 }, () => `HEAD /r/${wrongCode(guesses++)}/x HTTP/1.1\r\nHost: x\r\n\r\n`);
  const last = `HEAD /r/${server.code}/ HTTP/1.1\r\nHost: x\r\nConnection: close\r\n\r\n`;
  await until(async () =>
    /429[^/]*\r\n(.+\r\n)+\r\n$/.test((await server.raw([...volley(), last])).split('HTTP/1.1').at(-1)),
  );
  assert.ok(guesses > 4000);
  await WireClient.join(server, { room: welcome.room.id, token: welcome.token, acknowledges: false });
});
