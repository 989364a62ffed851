// Every secret can be withdrawn, and withdrawing it ends what it granted.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { test } from 'node:test';
import { gunzipSync } from 'node:zlib';
import { SECRET } from '../compat/fixtures.js';
import { WireClient } from '../support/wire-client.js';
import { assertRefused, BINARY, Server } from '../support/server.js';

const fixture = (name) => readFile(new URL(`../compat/${name}`, import.meta.url));
const start = (t) => Server.startForTest(t, ['--threads', '1']);
const enter = (server, hello) => WireClient.join(server, { acknowledges: false, ...hello });

async function refusal(server, room, hello) {
  const visitor = await WireClient.connect(server, { room });
  visitor.hello(hello);
  return (await visitor.closed).code;
}

test('a new host link ends the old one and the other hosts, in that room alone', async (t) => {
  const server = await start(t);
  const other = await server.createRoom('Other');
  const [teacher, intruder] = [
    await enter(server, { key: server.hostKey }),
    await enter(server, { key: server.hostKey }),
  ];
  const helper = await enter(server);
  const { id } = teacher.welcome.room;
  const { projector_key: projector } = teacher.last('rules');
  const replace = (secret) => server.fetch(`r/${id}/host-key`, { method: 'POST', secret });
  await assertRefused(replace(helper.welcome.token), 403, /host/);
  await teacher.roundTrip({ type: 'set_role', person: helper.welcome.person, role: 'host' });
  await assertRefused(replace(helper.welcome.token), 403, /co-host/);

  const old = server.hostKey;
  const { key } = await (await replace(teacher.welcome.token)).json();
  assert.equal((await intruder.closed).code, 4003);
  assert.equal(intruder.last('rules').projector_key, projector);
  await helper.next('rights', ({ role }) => role === 'host');
  await helper.next('rights', ({ role }) => role === 'painter');

  for (let run = 0; run < 2; run++) {
    for (const hello of [{ key: old }, { token: intruder.welcome.token }, { projector }])
      assert.equal(await refusal(server, id, hello), 4003);
    for (const secret of [old, intruder.welcome.token]) {
      await assertRefused(server.fetch(`r/${id}/all.zip`, { secret }), 403, /Authorization/);
      await assertRefused(server.fetch(`r/${id}/`, { method: 'DELETE', secret }), 403, /host key/);
    }
    for (const hello of [{ key }, { token: teacher.welcome.token }, { room: other.id, key: other.key }])
      assert.equal((await enter(server, hello)).welcome.role, 'host');
    assert.equal((await server.rooms())[0].key, key);
    if (run === 0) await server.restart();
  }
  assert.equal(server.hostKey, key);
  assert.match(String(execFileSync(BINARY, ['links', '--data', server.data])), new RegExp(`#host=${key}`));
});

test('removing the secret ends the hosts and projectors that it let in, and keeps the pupils', async (t) => {
  const server = await start(t);
  const host = await enter(server, { key: server.hostKey });
  const [screen, pupil] = [await enter(server, { projector: host.last('rules').projector_key }), await enter(server)];
  await server.stop();
  await rm(join(server.data, 'secret'));
  await server.restart();
  for (const { welcome } of [host, screen])
    assert.equal(await refusal(server, welcome.room.id, { token: welcome.token }), 4003);
  assert.equal((await enter(server, { token: host.welcome.token })).welcome.role, 'painter');
  assert.equal((await enter(server, { token: pupil.welcome.token })).welcome.person, pupil.welcome.person);
});

for (const keepsSecret of [true, false]) {
  test(`a room file of version 1 is upgraded, and its host ${keepsSecret ? 'stays' : 'goes with the secret'}`, async (t) => {
    const { id, hellos } = JSON.parse(await fixture('expected.json'));
    const server = await start(t);
    const [path, secret] = [`${id}.room`, 'secret'].map((name) => join(server.data, name));
    await server.stop();
    await writeFile(path, gunzipSync(await fixture('room.gz')));
    await (keepsSecret ? writeFile(secret, SECRET) : rm(secret));
    for (let run = 0; run < 2; run++) {
      await server.restart();
      const { token } = hellos.host;
      if (keepsSecret) assert.equal((await enter(server, { room: id, token })).welcome.role, 'host');
      else assert.equal(await refusal(server, id, { token }), 4003);
      assert.equal((await enter(server, { ...hellos.pupil, room: id })).welcome.person, 2);
    }
    await server.stop();
    assert.equal(String(execFileSync('sqlite3', [path, 'PRAGMA user_version'])), '4\n');
  });
}

test('projectors are listed and removable, and only those that are kept learn a new code', async (t) => {
  const server = await start(t);
  const host = await enter(server, { key: server.hostKey });
  const { projector_key: projector, code } = host.last('rules');
  const { id } = host.welcome.room;
  const screens = [];
  for (let count = 0; count < 4; count++) screens.push(await enter(server, { projector }));
  const [wall, removed, leaked, asleep] = screens;
  await asleep.leave();
  await host.next('people', ({ people }) => people.length === 4 && people.at(-1).name === 'Projector 3');
  await host.roundTrip({ type: 'remove_person', person: removed.welcome.person }, { type: 'register' });
  assert.equal((await removed.closed).code, 4010);
  assert.equal(await refusal(server, id, { projector }), 4003);
  assert.deepEqual(
    host.last('register').projectors.map(({ name }) => name),
    ['Projector', 'Projector 3', 'Projector 4'],
  );

  await host.roundTrip({ type: 'change_code', keep: [wall.welcome.person] });
  await wall.next('rules', (rules) => rules.code !== code);
  assert.deepEqual([(await leaked.closed).code, leaked.last('rules').code], [4010, code]);
  for (const { welcome } of [removed, leaked, asleep]) {
    assert.equal(await refusal(server, id, { token: welcome.token }), 4003);
    await assertRefused(server.fetch(`r/${id}/invitation`, { secret: welcome.token }), 403, /Authorization/);
  }
});

test('signing out ends a host’s token, and makes a co-host a painter again', async (t) => {
  const server = await start(t);
  const [host, helper] = [await enter(server, { key: server.hostKey }), await enter(server)];
  await host.roundTrip({ type: 'set_role', person: helper.welcome.person, role: 'host' });
  await helper.next('rights', ({ role }) => role === 'host');
  await helper.roundTrip({ type: 'sign_out' });
  await helper.next('rights', ({ role }) => role === 'painter');
  host.send({ type: 'sign_out' });
  await host.closed;
  assert.equal(await refusal(server, host.welcome.room.id, { token: host.welcome.token }), 4003);
});
