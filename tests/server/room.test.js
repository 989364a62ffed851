// One room: joining, painting and viewing.
import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { replay } from '../support/command.js';
import { line, WireClient, WASH } from '../support/wire-client.js';
import { Server } from '../support/server.js';

let server;
before(async () => (server = await Server.start()));
after(async () => {
  assert.deepEqual(await server.stop(), { code: 0, signal: null }, server.output);
  await server.close();
});

async function hostOnNewSheet() {
  const host = await WireClient.join(server, { key: server.hostKey });
  await host.addSheet();
  return host;
}

test('the code lands a painter on a full-HD ink sheet, and the key a host', async () => {
  const painter = await WireClient.join(server, { room: server.code.toLowerCase() });
  assert.equal(painter.welcome.role, 'painter');
  assert.deepEqual([painter.sheet.kind, painter.sheet.width, painter.sheet.height], ['ink', 1920, 1080]);
  const host = await WireClient.join(server, { key: server.hostKey });
  assert.equal(host.welcome.role, 'host');
  assert.ok(host.sheet.ops.includes('clear') && !painter.sheet.ops.includes('clear'));
});

test('a token brings the same person back by the room id, with their name', async () => {
  const name = 'Zoë 李明 محمد 🎨 <b>"x"</b>';
  const first = await WireClient.join(server, { name });
  const again = await WireClient.join(server, { room: first.welcome.room.id, token: first.welcome.token });
  assert.equal(again.welcome.person, first.welcome.person);
  assert.notEqual(again.welcome.who, first.welcome.who);
  const { people } = await again.next('people');
  assert.equal(people.find((person) => person.who === again.welcome.who).name, name);
});

test('replaying the log of a live run gives the live hash, in mid-stroke too', async (t) => {
  const host = await hostOnNewSheet();
  const guests = await Promise.all([1, 2].map(() => WireClient.join(server, { sheet: host.sheet.id })));
  await Promise.all(
    [host, ...guests].map(async (painter, i) => {
      for (const event of line([20, 40 + 50 * i], [300, 100], i ? WASH : {}).slice(0, i === 2 ? -1 : undefined)) {
        painter.paint(event);
        await sleep(7 + 11 * i);
      }
      await painter.untilShown();
    }),
  );
  const { text, events, state } = await host.log();
  assert.equal(events.length, 29);
  assert.equal((await replay(t, text)).state, state);
});

test('a sheet that slept replays across the gap', async (t) => {
  const host = await hostOnNewSheet();
  host.paint(...line([20, 20], [200, 50]));
  await host.untilExact();
  host.paint(...line([20, 90], [200, 50], WASH));
  await host.untilShown();
  const { text, events, state } = await host.log();
  assert.ok(events[10].tick > events[9].tick + 10);
  assert.equal((await replay(t, text)).state, state);
});

test('every viewer ends with the exact pixels, also one who comes late', async () => {
  const host = await hostOnNewSheet();
  const blank = await host.serverPixels();
  host.paint(...line([20, 20], [300, 180], WASH), ...line([20, 180], [329, 20]), { op: 'fix' });
  await host.untilShown();
  const late = await WireClient.join(server, { sheet: host.sheet.id });
  for (const viewer of [host, late]) {
    // Paint that is still drying can be exact for a moment. A picture that never matches times out.
    do await viewer.untilExact();
    while (!viewer.pixels().equals(await viewer.serverPixels()));
    assert.ok(!viewer.pixels().equals(blank));
  }
});

test('only the tiles in view are sent, and the rest when the view moves', async () => {
  const viewer = await hostOnNewSheet();
  await viewer.untilExact();
  viewer.send({ type: 'view', x: 0, y: 0, width: 64, height: 64, scale: 1 });
  const start = viewer.received.length;
  viewer.paint(...line([10, 10], [320, 190]));
  await viewer.untilExact();
  const tilesOf = ({ cells, cellWidth }) => cells.map((cell) => String(cell.map((at) => (at * cellWidth) >> 6)));
  const patches = viewer.received.slice(start).flatMap((message) => message.patches ?? []);
  assert.deepEqual(new Set(patches.flatMap(tilesOf)), new Set(['0,0']));

  viewer.send({ type: 'view', x: 0, y: 0, width: 330, height: 200, scale: 1 });
  await viewer.untilExact();
  assert.ok(viewer.pixels().equals(await viewer.serverPixels()));
});

test('a viewer who does not acknowledge gets no backlog, and then the newest picture', async () => {
  const host = await hostOnNewSheet();
  const slow = await WireClient.join(server, { sheet: host.sheet.id, acknowledges: false });
  for (let i = 0; i < 40; i++) {
    host.paint(...line([10, 5 * i], [300, 5 * i]));
    await host.untilShown();
  }
  await host.untilExact();
  const updates = slow.received.filter((message) => message.type === 'update');
  assert.ok(updates.length <= 16, `${updates.length} updates`);

  slow.acknowledges = true;
  slow.send({ type: 'ack', update: updates.at(-1).update });
  await slow.next('update', (update) => update.exact && update.update > updates.at(-1).update);
  assert.ok(slow.pixels().equals(await host.serverPixels()));
});

test('events that are sent again land once, and a dropped socket ends its stroke', async () => {
  const host = await hostOnNewSheet();
  const sheet = host.sheet.id;
  const stroke = line([20, 20], [200, 100]);
  const first = await WireClient.join(server, { sheet });
  const present = ({ people }) => people.some((person) => person.who === first.welcome.who);
  first.paint(...stroke, ...stroke.slice(0, 4));
  await Promise.all([first.untilShown(), host.next('people', present)]);
  first.socket.terminate();
  await host.next('people', (message) => !present(message));

  const again = await WireClient.join(server, { sheet, token: first.welcome.token, hand: first.hand });
  assert.equal(again.welcome.applied, 14);
  again.number = 0;
  again.paint(...stroke, ...stroke.slice(0, 4), ...stroke);
  await again.untilShown();
  const ops = (await host.log()).events.map((event) => event.op[0]).join('');
  assert.equal(ops, 'dmmmmmmmmu' + 'dmmmu' + 'dmmmmmmmmu');
});

test('a page whose connection drops before its welcome leaves no second person behind', async () => {
  const lost = await WireClient.join(server, { acknowledges: false });
  lost.socket.terminate();
  const again = await WireClient.join(server, { hand: lost.hand });
  assert.equal(again.welcome.person, lost.welcome.person);

  // A hand is no way into a person who has been heard from, nor into a higher role, nor if it is short.
  await again.roundTrip();
  assert.notEqual((await WireClient.join(server, { hand: lost.hand })).welcome.person, lost.welcome.person);
  const host = await WireClient.join(server, { key: server.hostKey });
  assert.notEqual((await WireClient.join(server, { hand: host.hand })).welcome.person, host.welcome.person);
  const short = await WireClient.join(server, { hand: 'guessable' });
  assert.notEqual((await WireClient.join(server, { hand: short.hand })).welcome.person, short.welcome.person);
  assert.equal((await WireClient.join(server, { token: again.welcome.token })).welcome.person, lost.welcome.person);
});

test('a hand that connects again replaces its old connection', async () => {
  const first = await WireClient.join(server);
  await WireClient.join(server, { token: first.welcome.token, hand: first.hand });
  assert.equal((await first.closed).code, 4009);
});

test('others see where a painter points, and see settings change', async () => {
  const host = await hostOnNewSheet();
  const guest = await WireClient.join(server, { sheet: host.sheet.id });
  guest.send({ type: 'cursor', x: 12, y: 34 });
  const { cursors } = await host.next('cursors', (message) => message.cursors.length > 0);
  assert.deepEqual(cursors, [[guest.welcome.who, 12, 34, 0]]);
  guest.send({ type: 'cursor' });
  await host.next('cursors', (message) => message.cursors.length === 0);
  host.paint({ op: 'set', flow: 0.25 });
  assert.equal((await guest.next('status')).settings.flow, 0.25);
});

test('a painter is refused what only hosts may do', async () => {
  const host = await hostOnNewSheet();
  const sheet = host.sheet.id;
  const guest = await WireClient.join(server, { sheet });
  guest.paint({ op: 'clear' });
  guest.send({ type: 'add_sheet' });
  guest.send({ type: 'rename_sheet', sheet, name: 'Mine' });
  guest.send({ type: 'remove_sheet', sheet });
  for (let i = 0; i < 4; i++) assert.equal((await guest.next('refused')).reason, 'role');
  assert.deepEqual((await host.log()).events, []);
});

test('a host renames and removes a sheet, whose viewers move to the first', async () => {
  const host = await hostOnNewSheet();
  const sheet = host.sheet.id;
  const guest = await WireClient.join(server, { sheet });
  guest.paint(...line([20, 20], [200, 100], WASH).slice(0, 3));
  await guest.untilShown();
  host.send({ type: 'rename_sheet', sheet, name: 'Pears' });
  await guest.next('sheets', ({ sheets }) => sheets.some(({ id, name }) => id === sheet && name === 'Pears'));
  host.send({ type: 'remove_sheet', sheet });
  assert.equal((await guest.next('sheet')).id, 1);
  guest.send({ type: 'open', sheet });
  assert.equal((await guest.next('refused')).reason, 'missing');
  host.send({ type: 'add_sheet', width: 100000 });
  assert.match((await host.next('refused')).text, /"width" is 100000, but must be from/);
});

test('a fresh sheet offers the sample painting, which others can join and stop', async (t) => {
  const guest = await WireClient.join(server, { key: server.hostKey });
  assert.equal(guest.sheet.demo, 'offered');
  guest.send({ type: 'demo', play: true });
  await guest.next('status', ({ demo }) => demo === 'playing');
  guest.paint(...line([20, 20], [200, 100]));
  const painters = async () => new Set((await guest.log()).events.map((event) => event.who)).size;
  while ((await painters()) < 2) await sleep(200, null, { signal: t.signal });
  guest.send({ type: 'demo', play: false });
  await guest.next('status', ({ demo }) => demo === 'none');
});
