// Many rooms: making, listing, opening, leaving memory, damage and deletion.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { copyFile, readdir, readFile, utimes, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { inkpond, replay, scratch } from '../support/command.js';
import { line, WireClient } from '../support/wire-client.js';
import { assertRefused, Server, until } from '../support/server.js';

const NAMES = ['Zoë', 'Мария', '李明', 'محمد', 'अनु', '🎨', '<b>"x"</b>'];

const start = (t, flags = [], env = {}) => Server.startForTest(t, ['--threads', '1', ...flags], env);
const enter = (server, { code, key }) => WireClient.join(server, { room: code, key, acknowledges: false });
const create = (server, name, init) => server.fetch('rooms', { method: 'POST', json: { name }, ...init });
const remove = (server, { id, key }) => server.fetch(`r/${id}/`, { method: 'DELETE', secret: key });
const filesOf = async (server, { id }) => (await readdir(server.data)).filter((name) => name.includes(id));

async function joinRefusal(server, room, hello) {
  const painter = await WireClient.connect(server, { room });
  painter.hello(hello);
  return painter.closed;
}

test('the owner makes, lists and renames rooms, in any script, and a restart keeps them', async (t) => {
  const server = await start(t);
  const { hostLink, ownerLink } = server;
  const made = [];
  for (const name of NAMES) made.push(await server.createRoom(name));
  assert.equal(new Set(made.map(({ code }) => code)).size, NAMES.length);
  for (const { code } of made) assert.match(code, /^A[ACDEFHJKMNPRTUVWXY347]{5}$/);

  const host = await enter(server, made[0]);
  assert.equal(host.welcome.role, 'host');
  assert.equal((await server.rooms())[1].people, 1);
  const rename = { method: 'PUT', secret: made[0].key, json: { name: 'Zoë 2' } };
  assert.equal((await server.fetch(`r/${made[0].id}/name`, rename)).status, 204);
  await host.next('rules', ({ name }) => name === 'Zoë 2');

  await server.restart();
  assert.deepEqual([server.hostLink, server.ownerLink], [hostLink, ownerLink]);
  const listed = new Map((await server.rooms()).map(({ id, name, code, key }) => [id, [name, code, key]]));
  for (const { id, name, code, key } of made) assert.deepEqual(listed.get(id), [name.replace('ë', 'ë 2'), code, key]);
});

test("a room's key and tokens work in that room alone, and only the owner's key lists or makes rooms", async (t) => {
  const server = await start(t);
  const other = await server.createRoom('Other');
  const { token } = (await enter(server, other)).welcome;
  for (const secret of [undefined, token, other.key]) {
    await assertRefused(server.fetch('rooms', { secret }), 403, /owner's key/);
    await assertRefused(create(server, 'Mine', { secret }), 403, /Only the server's owner/);
    await assertRefused(server.fetch(`r/${server.code}/invitation`, { secret }), 403, /token or the host key/);
  }
  await assertRefused(remove(server, { id: other.id, key: token }), 403, /host key/);
  await assertRefused(remove(server, { id: other.id, key: server.hostKey }), 403, /host key/);
  assert.equal((await joinRefusal(server, server.code, { key: other.key })).code, 4003);
  for (const name of ['', 'x'.repeat(41), 'a\nb', 7])
    await assertRefused(create(server, name, { secret: server.ownerKey }), 400, /"name"/);
  assert.equal((await server.rooms()).length, 2);
});

test('under --open anyone makes rooms, within the limits for an address and for the server', async (t) => {
  const server = await start(t, ['--open', '--max-rooms', '33', '--proxy', '127.0.0.1']);
  assert.deepEqual(await (await server.fetch('about')).json(), { open: true });
  for (let i = 0; i < 30; i++) assert.equal((await create(server, `Club ${i}`)).status, 201);
  const refused = await assertRefused(create(server, 'One more'), 429, /Many rooms/);
  assert.ok(Number(refused.headers.get('retry-after')) > 0);

  const elsewhere = { headers: { 'x-forwarded-for': '192.0.2.1' } };
  const room = await (await create(server, 'Elsewhere', elsewhere)).json();
  await server.createRoom('The last');
  await assertRefused(create(server, 'Too many', elsewhere), 507, /which is 33/);
  assert.equal((await remove(server, room)).status, 204);
  assert.equal((await create(server, 'Again', elsewhere)).status, 201);
});

test('deleting a room tells those in it, removes its files, and disturbs no other', async (t) => {
  const server = await start(t);
  const [busy, idle] = [await server.createRoom('Busy'), await server.createRoom('Idle')];
  const [bystander, pupil] = [await enter(server, { code: server.code }), await enter(server, { code: busy.code })];
  pupil.paint(...line([10, 10], [90, 90]).slice(0, 5));
  for (const room of [busy, idle]) {
    assert.notDeepEqual(await filesOf(server, room), []);
    assert.equal((await remove(server, room)).status, 204);
    assert.deepEqual(await filesOf(server, room), []);
    assert.equal((await joinRefusal(server, room.code)).code, 4004);
    await assertRefused(remove(server, room), 404, /no such room/);
  }
  assert.deepEqual(await pupil.closed, { code: 4004, reason: 'the room has been deleted' });
  bystander.send({ type: 'name', name: 'Still here' });
  await bystander.next('people', ({ people }) => people[0].name === 'Still here');
  assert.deepEqual(await server.stop(), { code: 0, signal: null }, server.output);
});

test('a room may be deleted, or the server stopped, while the room opens', async (t) => {
  const server = await start(t);
  for (const [end, code] of [
    [(room) => remove(server, room), 4004],
    [() => server.stop(), 1001],
  ]) {
    const room = await server.createRoom('Brief');
    const visitor = await WireClient.connect(server, { room: room.code });
    visitor.hello();
    await end(room);
    assert.equal((await visitor.closed).code, code);
  }
  assert.deepEqual(await server.stop(), { code: 0, signal: null }, server.output);
  assert.doesNotMatch(server.output, /room\.unreadable/);
});

test('an empty room leaves memory, and those who come meanwhile wait for it and lose nothing', async (t) => {
  const server = await start(t, ['--idle', '1']);
  assert.equal(await server.metric('inkpond_open_rooms'), 0);
  const host = await WireClient.join(server, { key: server.hostKey });
  await host.addSheet();
  host.paint(...line([20, 20], [300, 150]));
  await host.untilShown();
  host.socket.close();
  await until(async () => (await server.metric('inkpond_open_rooms')) === 0);
  assert.deepEqual(await filesOf(server, host.welcome.room), [`${host.welcome.room.id}.room`]);

  const [back, leaver] = [await WireClient.connect(server), await WireClient.connect(server)];
  leaver.hello();
  leaver.socket.close();
  back.hello({ token: host.welcome.token, hand: host.hand, sheet: host.sheet.id });
  back.send({ type: 'events', sheet: host.sheet.id, first: 11, events: line([20, 150], [300, 20]) });
  back.welcome = await back.next('welcome');
  assert.deepEqual([back.welcome.role, back.welcome.applied], ['host', 10]);
  await back.next('update', ({ shown }) => shown === 20);
  assert.equal((await back.log()).events.length, 20);
  await until(async () => (await server.metric('inkpond_people')) === 1);
});

test('200 idle rooms hold no descriptor, and each opens when someone comes', async (t) => {
  const server = await start(t);
  const descriptors = async () => (await readdir(`/proc/${server.pid}/fd`)).length;
  const alone = await descriptors();
  const rooms = [];
  for (let i = 0; i < 200; i++) rooms.push(await server.createRoom(`Room ${i}`));
  await server.restart();
  assert.equal(await descriptors(), alone);
  assert.deepEqual([await server.metric('inkpond_rooms'), await server.metric('inkpond_open_rooms')], [201, 0]);
  assert.equal((await enter(server, rooms[137])).welcome.room.id, rooms[137].id);
  assert.equal(await server.metric('inkpond_open_rooms'), 1);
});

test('damaged rooms are reported and left as they are until deleted, and the others open', async (t) => {
  const server = await start(t);
  const [shallow, deep, intact] = await Promise.all(
    ['Shallow', 'Deep', 'Sound'].map((name) => server.createRoom(name)),
  );
  const path = ({ id }) => join(server.data, `${id}.room`);
  await server.stop();
  await writeFile(path(shallow), 'not a database at all');
  execFileSync('sqlite3', [path(deep), "UPDATE sheet SET header = '{'"]);
  await copyFile(path(intact), join(server.data, 'Copy of intact.room'));
  const before = await readFile(path(deep));
  await server.restart();

  assert.equal((await joinRefusal(server, deep.code)).code, 4012);
  await assertRefused(server.fetch(`r/${deep.id}/all.zip`, { secret: deep.key }), 500, /cannot be read/);
  assert.equal((await enter(server, intact)).welcome.room.id, intact.id);
  const troubled = (await server.rooms()).filter(({ problem }) => problem).map(({ id }) => id);
  assert.deepEqual(troubled.sort(), [shallow.id, deep.id].sort());
  assert.ok(before.equals(await readFile(path(deep))));
  assert.equal((await remove(server, shallow)).status, 204);
  await server.stop();
  for (const { id } of [shallow, deep]) assert.match(server.output, new RegExp(`${id}.room is left as it is`));
  assert.match(server.output, new RegExp(`Copy of intact.room is left as it is: it must be called ${intact.id}.room`));
});

test('a room from elsewhere whose code is taken gets another, for good', async (t) => {
  const server = await start(t);
  const twin = await server.createRoom('Twin');
  await server.stop();
  const { code } = server;
  execFileSync('sqlite3', [join(server.data, `${twin.id}.room`), `UPDATE room SET code = '${code}'`]);
  await server.restart();
  const codes = (await server.rooms()).map((room) => room.code);
  assert.deepEqual([codes[0], codes[1] === code], [code, false]);
  await enter(server, { code: codes[1] });
  await server.restart();
  assert.equal((await server.rooms())[1].code, codes[1]);
});

test('`inkpond links` recovers every host link, with the server running or not', async (t) => {
  const server = await start(t);
  const room = await server.createRoom('李明');
  const expected = [
    server.ownerLink,
    server.hostLink,
    `李明\nHost link: ${server.origin}/r/${room.code}/#host=${room.key}`,
  ];
  for (let round = 0; round < 2; round++) {
    const { stdout } = await inkpond(['links', '--data', server.data]);
    for (const text of expected) assert.ok(stdout.includes(text), stdout);
    await server.stop();
  }
  const moved = await inkpond(['links'], { INKPOND_DATA: server.data, INKPOND_PUBLIC_URL: 'https://school.test/art' });
  assert.ok(moved.stdout.includes(`https://school.test/art/r/${room.code}/#host=${room.key}`));

  const empty = await scratch(t);
  const failed = await inkpond(['links', '--data', empty]);
  assert.deepEqual([failed.status, await readdir(empty)], [1, []]);
  assert.match(failed.stderr, /cannot read the data folder/);
});

test('every option is also a variable, which a flag overrides', async (t) => {
  const variables = { INKPOND_NODE: 'k', INKPOND_OPEN: '1', INKPOND_MAX_ROOMS: '1', INKPOND_LAN: '1' };
  const server = await start(t, ['--max-rooms', '2', '--listen', '127.0.0.1'], variables);
  const { id, code } = await (await create(server, 'On node K')).json();
  assert.deepEqual([server.code[0], code[0], id[0]], ['K', 'K', 'k']);
  assert.match(server.output, /listening on 127\.0\.0\.1,/);
  for (const [variable, value, words] of [
    ['INKPOND_PORT', 'tcp://x', /^inkpond: INKPOND_PORT: --port takes a whole number/],
    ['INKPOND_OPEN', 'please', /^inkpond: INKPOND_OPEN: a switch takes 1 or 0/],
    ['INKPOND_NODE', 'O', /--node takes one of/],
    ['INKPOND_PUBLIC_URL', 'school.test', /--public-url takes a URL/],
    ['INKPOND_TLS_KEY', 'key.pem', /together/],
  ]) {
    const { status, stderr } = await inkpond(['serve'], { [variable]: value });
    assert.equal(status, 2);
    assert.match(stderr, words);
  }
});

test('under --keep-days, and only then, rooms that nobody has used for that long are deleted', async (t) => {
  const server = await start(t);
  const [old, recent] = [await server.createRoom('Old'), await server.createRoom('Recent')];
  await server.stop();
  await writeFile(join(server.data, 'abroken.room'), 'not a database at all');
  for (const [id, days] of [
    [old.id, 31],
    [recent.id, 29],
    ['abroken', 400],
  ]) {
    const then = new Date(Date.now() - days * 86_400_000);
    await utimes(join(server.data, `${id}.room`), then, then);
  }
  const ids = async () => (await server.rooms()).map(({ id }) => id);
  await server.restart();
  const all = await ids();
  assert.equal(all.length, 4);
  await server.restart(['--keep-days', '30']);
  assert.deepEqual(
    await ids(),
    all.filter((id) => id !== old.id),
  );
  assert.deepEqual(await filesOf(server, old), []);
});

test('a disk that is nearly full takes no new room or upload, and the rooms on it go on', async (t) => {
  const server = await start(t, ['--keep-free', '2000000000']);
  await assertRefused(create(server, 'New', { secret: server.ownerKey }), 507, /nearly full/);
  const upload = { method: 'POST', secret: server.hostKey, body: '{}' };
  await assertRefused(server.fetch(`r/${server.code}/logs`, upload), 507, /nearly full/);
  const host = await enter(server, { code: server.code, key: server.hostKey });
  host.paint({ op: 'down', x: 5, y: 5 }, { op: 'up' });
  await until(async () => (await host.log()).events.length === 2);
});

test('a backup of a running server is a data folder, with the same links and the same paint', async (t) => {
  const server = await start(t);
  const host = await WireClient.join(server, { key: server.hostKey });
  await host.addSheet();
  host.paint(...line([20, 20], [300, 150]), { op: 'fix' });
  await host.untilShown();
  const { events } = await host.log();
  const copy = join(await scratch(t), "Monday's backup");
  execFileSync(fileURLToPath(new URL('../../deploy/backup', import.meta.url)), [server.data, copy]);

  const { hostLink } = server;
  const file = join(copy, `${host.welcome.room.id}.room`);
  const bytes = await readFile(file);
  assert.ok((await inkpond(['links', '--data', copy])).stdout.includes(hostLink));
  assert.ok(bytes.equals(await readFile(file)), 'reading its links changes no backup');
  await server.restart(['--data', copy]);
  assert.equal(server.hostLink, hostLink);
  const back = await WireClient.join(server, { token: host.welcome.token, sheet: host.sheet.id });
  const { text, state, events: restored } = await back.log();
  assert.deepEqual([back.welcome.role, restored], ['host', events]);
  assert.equal((await replay(t, text)).state, state);
  await server.stop();
});
