// Groups, a sheet each, the projector, the overview and the photo, against the real server.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { afterEach, beforeEach, test } from 'node:test';
import { line, WireClient } from '../support/wire-client.js';
import { Server } from '../support/server.js';

const STROKE = line([20, 20], [200, 120]);
const SMALL = { width: 256, height: 128 };

let server, host;
beforeEach(async () => {
  server = await Server.start(['--threads', '1']);
  host = await WireClient.join(server, { key: server.hostKey });
  await host.addSheet();
  await host.roundTrip({ type: 'remove_sheet', sheet: 1 });
});
afterEach(async () => {
  assert.deepEqual(await server.stop(), { code: 0, signal: null }, server.output);
  await server.close();
});

async function joinAll(names) {
  const pupils = [];
  for (const name of names) pupils.push(await WireClient.join(server, { name }));
  return pupils;
}

const moved = (pupils) => Promise.all(pupils.map(async (pupil) => (await pupil.next('sheet')).id));
const entryOf = (painter) => painter.last('sheets').sheets.find(({ id }) => id === painter.sheet.id);

async function paintsOn(painter, sheet) {
  await painter.roundTrip({ type: 'open', sheet });
  await painter.next('sheet');
  painter.paint(...STROKE);
  await painter.untilShown();
  return (await painter.log()).events.some(({ who }) => who === painter.welcome.who);
}

test('groups are even, a latecomer joins the smallest, and each paints only its own sheet', async () => {
  const pupils = await joinAll([...'abcde']);
  host.send({ type: 'groups', count: 3, ...SMALL });
  assert.deepEqual(await moved(pupils), [3, 4, 5, 3, 4]);
  const [late] = await joinAll(['f']);
  const handout = { handout: 3, handed_out: entryOf(pupils[0]).handed_out };
  assert.deepEqual(entryOf(late), { id: 5, name: 'Group 3', kind: 'ink', ...SMALL, group: true, ...handout });
  assert.deepEqual([await paintsOn(late, 3), await paintsOn(late, 5), await paintsOn(host, 3)], [false, true, true]);

  await host.roundTrip({ type: 'place', person: late.welcome.person, sheet: 3 });
  assert.deepEqual(await moved([late]), [3]);
  assert.ok(await paintsOn(late, 3));

  host.send({ type: 'gather', sheet: 2 });
  assert.deepEqual(await moved(pupils), [2, 2, 2, 2, 2]);
  host.send({ type: 'groups' });
  assert.deepEqual(await moved(pupils), [3, 4, 5, 3, 4]);
});

test('a pupil who was offline when the class moved follows it, and one who reloads stays put', async () => {
  const [pupil] = await joinAll(['a']);
  const { token } = pupil.welcome;
  await pupil.leave();
  const { id } = await host.addSheet();
  assert.equal((await WireClient.join(server, { token, sheet: id })).sheet.id, id);
  await server.restart();
  host = await WireClient.join(server, { key: server.hostKey });
  await host.roundTrip({ type: 'gather', sheet: 2 });
  assert.equal((await WireClient.join(server, { token, sheet: id })).sheet.id, 2);
});

test("a sheet each is a copy of the host's, for latecomers too, and painted only by its pupil", async () => {
  host.paint(...STROKE, { op: 'fix' });
  await host.untilStill();
  const pattern = await host.serverPixels();
  const pupils = await joinAll(['Ada', 'Bo']);
  host.send({ type: 'each', copy: true });
  await moved(pupils);
  pupils.push(...(await joinAll(['Cy'])));
  for (const pupil of pupils) {
    await pupil.next('rights', ({ sheet, barrier }) => sheet === pupil.sheet.id && !barrier);
    assert.equal(entryOf(pupil).owner, pupil.welcome.person);
    assert.ok(pattern.equals(await pupil.serverPixels()));
  }
  const [ada, bo] = pupils;
  assert.deepEqual([await paintsOn(bo, bo.sheet.id), await paintsOn(ada, bo.sheet.id)], [true, false]);
  assert.equal(await paintsOn(ada, host.sheet.id), false);
  assert.ok(pattern.equals(await host.serverPixels()));

  await bo.roundTrip({ type: 'name', name: 'Bo B.' });
  assert.equal(entryOf(bo).name, 'Bo B.');
});

test('next week, on another tablet, a pupil gets their name and sheet back', async () => {
  const [ada] = await joinAll(['Ada']);
  host.send({ type: 'each', ...SMALL });
  const [own] = await moved([ada]);
  await server.restart();
  host = await WireClient.join(server, { key: server.hostKey });
  const newcomer = await WireClient.join(server);
  assert.notEqual(newcomer.sheet.id, own);

  await host.roundTrip({ type: 'restore_person', person: newcomer.welcome.person, as: ada.welcome.person });
  assert.equal((await newcomer.closed).code, 4011);
  const back = await WireClient.join(server, { token: newcomer.welcome.token, sheet: newcomer.sheet.id });
  assert.deepEqual([back.welcome.person, back.sheet.id, entryOf(back).name], [ada.welcome.person, own, 'Ada']);
  assert.equal(back.last('sheets').sheets.length, 2, 'the sheet made for the newcomer has gone');
  assert.notEqual((await WireClient.join(server, { token: ada.welcome.token })).welcome.person, ada.welcome.person);
});

test("tablets that remember last week's pupils are put right, and nobody's sheet is lost", async () => {
  const pupils = await joinAll(['Ada', 'Bo', 'Cy']);
  host.send({ type: 'each', ...SMALL });
  await moved(pupils);
  for (const pupil of pupils) assert.ok(await paintsOn(pupil, pupil.sheet.id));
  const [ada, bo, cy] = pupils;
  const seatOf = ({ welcome, sheet }) => [welcome.person, sheet.id];
  async function restore(tablet, real) {
    await host.roundTrip({ type: 'restore_person', person: tablet.welcome.person, as: real.welcome.person });
    assert.equal((await tablet.closed).code, 4011);
    return WireClient.join(server, { token: tablet.welcome.token });
  }

  // Bo has Ada's tablet, Cy has Bo's, and Ada has a new one.
  await cy.leave();
  await host.next('people', ({ people }) => people.length === 3);
  assert.deepEqual(seatOf(await restore(ada, bo)), seatOf(bo));
  const swapped = await WireClient.join(server, { token: bo.welcome.token });
  assert.deepEqual(seatOf(swapped), seatOf(ada));
  assert.deepEqual(seatOf(await restore(swapped, cy)), seatOf(cy));
  await server.restart();
  host = await WireClient.join(server, { key: server.hostKey });
  assert.deepEqual(seatOf(await restore(await WireClient.join(server), ada)), seatOf(ada));

  await host.roundTrip({ type: 'restore_person', person: ada.welcome.person, as: 1 });
  assert.match(host.last('refused').text, /two different pupils/);
});

test("the pen opens another pupil's sheet only once the class is brought there", async () => {
  const [ada, bo] = await joinAll(['Ada', 'Bo']);
  host.send({ type: 'each', ...SMALL });
  const [sheet] = await moved([ada, bo]);
  await host.roundTrip({ type: 'rules', pen: bo.welcome.person });
  assert.equal(await paintsOn(bo, sheet), false);
  await host.roundTrip({ type: 'gather', sheet });
  assert.equal(await paintsOn(bo, sheet), true);
});

test('a watcher who is allowed to paint gets a sheet like the rest', async () => {
  const [ada] = await joinAll(['Ada']);
  const { person } = ada.welcome;
  await host.roundTrip({ type: 'set_role', person, role: 'viewer' }, { type: 'each', fresh: true, ...SMALL });
  assert.deepEqual([host.last('sheets').sheets.length, host.last('rules').layout_after], [1, 2]);
  host.send({ type: 'set_role', person, role: 'painter' });
  await moved([ada]);
  assert.equal(entryOf(ada).owner, person);
});

test('sheets that would not fit are refused before any is made', async () => {
  await host.roundTrip({ type: 'groups', count: 16, width: 4096, height: 4096 });
  assert.match(host.last('refused').text, /16 sheets of 4096 by 4096 pixels, and this room has space for only 7\./);
  await host.roundTrip({ type: 'each', width: 1e5 });
  assert.match(host.last('refused').text, /"width" is 100000/);
  assert.deepEqual([host.last('sheets').sheets.length, host.last('rules').layout], [1, 'together']);
});

test('the projector follows the host until a sheet is chosen, and outlives that sheet', async () => {
  const screen = await WireClient.join(server, {
    projector: host.last('rules').projector_key,
    token: host.welcome.token,
  });
  assert.equal(screen.welcome.role, 'projector');
  const { id } = await host.addSheet();
  assert.deepEqual(await moved([screen]), [id]);
  await (await WireClient.join(server, { key: server.hostKey, sheet: 2 })).roundTrip();
  await screen.next('people', ({ count }) => count === 3);
  assert.equal(screen.sheet.id, id, 'a host who only arrives does not move it');
  host.send({ type: 'rules', projected: 2 });
  assert.deepEqual(await moved([screen]), [2]);
  host.send({ type: 'remove_sheet', sheet: 2 });
  await screen.next('rules', ({ projected }) => projected === 2);
  await screen.next('rules', ({ projected }) => projected === 0);
  assert.equal(screen.sheet.id, id);
});

test('the overview shows every sheet, watched or not, and follows the paint', async () => {
  const screen = await WireClient.join(server, { projector: host.last('rules').projector_key });
  const [pupil] = await joinAll(['a']);
  await host.roundTrip(
    { type: 'groups', count: 6, ...SMALL },
    { type: 'overview', on: true },
    { type: 'rules', overview: true },
  );
  const [own] = await moved([pupil]);
  for (const watcher of [host, screen]) {
    for (const seen = new Set(); seen.size < 7;) seen.add((await watcher.next('thumbnail')).sheet);
  }
  const blank = screen.received.findLast(({ type, sheet }) => type === 'thumbnail' && sheet === own).patches[0].image;
  pupil.paint(...STROKE);
  await screen.next('thumbnail', ({ sheet, patches }) => sheet === own && !patches[0].image.equals(blank));
  assert.equal(pupil.last('thumbnail'), undefined);
});

test('the photo is for a host to share and everyone to see, and is no part of the sheet', async () => {
  const photo = (size) =>
    execFileSync('ffmpeg', ['-v', 'error', '-f', 'lavfi', '-i', `testsrc=${size}`, '-frames', '1', '-f', 'mjpeg', '-']);
  const call = ({ welcome }, method, body) =>
    fetch(`${server.link}photo.jpg`, { method, body, headers: { authorization: `Bearer ${welcome.token}` } });
  const [jpeg, [pupil], before] = [photo('64x48'), await joinAll(['a']), await host.log()];

  assert.equal((await call(pupil, 'PUT', jpeg)).status, 403);
  assert.match(await (await call(host, 'PUT', 'a text')).text(), /must be a JPEG/);
  assert.match(await (await call(host, 'PUT', photo('4104x8'))).text(), /4104 by 8/);
  assert.equal((await call(host, 'PUT', jpeg)).status, 200);
  await pupil.next('rules', (rules) => rules.photo > 0);
  assert.deepEqual(await host.log(), before);

  await server.restart();
  assert.ok(jpeg.equals(Buffer.from(await (await call(pupil, 'GET')).arrayBuffer())));
  assert.equal((await call(pupil, 'DELETE')).status, 403);
  await call(host, 'DELETE');
  assert.equal((await call(pupil, 'GET')).status, 404);
});
