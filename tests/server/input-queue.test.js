// Work is paced and never refused: what is allowed lands, in order, however much comes at once.
import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { test } from 'node:test';
import { line, WireClient, WASH } from '../support/wire-client.js';
import { Server, until } from '../support/server.js';

const vectors = JSON.parse(await readFile(new URL('../../protocol/vectors.json', import.meta.url)));

/** Changes of paper, each of which keeps a full-HD sheet busy for milliseconds. What follows them has to wait. */
const slowWork = (length = 40) => Array.from({ length }, (_, i) => ({ op: 'set', paper: i % 2 ? 'rough' : 'smooth' }));

/** One stroke of so many events, no two in the same place. */
function scribble(length, tool) {
  const at = (i) => ({ x: 100 + 30 * Math.abs((i % 100) - 50), y: 100 + i / 4, pressure: 1, ms: 16 * i });
  return [
    { op: 'down', ...at(0), ...tool },
    ...Array.from({ length: length - 2 }, (_, i) => ({ op: 'move', ...at(i + 1) })),
    { op: 'up' },
  ];
}

function paintAll(painter, events, eachMessage = 256) {
  for (let i = 0; i < events.length; i += eachMessage) painter.paint(...events.slice(i, i + eachMessage));
}

/** Resolves once the server has read all that the painter has sent, of which some must still be waiting. */
async function arrived(painter) {
  painter.send({ type: 'ping' });
  await painter.next('pong');
  assertWaiting(painter);
}

function assertWaiting(painter) {
  assert.ok((painter.last('applied')?.event ?? 0) < painter.number, 'its events had all been dealt with');
}

async function assertLogged(reader, { who }, events) {
  const outline = ({ op, x, y, paper }) => [op, x, y, paper].join();
  const logged = (await reader.log()).events.filter((event) => event.who === who);
  assert.deepEqual(logged.map(outline), events.map(outline));
}

async function start(t) {
  const server = await Server.startForTest(t);
  return { server, host: await WireClient.join(server, { key: server.hostKey }), pupil: await WireClient.join(server) };
}

const drained = (server) => until(async () => (await server.metric('inkpond_backlog_requests')) === 0);

test('a hand is told how far its events have got, refused ones included', async (t) => {
  const server = await Server.startForTest(t);
  const pupil = await WireClient.join(server);
  pupil.paint(...line([20, 20], [90, 60]));
  assert.deepEqual(await pupil.next('applied', ({ event }) => event >= 10), vectors.server_messages[0].message);
  pupil.paint({ op: 'dance' });
  assert.equal((await pupil.next('applied')).event, 11);
  assert.equal(pupil.last('refused').event, 11);
});

for (const eachMessage of [256, 1]) {
  test(`2,264 events of the largest brush, sent at once in messages of ${eachMessage}, all land in order`, async (t) => {
    const { pupil } = await start(t);
    const events = scribble(2264, WASH);
    paintAll(pupil, events, eachMessage);
    await pupil.roundTrip();
    assert.equal(pupil.last('refused'), undefined);
    await assertLogged(pupil, pupil.welcome, events);
    await pupil.next('applied', ({ event }) => event === 2264);
  });
}

test('a connection with a full queue is not read, is told so, and loses nothing', async (t) => {
  const { server, pupil } = await start(t);
  const events = [...slowWork(), ...scribble(3000, { tool: 'pencil' })];
  paintAll(pupil, events, 1);
  assert.deepEqual(await pupil.next('paused'), vectors.server_messages[1].message);
  assert.ok((await server.metric('inkpond_backlog_requests')) <= 1024);
  await pupil.roundTrip();
  await assertLogged(pupil, pupil.welcome, events);
});

test('what waits when a connection drops still lands, and then its stroke is ended', async (t) => {
  const { server, host, pupil } = await start(t);
  const events = [...slowWork(), ...scribble(50)];
  paintAll(pupil, events.slice(0, -1));
  await arrived(pupil);
  pupil.socket.terminate();
  await drained(server);
  await assertLogged(host, pupil.welcome, events);
});

test('a hand that comes back while its events wait carries on after them, and none lands twice', async (t) => {
  const { server, pupil } = await start(t);
  const [before, after] = [[...slowWork(), ...scribble(50)], scribble(20)];
  paintAll(pupil, before.slice(0, -1));
  await arrived(pupil);
  const again = await WireClient.join(server, { token: pupil.welcome.token, hand: pupil.hand });
  assert.equal(again.welcome.applied, pupil.number);
  again.send({ type: 'events', sheet: 1, first: 1, events: before.slice(0, -1) });
  again.paint(...after);
  assertWaiting(again);
  await again.roundTrip();
  await assertLogged(again, pupil.welcome, [...before, ...after]);
});

test("a Freeze overtakes all paint, the host's too. What came before it lands, and what comes after is refused", async (t) => {
  const { host, pupil } = await start(t);
  const events = [...slowWork(), ...scribble(50)];
  paintAll(pupil, events.slice(0, -1));
  await arrived(pupil);
  host.paint(...slowWork());
  host.send({ type: 'rename_sheet', sheet: 1, name: 'Pears' });
  host.send({ type: 'rules', frozen: true });
  await pupil.next('rights', ({ barrier }) => barrier === 'frozen');
  assertWaiting(pupil);
  assertWaiting(host);
  pupil.paint(...scribble(5));
  await Promise.all([pupil.roundTrip(), host.roundTrip()]);
  assert.deepEqual(
    pupil.received.filter(({ type }) => type === 'refused').map(({ reason, event }) => [reason, event]),
    [['barrier', events.length]],
  );
  await assertLogged(host, pupil.welcome, events);
});

test('a rule that names a new sheet waits for the message that makes it', async (t) => {
  const { host } = await start(t);
  host.paint(...slowWork(10));
  await host.roundTrip({ type: 'add_sheet', width: 64, height: 64 }, { type: 'rules', projected: 2 });
  assert.equal(host.last('rules').projected, 2);
});

test('a stroke that waits is not cut short when the host moves the class', async (t) => {
  const { server, host, pupil } = await start(t);
  await host.addSheet();
  const events = [...scribble(50).slice(0, 10), ...slowWork(), ...scribble(50).slice(10)];
  paintAll(pupil, events);
  await arrived(pupil);
  host.send({ type: 'gather', sheet: 2 });
  await pupil.next('sheet', ({ id }) => id === 2);
  assertWaiting(pupil);
  await pupil.roundTrip();
  await assertLogged(await WireClient.join(server, { key: server.hostKey, sheet: 1 }), pupil.welcome, events);
});

test('events that wait while their sheet is rewound land afterwards', async (t) => {
  const { host, pupil } = await start(t);
  host.paint(...line([20, 20], [90, 60]));
  await host.untilShown();
  const stroke = scribble(50);
  paintAll(pupil, [...slowWork(), ...stroke]);
  await arrived(pupil);
  host.send({ type: 'rewind', sheet: 1, tick: 0 });
  await pupil.next('rights', ({ barrier }) => barrier === 'held');
  assertWaiting(pupil);
  await pupil.roundTrip();
  assert.equal(pupil.last('refused'), undefined);
  const { events } = await host.log();
  assert.equal(events.filter(({ op }) => op !== 'set' && op !== 'seal').length, stroke.length);
});

test('a person gets no more time by opening more pages, and another room does not wait for them', async (t) => {
  const { server, pupil } = await start(t);
  const neighbour = await WireClient.join(server, { room: (await server.createRoom('Next door')).code });
  const { token } = (await WireClient.join(server)).welcome;
  const pages = await Promise.all(Array.from({ length: 8 }, () => WireClient.join(server, { token })));
  // Each has a sheet of its own size, since sheets of one size share their paper and a change is then quick.
  const host = await WireClient.join(server, { key: server.hostKey });
  for (const [i, painter] of [pupil, ...pages].entries()) {
    const { id } = await host.addSheet({ width: 800 + 2 * i, height: 800 });
    await painter.roundTrip({ type: 'open', sheet: id });
  }
  for (const painter of [...pages, pupil]) painter.paint(...slowWork(80));
  neighbour.paint(...line([20, 20], [90, 60]));
  await neighbour.roundTrip();
  assertWaiting(pupil);
  await pupil.roundTrip();
  const landed = pages.reduce((sum, page) => sum + (page.last('applied')?.event ?? 0), 0);
  assert.ok(landed < 4 * pupil.number, `${landed} of the other's events went ahead of ${pupil.number}`);
  await server.kill(); // A stop would wait for the rest.
});

test('what waits when the server is told to stop lands first', async (t) => {
  const { server, pupil } = await start(t);
  const events = [...slowWork(10), ...scribble(50)];
  paintAll(pupil, events);
  await arrived(pupil);
  await server.restart();
  await assertLogged(await WireClient.join(server, { key: server.hostKey }), pupil.welcome, events);
});
