// What a change to a scene does to its readings, and what a new scene does to the old one and to the class.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { replay } from '../support/command.js';
import { WireClient } from '../support/wire-client.js';
import { Server } from '../support/server.js';

async function lesson(t) {
  const server = await Server.startForTest(t, ['--threads', '1']);
  const host = await WireClient.join(server, { key: server.hostKey, acknowledges: false });
  const headers = { authorization: `Bearer ${host.welcome.token}` };
  const call = (path, body) => fetch(server.link + path, { method: body ? 'POST' : 'GET', headers, body });
  const text = async (file, sheet = host.sheet.id) => (await call(`sheets/${sheet}/${file}`)).text();
  const names = () => host.last('sheets').sheets.map(({ name }) => name);
  const pick = (name) => host.roundTrip({ type: 'preset', name, sheet: host.sheet.id, keep: true });
  const edit = (...events) => (host.paint(...events), host.roundTrip());
  return { server, host, call, text, names, pick, edit };
}

async function assertReplays(t, host) {
  const { text, state } = await host.log();
  assert.equal((await replay(t, text)).state, state);
}

test("a probe's trace starts again when it is moved, and only then", async (t) => {
  const { host, text, edit } = await lesson(t);
  await host.addSheet({ kind: 'water', width: 32, height: 32 });
  const probe = (id, x) => ({ op: 'probe', id, x, y: 9 });
  await edit({ op: 'drop', x: 9, y: 9 }, probe(1, 5), probe(2, 20));
  await host.next('readings', ({ time }) => time > 0.1);
  await edit({ op: 'set', paused: true }, probe(1, 5));
  const rows = async () =>
    (await text('probes.csv'))
      .trim()
      .split('\r\n')
      .slice(1)
      .map((row) => row.split(','));
  const before = await rows();
  assert.ok(before.length > 5 && before.every(([, first]) => first !== ''));

  await edit(probe(1, 12));
  assert.deepEqual(
    await rows(),
    before.map(([time, , second]) => [time, '', second]),
  );
  await edit({ op: 'set', cell: 0.01 });
  assert.deepEqual(await rows(), [], 'a new scale moves both, in metres');
  await assertReplays(t, host);
});

test('a changed barrier outdates the transmitted share until the next firing', async (t) => {
  const { host, edit } = await lesson(t);
  await host.addSheet({ kind: 'quantum', width: 64, height: 32 });
  const outdated = (ids) => host.next('readings', (readings) => String(readings.outdated) === String(ids));
  const barrier = { op: 'potential', id: 1, x: 40, y: 16, angle: 90 };
  await edit({ op: 'packet', x: 20, y: 16, kx: 0.5 }, barrier, { op: 'section', id: 2, x: 32, y: 16 });
  await host.next('readings', ({ time }) => time > 2);
  await edit({ op: 'section', id: 2, x: 30 }, barrier, { op: 'set', view: 'density' });
  assert.ok(!(await host.log()).events.some(({ op }) => op === 'outdate'));
  for (const change of [
    { ...barrier, level: 0.1 },
    { op: 'remove', id: 1 },
  ]) {
    host.pruneReceived();
    await edit(change);
    await outdated([2]);
    host.pruneReceived();
    await edit({ op: 'fire' });
    const { time } = await outdated([]);
    await host.next('readings', (readings) => readings.time > time);
  }
  await assertReplays(t, host);
});

test('an edited demonstration is kept when another is picked or a scene is opened', async (t) => {
  const { host, call, text, names, pick, edit } = await lesson(t);
  await pick('kelvin-wake');
  await host.next('readings', ({ moving }) => moving?.[0]?.[1] > 41);
  await edit({ op: 'set', paused: true, slow: 8, view: 'amplitude' }, { op: 'drop', x: 9, y: 9 });
  await pick('raindrop-rings');
  assert.deepEqual(names().slice(1), ['Raindrop rings'], 'watching it another way is no edit');

  const marker = [{ op: 'down', tool: 'marker', x: 5, y: 5 }, { op: 'up' }];
  const edits = [[{ op: 'ruler', id: 9 }], [{ op: 'set', rain: 4 }], marker];
  for (const events of edits) {
    await edit(...events);
    const [sheet, scene] = [host.sheet.id, await text('scene.jsonl')];
    await pick('raindrop-rings');
    assert.notEqual(host.sheet.id, sheet);
    assert.equal(await text('scene.jsonl', sheet), scene);
  }
  assert.deepEqual(names().slice(1), [...edits.map(() => 'Raindrop rings (edited)'), 'Raindrop rings']);

  await edit({ op: 'ruler', id: 9, x: 77 });
  const file = (await text('scene.jsonl')).replace('"x":77', '"x":88');
  const open = async () => (await (await call(`scene.jsonl?keep=1&sheet=${host.sheet.id}`, file)).json()).sheet;
  const opened = await open();
  assert.match(await text('scene.jsonl'), /"x":77/);
  assert.match(await text('scene.jsonl', opened), /"x":88/);
  assert.equal(await open(), opened, 'the same file gets no second sheet');
});

test('a demonstration that was stored without real units is never replaced', async (t) => {
  const { host, call, text, names, pick } = await lesson(t);
  await pick('harmonic-trap');
  const sheet = host.sheet.id;
  const stored = (await text('scene.jsonl')).replace(/,"particle":"electron"|,"cell":[^,}]+/g, '');
  assert.notEqual(stored, await text('scene.jsonl'));
  await call(`scene.jsonl?sheet=${sheet}`, stored);
  for (const name of ['tunnelling', 'harmonic-trap']) {
    await host.roundTrip({ type: 'preset', name, sheet, keep: true });
    assert.equal(await text('scene.jsonl', sheet), stored);
  }
  assert.deepEqual(names().slice(1), ['Harmonic trap (edited)', 'Tunnelling', 'Harmonic trap']);
});

test('a class that is together follows to a demonstration of another kind, and no sheets pile up', async (t) => {
  const { server, host, names, pick } = await lesson(t);
  const join = () => WireClient.join(server, { acknowledges: false });
  const pupil = await join();
  for (const name of [
    'double-slit',
    'tunnelling',
    'kelvin-wake',
    'double-slit',
    'harmonic-trap',
    'lens',
    'tunnelling',
  ]) {
    pupil.pruneReceived();
    await pick(name);
    await pupil.next('sheet', ({ id }) => id === host.sheet.id);
  }
  assert.deepEqual(names().slice(1), ['Lens', 'Tunnelling', 'Kelvin wake']);
  assert.equal((await join()).sheet.id, host.sheet.id, 'a latecomer follows');

  const together = host.sheet.id;
  await host.roundTrip({ type: 'open', sheet: 1 });
  await pick('kelvin-wake');
  assert.equal((await join()).sheet.id, together, 'a host who has gone elsewhere prepares in private');
});

test('`revert` returns to the scene as it was opened, with its waves, also after a restart', async (t) => {
  const { server, host, call, edit } = await lesson(t);
  const ask = async (client) => (client.send({ type: 'scene' }), client.next('scene'));
  assert.deepEqual(await ask(host), { type: 'scene' }, 'an ink sheet has none');
  const { id } = await host.addSheet({ kind: 'ripple', width: 32, height: 32 });
  host.paint({ op: 'revert' });
  assert.equal((await host.next('refused')).code, 'no_original_scene');

  const mark = (x) => [{ op: 'down', tool: 'marker', x, y: 3 }, { op: 'up' }];
  const events = [{ op: 'set', paused: true }, { op: 'wall', id: 1, y: 30 }, { op: 'drop', x: 9, y: 9 }, ...mark(3)];
  const lines = [
    { inkpond: 1, kind: 'ripple', width: 32, height: 32 },
    ...events.map((event) => ({ tick: 0, ...event })),
  ];
  await call(`scene.jsonl?sheet=${id}`, lines.map((line) => `${JSON.stringify(line)}\n`).join(''));
  const heights = async () => Buffer.from(await (await server.fetch(path, { secret: server.hostKey })).arrayBuffer());
  const path = `r/${server.code}/sheets/${id}/field.npy`;
  const [opened, waves] = [await ask(host), await heights()];
  await edit(...mark(8), { op: 'wipe', number: opened.marks[0].number });
  assert.deepEqual(
    (await ask(host)).marks.map(({ points }) => points),
    [[8, 3]],
  );
  await edit({ op: 'clear' }, { op: 'set', speed: 0.2, conceal: true }, { op: 'probe', id: 2 });
  assert.notDeepEqual(await heights(), waves);

  await server.restart();
  const again = await WireClient.join(server, { key: server.hostKey, sheet: id, acknowledges: false });
  again.paint({ op: 'revert' });
  await again.next('applied');
  const reverted = await ask(again);
  assert.deepEqual(reverted.settings, { ...opened.settings, conceal: true });
  assert.deepEqual(
    reverted.marks.map(({ points }) => points),
    [[3, 3]],
  );
  assert.deepEqual(await heights(), waves);
  await assertReplays(t, again);
});

test('hidden answers stay hidden in a demonstration that opens on another sheet', async (t) => {
  const { host, pick, edit } = await lesson(t);
  await pick('spreading-packet');
  assert.equal(host.sheet.settings.conceal, false);
  const first = host.sheet.id;
  await edit({ op: 'set', conceal: true });
  await pick('raindrop-rings');
  assert.notEqual(host.sheet.id, first);
  assert.equal(host.sheet.settings.conceal, true);
  await assertReplays(t, host);
});
