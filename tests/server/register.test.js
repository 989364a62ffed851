// A tablet is not a person: names, the register and seats, against the real server.
import assert from 'node:assert/strict';
import { afterEach, beforeEach, test } from 'node:test';
import { line, WireClient } from '../support/wire-client.js';
import { Server } from '../support/server.js';

const STROKE = line([20, 20], [200, 120]);
const SMALL = { width: 256, height: 128 };

let server, host;
beforeEach(async () => {
  server = await Server.start(['--threads', '1']);
  host = await WireClient.join(server, { key: server.hostKey, name: 'Frau Öztürk' });
  await host.addSheet();
  await host.roundTrip({ type: 'remove_sheet', sheet: 1 });
});
afterEach(async () => {
  assert.deepEqual(await server.stop(), { code: 0, signal: null }, server.output);
  await server.close();
});

const join = (name) => WireClient.join(server, { name });
const entryOf = (painter) => painter.last('sheets').sheets.find(({ id }) => id === painter.sheet.id);
const nameOf = async (painter) =>
  (await painter.next('people')).people.find(({ who }) => who === painter.welcome.who).name;

async function paint(painter) {
  await painter.next('rights', ({ sheet, barrier }) => sheet === painter.sheet.id && !barrier);
  painter.paint(...STROKE);
  await painter.untilShown();
}

async function strokesOn(painter) {
  return (await painter.log()).events.filter(({ op }) => op === 'down').length;
}

/** Picks a name, and comes back as a page would. */
async function pick(painter, person) {
  painter.send({ type: 'pick_name', person });
  assert.equal((await painter.closed).code, 4011);
  return WireClient.join(server, { token: painter.welcome.token, hand: painter.hand });
}

test('with the host’s leave a pupil picks their own name and sheet, and the host sees who did', async () => {
  await host.roundTrip({ type: 'each', ...SMALL });
  const [ada, ben] = [await join('Ada'), await join('Ben')];
  await paint(ada);
  await ada.leave();
  const tablet = await join();
  await tablet.roundTrip({ type: 'names' }, { type: 'pick_name', person: ada.welcome.person });
  assert.deepEqual([tablet.last('names'), tablet.last('refused').reason], [undefined, 'role']);

  await host.roundTrip({ type: 'rules', pick_names: true });
  await tablet.roundTrip({ type: 'names' }, { type: 'pick_name', person: ben.welcome.person });
  assert.deepEqual(
    tablet.last('names').people.map(({ name, here }) => [name, here]),
    [
      ['Ben', true],
      ['Ada', false],
    ],
  );
  assert.match(tablet.last('refused').text, /Someone is using that name/);
  await tablet.roundTrip({ type: 'pick_name', person: host.welcome.person });
  assert.match(tablet.last('refused').text, /not on the register/);

  const again = await pick(tablet, ada.welcome.person);
  assert.deepEqual([again.welcome.person, again.sheet.id], [ada.welcome.person, ada.sheet.id]);
  assert.equal((await host.next('picked')).name, 'Ada');
  await host.roundTrip({ type: 'register' });
  assert.deepEqual(
    host.last('register').people.map(({ name, picked }) => [name, picked]),
    [
      ['Ben', undefined],
      ['Ada', true],
      ['Frau Öztürk', undefined],
    ],
  );
  assert.deepEqual(
    host.last('sheets').sheets.flatMap(({ owner, name }) => (owner ? [name] : [])),
    ['Ada', 'Ben'],
  );
});

test('what a pupil paints before finding their name becomes theirs, undo included', async () => {
  const ada = await join('Ada');
  await ada.leave();
  await host.roundTrip({ type: 'each', fresh: true, ...SMALL }, { type: 'rules', pick_names: true });
  const hasty = await join();
  await paint(hasty);
  const again = await pick(hasty, ada.welcome.person);
  assert.deepEqual([again.sheet.id, again.welcome.who], [hasty.sheet.id, hasty.welcome.who]);
  assert.deepEqual([entryOf(again).name, entryOf(again).owner], ['Ada', ada.welcome.person]);
});

test('the copy that a newcomer never painted on goes when they find their name', async () => {
  await paint(host);
  await host.roundTrip({ type: 'each', copy: true }, { type: 'rules', pick_names: true });
  const ada = await join('Ada');
  await paint(ada);
  await ada.leave();
  const tablet = await join();
  await tablet.next('rights', ({ barrier }) => !barrier);
  const again = await pick(tablet, ada.welcome.person);
  assert.equal(again.last('sheets').sheets.length, 2);
});

test('a pupil whose tablet picks another name stays on the register, though they have not painted', async () => {
  const [ada, ben] = [await join('Ada'), await join('Ben')];
  await ben.leave();
  await host.roundTrip({ type: 'rules', pick_names: true });
  await pick(ada, ben.welcome.person);
  assert.equal(await nameOf(await pick(await join(), ada.welcome.person)), 'Ada');
});

test('a pupil cannot take a host’s name, however it is spelt', async () => {
  const pupil = await join('FRAU öztürk.');
  const name = await nameOf(pupil);
  assert.doesNotMatch(name, /frau/i);
  for (const taken of ['Frau Öztürk', 'frau  ÖZTÜRK', 'Frau\u200bÖztürk!']) {
    pupil.send({ type: 'name', name: taken });
    assert.match((await pupil.next('refused')).text, /host's name/);
  }
  pupil.send({ type: 'name', name: 'Ali Öztürk' });
  assert.equal(await nameOf(pupil), 'Ali Öztürk');
});

test('a pupil whose sheet is removed gets a new one, present or not', async () => {
  await host.roundTrip({ type: 'each', ...SMALL });
  const [ada, ben] = [await join('Ada'), await join('Ben')];
  await ben.leave();
  const removed = [ada.sheet.id, ben.sheet.id];
  await host.roundTrip(...removed.map((sheet) => ({ type: 'remove_sheet', sheet })));
  await ada.next('sheet', ({ id }) => id > removed[1]);
  const back = await WireClient.join(server, { token: ben.welcome.token, sheet: removed[1] });
  assert.deepEqual([entryOf(ada).name, entryOf(back).name], ['Ada', 'Ben']);
});

test('a group whose sheet is removed joins another, and the last gets a new one', async () => {
  await host.roundTrip({ type: 'groups', count: 2, ...SMALL });
  const [ada, ben] = [await join('Ada'), await join('Ben')];
  const last = ben.sheet.id;
  await host.roundTrip({ type: 'remove_sheet', sheet: ada.sheet.id });
  await ada.next('sheet', ({ id }) => id === last);
  await host.roundTrip({ type: 'remove_sheet', sheet: last });
  for (const pupil of [ada, ben]) {
    await pupil.next('sheet', ({ id }) => id > last);
    assert.equal(entryOf(pupil).group, true);
    await paint(pupil);
  }
});

test('a latecomer gets the copy after the class was gathered elsewhere and sent back', async () => {
  await paint(host);
  await host.roundTrip({ type: 'each', fresh: true, copy: true });
  const other = await host.addSheet();
  await host.roundTrip({ type: 'gather', sheet: other.id }, { type: 'each' });
  const late = await join('Late');
  await late.next('rights', ({ barrier }) => !barrier);
  assert.deepEqual([entryOf(late).name, await strokesOn(late)], ['Late', 1]);
});

test('everyone can paint on a group’s sheet while the class is gathered there, and no longer', async () => {
  await host.roundTrip({ type: 'groups', count: 2, ...SMALL });
  const [ada, ben] = [await join('Ada'), await join('Ben')];
  const home = ben.sheet.id;
  await host.roundTrip({ type: 'gather', sheet: ada.sheet.id });
  await ben.next('sheet');
  await paint(ben);
  assert.equal(await strokesOn(ada), 1);
  await host.roundTrip({ type: 'groups' });
  await ben.next('sheet');
  await ben.roundTrip({ type: 'open', sheet: ada.sheet.id });
  assert.deepEqual([ben.last('rights').barrier, ben.last('rights').home], ['private', home]);
});

test('of two who pick one name at the same moment, the first keeps it', async () => {
  const ada = await join('Ada');
  await ada.leave();
  await host.roundTrip({ type: 'rules', pick_names: true });
  const [first, second] = [await join(), await join()];
  const request = { type: 'pick_name', person: ada.welcome.person };
  first.send(request);
  await first.closed;
  second.send(request);
  assert.match((await second.next('refused')).text, /Someone is using that name/);
  assert.equal(await nameOf(await WireClient.join(server, { token: first.welcome.token })), 'Ada');
});

test('a person’s language follows them to another tablet and through a restart, until they give it up', async () => {
  await host.roundTrip({ type: 'rules', pick_names: true });
  const ada = await join('Ada');
  assert.equal(ada.welcome.language, undefined);
  await ada.roundTrip({ type: 'language', name: 'uk' }, { type: 'language', name: 'x'.repeat(36) });
  assert.equal(ada.last('refused').reason, 'limit');
  await ada.leave();
  await server.restart();

  const tablet = await join();
  assert.equal(tablet.welcome.language, undefined);
  const again = await pick(tablet, ada.welcome.person);
  assert.equal(again.welcome.language, 'uk');
  await again.roundTrip({ type: 'language' });
  assert.equal((await WireClient.join(server, { token: again.welcome.token })).welcome.language, undefined);
});
