// Roles and rules, against the real server.
import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { after, afterEach, before, beforeEach, test } from 'node:test';
import { line, WireClient } from '../support/wire-client.js';
import { assertRefused, Server } from '../support/server.js';

const STROKE = line([20, 20], [200, 120]);
const NO_RULES = { frozen: false, watch_only: false, pen: 0, locked: false, closed: false, projected: 0 };

let server, host, guests;
before(async () => (server = await Server.start(['--threads', '1'])));
after(async () => {
  assert.deepEqual(await server.stop(), { code: 0, signal: null }, server.output);
  await server.close();
});
beforeEach(async () => {
  host = await WireClient.join(server, { key: server.hostKey });
  guests = [host];
  await host.addSheet();
  await host.roundTrip({ type: 'gather', sheet: host.sheet.id }, { type: 'rules', ...NO_RULES });
});
afterEach(() => Promise.all(guests.map((guest) => guest.leave())));

async function join(hello) {
  guests.push(await WireClient.join(server, { room: host.last('rules').code, ...hello }));
  return guests.at(-1);
}

async function joinRefusal(hello, room = host.last('rules').code) {
  const stranger = await WireClient.connect(server, { room });
  stranger.hello(hello);
  return stranger.closed;
}

async function opsOf(painter) {
  return (await host.log()).events.filter(({ who }) => who === painter.welcome.who).map(({ op }) => op);
}

const barrier = (painter, name) => painter.next('rights', (rights) => rights.barrier === name);

test('every privileged message is refused from each lesser role', async () => {
  const { least_roles: messages } = JSON.parse(await readFile(new URL('../../protocol/vectors.json', import.meta.url)));
  const lesser = {
    projector: await join({ projector: host.last('rules').projector_key }),
    viewer: await join(),
    painter: await join(),
  };
  await host.roundTrip({ type: 'set_role', person: lesser.viewer.welcome.person, role: 'viewer' });
  const ranks = [...Object.keys(lesser), 'host'];
  const earlier = [host.last('rules'), host.last('sheets')];
  for (const { role, message } of messages) {
    for (const sender of ranks.slice(0, ranks.indexOf(role))) {
      lesser[sender].send(message);
      assert.equal((await lesser[sender].next('refused')).reason, 'role', `${message.type} from a ${sender}`);
    }
  }
  await host.roundTrip();
  assert.deepEqual([host.last('rules'), host.last('sheets')], earlier);
});

test("every host's route is refused to each lesser role", async () => {
  const lesser = [await join({ projector: host.last('rules').projector_key }), await join(), await join()];
  await host.roundTrip({ type: 'set_role', person: lesser[1].welcome.person, role: 'viewer' });
  const routes = ['GET all.zip', 'PUT name', 'PUT photo.jpg', 'DELETE photo.jpg', 'POST logs', 'POST scene.jsonl'];
  for (const [method, path] of [...routes, 'DELETE '].map((route) => route.split(' '))) {
    for (const { welcome } of lesser) {
      const response = server.fetch(`r/${welcome.room.id}/${path}`, { method, secret: welcome.token });
      await assertRefused(response, 403, /host/);
    }
  }
});

test('while a host is here, a pupil cannot set the sample painting going', async () => {
  const pupil = await join();
  await pupil.roundTrip({ type: 'open', sheet: 1 }, { type: 'demo', play: true });
  assert.deepEqual([pupil.sheet.demo, pupil.last('refused')?.reason], ['offered', 'role']);
});

test("one pupil's undo leaves the pixels of another, who is painting elsewhere", async () => {
  const [ada, bo] = [await join(), await join()];
  const halves = async () => {
    const pixels = await host.serverPixels();
    return [pixels.subarray(0, pixels.length / 2), pixels.subarray(pixels.length / 2)];
  };
  const bos = line([20, 160], [300, 160], { tool: 'pencil' });
  const [bare] = await halves();
  ada.paint(...line([20, 40], [300, 40], { tool: 'pencil' }));
  bo.paint(...bos.slice(0, 6));
  await Promise.all([ada.untilShown(), bo.untilShown()]);
  const [top, bottom] = await halves();
  assert.ok(!top.equals(bare));
  ada.paint({ op: 'undo' });
  await ada.untilShown();
  assert.deepEqual(await halves(), [bare, bottom]);
});

test('thirty join a busy sheet at once and get its picture, not its history, while every stroke lands', async () => {
  const pencil = (i) => line([10, 10 + i], [320, 190 - i], { tool: 'pencil', size: 0 });
  for (let i = 0; i < 180; i++) {
    host.paint(...pencil(i));
    if (i % 10 === 9) await host.untilShown();
  }
  const joins = Array.from({ length: 30 }, () => join());
  host.paint(...pencil(0));
  await Promise.all(joins);
  await host.untilStill();
  assert.equal((await opsOf(host)).length, host.number);

  const late = await join();
  await late.untilExact();
  const pixels = await host.serverPixels();
  assert.ok(late.pixels().equals(pixels));
  assert.ok(late.tcp.bytesRead < pixels.length, `${late.tcp.bytesRead} bytes`);
});

test('only a host clears, and a lock keeps settings and fixing for hosts too', async () => {
  const pupil = await join();
  pupil.paint({ op: 'clear' }, { op: 'fix' });
  assert.equal((await pupil.next('refused')).reason, 'role');
  await host.roundTrip({ type: 'rules', locked: true });
  assert.ok((await pupil.next('rights', ({ ops }) => !ops.includes('fix'))).ops.includes('down'));
  pupil.paint({ op: 'fix' }, { op: 'set', flow: 0.1 });
  assert.deepEqual([(await pupil.next('refused')).event, (await pupil.next('refused')).event], [3, 4]);
  assert.deepEqual(await opsOf(pupil), ['fix']);
});

test("the server refuses a viewer's strokes, and a latecomer's while pupils only watch", async () => {
  const viewer = await join();
  await host.roundTrip({ type: 'set_role', person: viewer.welcome.person, role: 'viewer' });
  assert.deepEqual((await barrier(viewer, 'viewer')).ops, []);
  viewer.paint(...STROKE);
  assert.equal((await viewer.next('refused')).reason, 'barrier');

  await host.roundTrip({ type: 'rules', watch_only: true });
  const late = await join();
  late.paint(...STROKE);
  await late.untilShown();
  assert.deepEqual([await opsOf(viewer), await opsOf(late)], [[], []]);
});

test('a freeze ends a stroke under way, and a thaw does not resume it', async () => {
  const pupil = await join();
  pupil.paint(...STROKE.slice(0, 3));
  await pupil.untilShown();
  await host.roundTrip({ type: 'rules', frozen: true });
  await barrier(pupil, 'frozen');
  pupil.paint(...STROKE.slice(3, 6));
  host.paint(...STROKE);
  await pupil.untilShown();
  await host.roundTrip({ type: 'rules', frozen: false });
  pupil.paint(...STROKE.slice(6));
  await pupil.untilShown();
  assert.deepEqual(await opsOf(pupil), ['down', 'move', 'move', 'up']);
  assert.equal((await opsOf(host)).length, STROKE.length);
});

test('the pen passes from one pupil to another without a rejoin', async () => {
  const pupils = [await join(), await join()];
  await host.roundTrip({ type: 'rules', watch_only: true });
  for (const holder of pupils) {
    await host.roundTrip({ type: 'rules', pen: holder.welcome.person });
    for (const pupil of pupils) pupil.paint(...STROKE);
    await Promise.all(pupils.map((pupil) => pupil.untilShown()));
  }
  for (const pupil of pupils) assert.equal((await opsOf(pupil)).length, STROKE.length);
  assert.equal(pupils[0].last('rights').barrier, 'pen');
});

test('35 from one address join and draw with no refusal, and removing one leaves 34', async () => {
  const pupils = await Promise.all(Array.from({ length: 35 }, () => WireClient.join(server)));
  guests.push(...pupils);
  pupils.forEach((pupil, i) => pupil.paint(...line([9 * i, 20], [9 * i, 60])));
  await Promise.all(pupils.map((pupil) => pupil.untilShown()));
  assert.ok(pupils.every((pupil) => !pupil.last('refused')));
  assert.equal((await host.log()).events.length, 35 * 10);

  const [{ welcome, closed }] = pupils;
  await host.next('people', ({ people }) => people.length === 36);
  host.send({ type: 'remove_person', person: welcome.person });
  assert.equal((await closed).code, 4010);
  await host.next('people', ({ people }) => people.length === 35);
  assert.equal((await joinRefusal({ token: welcome.token })).code, 4010);
  const picture = await fetch(`${server.link}sheets/1.png`, { headers: { authorization: `Bearer ${welcome.token}` } });
  assert.equal(picture.status, 403);

  await host.roundTrip({ type: 'set_role', person: welcome.person, role: 'painter' });
  assert.equal((await join({ token: welcome.token })).welcome.person, welcome.person);
});

test('a closed room keeps strangers out, and lets the class back in', async () => {
  const pupil = await join();
  await host.roundTrip({ type: 'rules', closed: true });
  assert.match((await joinRefusal({})).reason, /closed the door/);
  assert.equal((await join({ token: pupil.welcome.token })).welcome.person, pupil.welcome.person);
});

test('a co-host has all rights at once, and no host can remove themselves', async () => {
  const helper = await join();
  assert.equal(helper.last('rules').projector_key, undefined);
  await host.roundTrip({ type: 'set_role', person: helper.welcome.person, role: 'host' });
  assert.ok((await helper.next('rights', ({ role }) => role === 'host')).ops.includes('clear'));
  await helper.roundTrip({ type: 'rules', frozen: true }, { type: 'remove_person', person: helper.welcome.person });
  assert.equal(helper.last('rules').frozen, true);
  assert.match(helper.last('refused').text, /yourself/);
});

test('a pupil chooses a colour from those on offer, and no other', async () => {
  const pupil = await join();
  const color = pupil.welcome.colors.at(-1);
  await pupil.roundTrip({ type: 'name', color }, { type: 'name', color: '#ffffff', name: 'Ghost' });
  assert.match(pupil.last('refused').text, /colours on offer/);
  await host.roundTrip({ type: 'register' });
  const entry = host.last('register').people.find(({ person }) => person === pupil.welcome.person);
  assert.equal(entry.color, color);
  assert.notEqual(entry.name, 'Ghost');
});

test('a pupil cannot undo a host’s choice of name, nor flood the class with names', async () => {
  const [rude, restless] = [await join({ name: 'Rude' }), await join()];
  await host.roundTrip({ type: 'rename_person', person: rude.welcome.person, name: 'Ada' });
  await rude.roundTrip({ type: 'name', name: 'Ada', color: rude.welcome.colors[0] });
  assert.equal(rude.last('refused'), undefined);
  await rude.roundTrip({ type: 'name', name: 'Ruder' });
  assert.match(rude.last('refused').text, /host has chosen/);
  await restless.roundTrip(...Array.from({ length: 100 }, (_, i) => ({ type: 'name', name: `Name ${i}` })));
  assert.match(restless.last('refused').text, /Wait a moment/);
  await host.roundTrip({ type: 'register' });
  assert.equal(host.last('register').people[1].name, 'Ada');
});

test('a connection that stops acknowledging is marked poor, unless its page is hidden', async () => {
  const pupil = await join({ acknowledges: false });
  const linkIs = (link) =>
    host.next('people', ({ people }) => people.some((entry) => entry.who === pupil.welcome.who && entry.link === link));
  await linkIs('poor');
  pupil.send({ type: 'away', away: true });
  await linkIs('away');
});

test('names, roles and rules outlive a restart', async () => {
  const names = ['Zoë', 'Мария', '李明', 'محمد', 'अनु', '🎨🦆', '<b>"x"</b>'];
  const pupils = [];
  for (const name of names) pupils.push(await join({ name }));
  const [{ welcome: first }] = pupils;
  await host.roundTrip(
    { type: 'set_role', person: first.person, role: 'viewer' },
    { type: 'rules', locked: true, pen: pupils[1].welcome.person },
    { type: 'register' },
  );
  const [rules, register] = [host.last('rules'), host.last('register').people];
  assert.deepEqual(
    register.slice(0, names.length).map(({ name }) => name),
    [...names].reverse(),
  );

  await server.restart();
  guests = [(host = await WireClient.join(server, { token: host.welcome.token }))];
  for (const { welcome } of pupils) await join({ token: welcome.token });
  await host.roundTrip({ type: 'register' });
  assert.deepEqual([host.last('rules'), host.last('register').people], [rules, register]);
  assert.equal(guests[1].welcome.role, 'viewer');
});

test('a new code keeps those present in, and ends the old invitations', async () => {
  const { code, projector_key: projector } = host.last('rules');
  const [pupil, screen] = [await join(), await join({ projector })];
  await host.roundTrip({ type: 'change_code', keep: [screen.welcome.person] });
  await screen.next('rules', (rules) => rules.code !== code);

  assert.equal((await joinRefusal({}, code)).code, 4004);
  const { id } = host.welcome.room;
  assert.equal((await joinRefusal({}, id)).code, 4003);
  assert.match((await joinRefusal({ projector }, id)).reason, /out of date/);
  pupil.paint(...STROKE);
  await pupil.untilShown();
  for (const { welcome } of [pupil, screen])
    assert.equal((await join({ room: id, token: welcome.token })).welcome.role, welcome.role);
  assert.equal((await join()).welcome.role, 'painter');
});
