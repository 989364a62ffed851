// Stops, kills, failures to save and damaged files.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFile, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { replay, scratch } from '../support/command.js';
import { line, WASH } from '../support/wire-client.js';
import { logOf, openLog, runJob, Replay, smallRoom as start, timeline } from '../support/history.js';
import { until } from '../support/server.js';

const KILLS = Number(process.env.KILLS ?? 10);
const DAMAGE_KEYFRAME = 'UPDATE chunk SET bytes = substr(bytes, 2) WHERE id = (SELECT max(id) FROM chunk)';

for (const backend of ['cpu', 'gl']) {
  test(`a restart keeps the link, the sheets, the role and the picture (${backend})`, async (t) => {
    const { server, host, rejoin } = await start(t, ['--backend', backend]);
    const link = server.hostLink;
    host.paint(...line([20, 20], [300, 150], WASH), ...line([20, 150], [300, 20]), { op: 'fix' });
    await host.untilShown();
    await until(async () => (await server.metric('inkpond_awake_sheets')) === 0);
    const picture = await host.serverPixels();
    assert.deepEqual(await server.stop(), { code: 0, signal: null }, server.output);
    assert.equal((await host.closed).code, 1001);

    await server.restart();
    const again = await rejoin();
    assert.equal(server.hostLink, link);
    assert.deepEqual([again.welcome.role, again.welcome.applied], ['host', 21]);
    assert.equal((await again.next('sheets')).sheets[0].name, 'Мария');
    await again.untilExact();
    assert.ok(again.pixels().equals(picture));
    const { text, state } = await again.log();
    assert.equal((await replay(t, text)).state, state);
    assert.equal((await stat(join(server.data, 'secret'))).mode & 0o777, 0o600);
  });
}

test('wet paint and an open stroke survive a stop and then a kill', async (t) => {
  const { server, host, rejoin } = await start(t);
  host.paint(...line([20, 20], [300, 150], WASH));
  await host.untilShown();
  await server.restart();

  const second = await rejoin();
  second.paint(...line([20, 150], [300, 20], WASH).slice(0, 5));
  await second.untilShown();
  await second.log(); // comes from the file, so the events are in it
  await server.kill();
  await server.restart();

  const third = await rejoin();
  assert.equal(third.welcome.applied, 15);
  const { text, events, state } = await third.log();
  assert.deepEqual([events.length, events.at(-1).op], [16, 'up']);
  assert.equal((await replay(t, text)).state, state);
});

test(`after each of ${KILLS} kills the server starts, and has lost at most a second of strokes`, async (t) => {
  const { server, host, rejoin, sql } = await start(t);
  let painter = host;
  let owedStrokes = false;
  for (let kill = 0; kill < KILLS; kill++) {
    const sent = [];
    painter.on('received', () => {
      const { shown } = painter.received.at(-1);
      if (shown) sent.push({ shown, at: performance.now() });
    });
    const stroke = () => line([Math.random() * 330, 20], [Math.random() * 330, 60]);
    const hand = setInterval(() => painter.paint(...stroke()), 40);
    await sleep(kill % 2 ? Math.random() * 400 : 1000 + Math.random() * 600);
    if (kill % 4 === 1) {
      server.stop(); // so that this kill may fall within the writing of a keyframe
      await sleep(Math.random() * 30);
    }
    const killedAt = performance.now();
    await server.kill();
    clearInterval(hand);
    await server.restart();

    const owed = sent.findLast(({ at }) => at < killedAt - 1000)?.shown ?? painter.welcome.applied;
    owedStrokes ||= owed > painter.welcome.applied;
    painter = await rejoin();
    assert.ok(painter.welcome.applied >= owed, `kill ${kill}: ${painter.welcome.applied} of ${owed} events`);
  }
  const { text, events, state } = await painter.log();
  assert.ok(owedStrokes, 'no stroke was a second old at any kill');
  assert.equal(events.length, painter.welcome.applied);
  assert.equal((await replay(t, text)).state, state);
  await server.stop();
  assert.equal(sql('PRAGMA integrity_check'), 'ok');
  assert.doesNotMatch(server.output, /damaged|unreadable/);
});

test('while saving fails the host is told and the history can be replayed, and then nothing is lost', async (t) => {
  const { server, host, rejoin } = await start(t);
  const limitFiles = (size) => execFileSync('prlimit', [`--pid=${server.pid}`, `--fsize=${size}:`]);
  host.paint(...line([20, 150], [300, 20]));
  await host.untilShown();
  const saved = (await host.log()).state;
  limitFiles(1);
  host.paint(...line([20, 20], [300, 150]));
  assert.equal((await host.next('storage')).ok, false);
  const player = await Replay.open(host);
  assert.equal(await player.stateAt(Number(saved.split(' ')[1])), saved);
  await player.close();
  limitFiles('unlimited');
  assert.equal((await host.next('storage')).ok, true);
  await server.kill();
  await server.restart();
  assert.equal((await (await rejoin()).log()).events.length, 20);
});

test('a damaged keyframe is rebuilt from the log, and hosts are told', async (t) => {
  const { server, host, rejoin, sql } = await start(t);
  host.paint(...line([20, 20], [300, 150], { tool: 'pencil' }));
  await host.untilShown();
  const picture = await host.serverPixels();
  await server.stop();
  sql(DAMAGE_KEYFRAME);
  await server.restart();
  const again = await rejoin();
  const { code, args, sheet } = await again.next('warning');
  assert.deepEqual([code, args, sheet], ['sheet_rebuilt', { name: 'Мария' }, host.sheet.id]);
  assert.ok((await again.serverPixels()).equals(picture));
  assert.match(server.output, /keyframe\.damaged/);
});

test("an older model's sheet with a damaged keyframe is reported, and never repainted", async (t) => {
  const { server, host, rejoin, sql } = await start(t);
  const damaged = host.sheet.id;
  host.paint(...line([20, 20], [300, 150], { tool: 'pencil' }));
  await host.untilShown();
  await server.stop();
  sql(`UPDATE sheet SET header = json_set(header, '$.model', 0); ${DAMAGE_KEYFRAME}`);
  const stored = () => sql('SELECT hex(bytes) FROM chunk ORDER BY id; SELECT hex(lines) FROM batch');
  const before = stored();
  await server.restart();

  const again = await rejoin();
  assert.equal((await again.next('warning')).code, 'sheet_unloadable');
  await again.next('rights', ({ barrier }) => barrier === 'unloadable');
  again.paint({ op: 'clear' });
  assert.equal((await again.next('refused')).reason, 'barrier');
  const zip = join(await scratch(t), 'all.zip');
  const exported = await server.fetch(`r/${server.code}/all.zip`, { secret: server.hostKey });
  await writeFile(zip, Buffer.from(await exported.arrayBuffer()));
  assert.equal(execFileSync('unzip', ['-p', zip], { encoding: 'utf8' }).match(/"op":"(down|move|up)"/g).length, 10);
  await server.stop();
  assert.equal(stored(), before);
  assert.match(server.output, new RegExp(`sheet ${damaged} is left as it is`));

  await server.restart();
  const later = await rejoin();
  await later.addSheet({ width: 64, height: 64 });
  later.paint(...line([10, 10], [50, 50]));
  await later.untilShown();
  assert.equal((await later.log()).events.length, 10);
});

test('a room whose log is damaged too is reported and left as it is', async (t) => {
  const { server, host, file, sql } = await start(t);
  host.paint(...line([20, 20], [300, 150]));
  await host.untilShown();
  await server.stop();
  sql('DELETE FROM keyframe; UPDATE batch SET lines = substr(lines, 1, 20)');
  const bytes = await readFile(file);
  await server.restart();
  await server.fetch(`r/${host.welcome.room.id}/sheets/2.png`, { secret: host.welcome.token });
  await server.stop();
  assert.match(server.output, /left as it is: sheet 2: the log cannot be read/);
  assert.ok((await readFile(file)).equals(bytes));
});

test("an older model's room keeps its picture and its track, and its log replays with a warning", async (t) => {
  const { server, host, rejoin, sql } = await start(t);
  host.paint(...line([20, 20], [300, 150], { tool: 'pencil' }));
  await host.untilShown();
  const picture = await host.serverPixels();
  assert.equal((await timeline(host)).older_model, false);
  const thumbnail = async () => {
    const response = await server.fetch(`r/${server.code}/sheets/2/track.jpg`, { secret: server.hostKey });
    return Buffer.from(await response.arrayBuffer());
  };
  await server.restart();
  const track = await thumbnail();
  await server.stop();
  // Without its events the log leads to another picture, as it would under other physics.
  sql(`UPDATE sheet SET header = json_set(header, '$.model', 0); DELETE FROM batch`);
  await server.restart();

  const again = await rejoin();
  assert.ok((await again.serverPixels()).equals(picture));
  assert.ok((await thumbnail()).equals(track));
  assert.equal((await timeline(again)).older_model, true);
  const { status, stderr } = await replay(t, (await again.log()).text);
  assert.equal(status, 0);
  assert.match(stderr, /made with ink model 0/);
  assert.match((await runJob(again, { type: 'rewind', tick: 1 })).text, /earlier inkpond/);
  assert.match((await openLog(again, logOf({ inkpond: 1, width: 64, height: 64, model: 0 }))).text, /model 0/);
});

test('a client that is busy when the server stops is told so', async (t) => {
  const { server, host } = await start(t);
  const chatter = setInterval(() => host.send({ type: 'cursor' }), 16);
  t.after(() => clearInterval(chatter));
  await server.stop();
  assert.equal((await host.closed).code, 1001);
});

test('a damaged room file is reported and left as it is', async (t) => {
  const { server } = await start(t);
  const link = server.hostLink;
  const path = join(server.data, 'adamaged.room');
  await writeFile(path, 'not a database at all');
  await server.restart();
  await server.stop();
  assert.match(server.output, /adamaged\.room is left as it is: file is not a database/);
  assert.equal(await readFile(path, 'utf8'), 'not a database at all');
  assert.equal(server.hostLink, link);
});

test('a file with more sheets than a room may be given still plays', async (t) => {
  const { server, host, rejoin, sql } = await start(t);
  await host.addSheet({ width: 64, height: 64 });
  await server.stop();
  sql(`INSERT INTO sheet (name, header, owner, for_group)
       SELECT name, header, 0, 0 FROM sheet, generate_series(1, 300) WHERE id = ${host.sheet.id}`);
  await server.restart();
  const page = await rejoin();
  await page.roundTrip();
  const { sheets } = page.last('sheets');
  assert.equal(sheets.length, 302);
  for (const { id } of sheets) {
    const events = [{ op: 'down', x: 30, y: 30, tool: 'brush' }, { op: 'up' }];
    page.send({ type: 'events', sheet: id, first: page.number + 1, events });
    page.number += events.length;
  }
  await page.untilShown();
  process.kill(server.pid, 'SIGSTOP'); // so that all fall due together
  await sleep(100);
  process.kill(server.pid, 'SIGCONT');
  await page.roundTrip();
  assert.deepEqual(await server.stop(), { code: 0, signal: null }, server.output);
});
