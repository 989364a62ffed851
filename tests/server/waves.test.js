// Wave sheets: presets, readings, scenes and downloads.
import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { readLanguage } from '../support/languages.js';
import { replay } from '../support/command.js';
import { WireClient } from '../support/wire-client.js';
import { Server } from '../support/server.js';

let server, host, pupil;
before(async () => {
  server = await Server.start(['--threads', '1']);
  host = await WireClient.join(server, { key: server.hostKey });
  pupil = await WireClient.join(server);
});
after(async () => {
  assert.deepEqual(await server.stop(), { code: 0, signal: null }, server.output);
  await server.close();
});

function fetchAs(painter, path, body) {
  const headers = { authorization: `Bearer ${painter.welcome.token}` };
  return fetch(server.link + path, { method: body === undefined ? 'GET' : 'POST', headers, body });
}

const sceneOf = (...events) =>
  [{ inkpond: 1, kind: 'ripple', width: 96, height: 64 }, ...events.map((event) => ({ tick: 0, ...event }))]
    .map((line) => JSON.stringify(line))
    .join('\n');

const SMALL_SCENE = sceneOf(
  { op: 'title', text: 'Zoë’s tank' },
  { op: 'source', id: 1, x: 20, y: 32 },
  { op: 'probe', id: 2, x: 50, y: 32 },
  { op: 'screen', id: 3, x: 80, y: 32, angle: 90, length: 60 },
  { op: 'down', x: 5, y: 5, tool: 'marker' },
  { op: 'up', x: 30, y: 9 },
);

async function openScene(text) {
  const { sheet } = await (await fetchAs(host, 'scene.jsonl', text)).json();
  for (const painter of [host, pupil]) {
    painter.send({ type: 'open', sheet });
    await painter.next('sheet', ({ id }) => id === sheet);
  }
  return sheet;
}

test('the gallery lists presets with thumbnails, and one replaces another on a sheet of its kind', async () => {
  const presets = await (await fetchAs(pupil, 'presets.json')).json();
  assert.ok(presets.length >= 20);
  assert.deepEqual(
    [...new Set(presets.map(({ topic }) => topic))],
    Object.keys(readLanguage('en').waves.scenes.topics),
  );
  const [rain, wake] = presets.filter(({ kind }) => kind === 'water');
  assert.equal((await fetch(`${server.origin}/static/${rain.thumbnail}`)).headers.get('content-type'), 'image/jpeg');

  host.send({ type: 'preset', name: rain.name, sheet: host.sheet.id });
  const { id, settings } = await host.next('sheet');
  assert.equal(settings.hint, rain.hint);
  host.send({ type: 'preset', name: wake.name, sheet: id });
  const status = await host.next('status', (message) => message.settings.title === wake.title);
  assert.deepEqual([status.sheet, status.settings.rain], [id, 0]);
  await host.next('sheets', ({ sheets }) => sheets.find((sheet) => sheet.id === id)?.name === wake.title);

  host.send({ type: 'preset', name: 'nothing' });
  assert.equal((await host.next('refused')).reason, 'missing');
  pupil.send({ type: 'preset', name: rain.name });
  assert.equal((await pupil.next('refused')).reason, 'role');
});

test('a latecomer is told all the readings, and then only what is new', async () => {
  const sheet = await openScene(SMALL_SCENE);
  await host.next('readings', (readings) => readings.sheet === sheet && readings.time > 100);
  pupil.send({ type: 'readings' });
  const whole = await pupil.next('readings', (readings) => readings.whole);
  assert.deepEqual(whole.marks.strokes[0].points, [5, 5, 30, 9]);
  assert.equal(whole.screen.values.length, 256);
  const next = await pupil.next('readings', ({ number, traces }) => traces && number > whole.number);
  assert.equal(next.marks, undefined);
  assert.ok(next.traces[0].from > whole.traces[0].to);
});

test('measurements and the scene download, and the log of it all replays to the live state', async (t) => {
  const sheet = await openScene(SMALL_SCENE);
  await host.next('readings', (readings) => readings.sheet === sheet && readings.time > 100);
  const text = async (file) => (await fetchAs(pupil, `sheets/${sheet}/${file}`)).text();
  assert.match(await text('probes.csv'), /^time \(steps\),height at x=50 y=32\r\n\d+,/);
  assert.equal((await text('screen.csv')).trim().split('\r\n').length, 257);
  assert.match(await text('scene.jsonl'), /"op":"title","text":"Zoë’s tank"/);
  assert.match(await text('field.npy?name=depth'), /no field "depth", only: height/);

  const npy = Buffer.from(await (await fetchAs(pupil, `sheets/${sheet}/field.npy?name=medium`)).arrayBuffer());
  assert.match(npy.toString('latin1', 0, 128), /NUMPY.*'shape': \(64, 96\)/s);
  assert.deepEqual([npy.length, npy.readFloatLE(128)], [128 + 4 * 64 * 96, 1]);
  assert.equal((await fetchAs(pupil, 'sheets/1/probes.csv')).status, 404);

  const { text: log, state } = await host.log();
  assert.equal((await replay(t, log)).state, state);
});

test('a bad scene changes nothing, and only a host loads one', async () => {
  const sheet = await openScene(SMALL_SCENE);
  const response = await fetchAs(host, `scene.jsonl?sheet=${sheet}`, sceneOf({ op: 'calm' }, { op: 'remove', id: 9 }));
  assert.deepEqual(
    [response.status, (await response.text()).trim()],
    [400, 'line 3: there is no object with the id 9'],
  );
  assert.match(await (await fetchAs(host, `sheets/${sheet}/scene.jsonl`)).text(), /"op":"source"/);
  assert.equal((await fetchAs(pupil, 'scene.jsonl', SMALL_SCENE)).status, 403);
});

test('a pupil makes only gentle drops, and not too many, until the host shares the controls', async () => {
  await openScene(sceneOf());
  const wall = { op: 'wall', id: 1 };
  const marker = { op: 'down', x: 9, y: 9, tool: 'marker' };
  const tap = [{ op: 'down', x: 9, y: 9, gentle: false }, { op: 'up' }];
  for (const event of [wall, marker, { op: 'drop', x: 9, y: 9, amplitude: 100 }]) {
    pupil.paint(event);
    await pupil.next('refused', (refusal) => refusal.event === pupil.number);
  }
  pupil.paint(...Array(100).fill(tap).flat());
  await pupil.next('refused', ({ text }) => /lot of drops/.test(text));
  await pupil.untilShown();
  const downs = (await host.log()).events.filter(({ op }) => op === 'down');
  assert.ok(downs.length > 0 && downs.length < 100 && downs.every(({ gentle, tool }) => gentle && !tool));

  host.send({ type: 'rules', shared_controls: true });
  await pupil.next('rights', ({ ops }) => ops.includes('wall'));
  pupil.paint(wall, marker, { op: 'up' });
  await pupil.untilShown();
  const ops = (await host.log()).events.slice(-3).map(({ op, tool }) => tool ?? op);
  assert.deepEqual(ops, ['wall', 'marker', 'up']);
});

test('a pupil who shares the controls can neither conceal nor reveal', async () => {
  await openScene(sceneOf({ op: 'set', conceal: true, speed: 0.2 }));
  await host.roundTrip({ type: 'rules', shared_controls: true });
  pupil.paint({ op: 'set', conceal: false });
  assert.equal((await pupil.next('refused', ({ event }) => event === pupil.number)).reason, 'role');
  pupil.paint({ op: 'reset' }, { op: 'set', steps: 7 });
  const { settings } = await pupil.next('status', (status) => status.settings.steps === 7);
  assert.deepEqual([settings.conceal, settings.speed], [true, 0.5]);
  host.paint({ op: 'set', conceal: false, steps: 6 });
  assert.equal((await pupil.next('status', (status) => status.settings.steps === 6)).settings.conceal, false);
});

test('a new tank is water if real units are asked for, and its tables come in the format asked for', async () => {
  const tank = { type: 'add_sheet', kind: 'ripple', width: 64, height: 32 };
  await host.roundTrip(tank);
  assert.equal(host.sheet.settings.waves, 'abstract');
  await host.roundTrip({ ...tank, real_units: true });
  assert.equal(host.sheet.settings.waves, 'water');
  host.paint({ op: 'screen', id: 1, x: 32, y: 16, length: 64 });
  await host.untilShown();

  const table = (query) => fetchAs(host, `sheets/${host.sheet.id}/screen.csv?${query}`);
  const firstRow = async (query) => (await (await table(query)).text()).split('\r\n')[1];
  assert.equal(await firstRow(''), '-31.875,0.125,16,0');
  assert.equal(await firstRow('units=shown&decimal=comma'), '-6,375;0,025;3,2;0');
  assert.equal(await firstRow('units=si&separator=tab'), '-0.06375\t0.00025\t0.032\t0');
  for (const [query, cause] of [
    ['units=feet', /"units" must be one of: native, si, shown/],
    ['decimal=comma&separator=comma', /another separator/],
  ]) {
    const response = await table(query);
    assert.equal(response.status, 400);
    assert.match(await response.text(), cause);
  }
});
