// The memory budget of docs/server.md.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { logOf, runJob, sendAndAwait, smallRoom } from '../support/history.js';
import { assertRefused, until } from '../support/server.js';
import { line, WireClient } from '../support/wire-client.js';

const A4 = { width: 1654, height: 2339 };
const SMALL = { width: 1280, height: 720 };
const STROKE = line([5, 5], [25, 25], { tool: 'pencil' });
const ENV = { ASAN_OPTIONS: `${process.env.ASAN_OPTIONS ?? ''}:quarantine_size_mb=16` };
const RESIDENT = { skip: Boolean(process.env.SHADOW_BYTES) && "ThreadSanitizer's own memory would fill the budget" };

const start = (t, megabytes) => smallRoom(t, ['--memory', String(megabytes)], ENV);
const joinPupils = (server, count) =>
  Promise.all(Array.from({ length: count }, () => WireClient.join(server, { acknowledges: false })));
const refusalOf = (client, message) => sendAndAwait(client, message, 'refused');

async function refusalOfRoom(server, room) {
  const client = await WireClient.connect(server, { room });
  client.hello();
  return client.closed;
}

async function assertPaints(client) {
  client.paint(...STROKE);
  await client.untilShown();
}

async function otherRoom(server) {
  const { code, key } = await server.createRoom('Next door');
  return { code, join: () => WireClient.join(server, { room: code, key }) };
}

test(
  'a hand-out is judged by what it needs once painted, and an ordinary one fits a 4 GB laptop',
  RESIDENT,
  async (t) => {
    const { server, host } = await start(t, 3000);
    assert.equal(await server.metric('inkpond_memory_budget_bytes'), 3e9);
    const pupils = await joinPupils(server, 30);
    const { code, args } = await refusalOf(host, { type: 'each', fresh: true, ...A4 });
    assert.deepEqual({ code, args }, { code: 'no_memory_for_sheets', args: { count: 30, ...A4, max: 12 } });
    assert.equal(host.last('sheets').sheets.length, 1);

    host.send({ type: 'each', fresh: true, ...SMALL });
    await Promise.all(pupils.map((pupil) => pupil.next('sheet', ({ width }) => width === SMALL.width)));
    assert.equal((await refusalOf(host, { type: 'add_sheet', width: 4096, height: 4096 })).code, 'no_memory_for_sheet');
    assert.equal(await server.metric('inkpond_memory_refusals_total'), 2);
  },
);

test('under 1 GB, what needs more is refused until memory is free, and painting goes on', RESIDENT, async (t) => {
  const { server, host } = await start(t, 1000);
  const small = host.sheet.id;
  const neighbour = await otherRoom(server);
  await host.addSheet(A4);
  await assertPaints(host);
  const replay = await sendAndAwait(host, { type: 'replay', tick: 0 }, 'replay');
  const painter = await WireClient.join(server, { sheet: replay.source });

  for (const message of [{ type: 'replay' }, { type: 'rewind', tick: 0 }, { type: 'continue', tick: 0 }]) {
    assert.equal((await refusalOf(host, { ...message, sheet: replay.source })).code, 'no_memory', message.type);
  }
  assert.equal((await refusalOf(host, { type: 'duplicate_sheet', sheet: replay.source })).code, 'no_memory_for_sheet');
  const post = (path, body) =>
    server.fetch(`r/${server.code}/${path}`, { method: 'POST', secret: server.hostKey, body });
  await assertRefused(post('logs', logOf({ inkpond: 1, kind: 'ink', ...A4 })), 503, /not have enough memory/);
  const { timelapse } = await (await post(`sheets/${small}/timelapses`)).json();
  const video = server.fetch(`r/${server.code}/timelapses/${timelapse}.mp4`, { secret: server.hostKey });
  await assertRefused(video, 503, /not have enough memory/);
  const { code, reason } = await refusalOfRoom(server, neighbour.code);
  assert.match(`${code} ${reason}`, /^4008 the server does not have enough memory/);
  await assertPaints(painter);
  assert.ok((await painter.download('png')).ok);

  await host.roundTrip({ type: 'open', sheet: small }, { type: 'remove_sheet', sheet: replay.source });
  await until(() =>
    server
      .fetch(`r/${neighbour.code}/sheets/1.jsonl`, { secret: server.ownerKey })
      .then(({ status }) => status !== 503),
  );
  await assertPaints(await neighbour.join());
  await assertPaints(host);
  await runJob(host, { type: 'rewind', tick: 0 });
  assert.doesNotMatch(server.output, /room\.unreadable|backend\.failed/);
});

test(
  'a room that does not fit is not called damaged, and opens unchanged with a larger budget',
  RESIDENT,
  async (t) => {
    const { server, host, rejoin } = await start(t, 1000);
    await host.addSheet({ width: 640, height: 480 });
    host.send({ type: 'gather', sheet: host.sheet.id }); // A room cannot open without the class's sheet.
    await assertPaints(host);
    const { events } = await host.log();
    await server.restart(['--memory', '90']);
    assert.equal((await refusalOfRoom(server)).code, 4008);
    await assertRefused(host.download('png'), 503, /not have enough memory to open this room/);
    assert.ok(!(await server.rooms())[0].problem);
    assert.doesNotMatch(server.output, /room\.unreadable/);
    await server.restart(['--memory', '1000']);
    assert.deepEqual((await (await rejoin()).log()).events, events);
  },
);

test('a refusal unloads the rooms that are empty', async (t) => {
  const { server, host } = await start(t, 2000);
  await (await (await otherRoom(server)).join()).leave();
  assert.equal(await server.metric('inkpond_open_rooms'), 2);
  await until(async () => {
    await refusalOf(host, { type: 'add_sheet', width: 4096, height: 4096 });
    return (await server.metric('inkpond_open_rooms')) === 1;
  });
});

test('with 1 GB of addresses, sheets are refused before an allocation fails', async (t) => {
  const { server, host } = await start(t, 100_000);
  const [, kilobytes] = /^VmSize:\s*(\d+)/m.exec(readFileSync(`/proc/${server.pid}/status`, 'utf8'));
  // The limit is put on top of what it has already, which under a sanitizer is terabytes.
  execFileSync('prlimit', [`--pid=${server.pid}`, `--as=${kilobytes * 1024 + 1e9}`]);
  await host.roundTrip(...Array(8).fill({ type: 'add_sheet', ...A4 }));
  assert.equal(host.last('refused').code, 'no_memory_for_sheet');
  assert.ok(host.last('sheets').sheets.length > 1);
  await assertPaints(host);
  assert.deepEqual(await server.stop(), { code: 0, signal: null }, server.output);
  assert.doesNotMatch(server.output, /backend\.failed/);
});
