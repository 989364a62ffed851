// Rewinds, removals and uploaded logs.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { replay } from '../support/command.js';
import { line, WireClient, WASH } from '../support/wire-client.js';
import { sendAndAwait, logOf, openLog, jobResult, runJob, smallRoom, timeline, upload } from '../support/history.js';

const PENCIL = { tool: 'pencil' }; // dry, so that the picture holds still
const HEADER = { inkpond: 1, kind: 'ink', width: 128, height: 64 };

async function draw(painter, from, to, tool = PENCIL) {
  painter.paint(...line(from, to, tool));
  await painter.untilShown();
  return painter.serverPixels();
}

async function assertLogReplays(t, painter) {
  const log = await painter.log();
  assert.equal((await replay(t, log.text)).state, log.state);
  return log;
}

test('a host finds a vandal who has left, removes their marks, and can take that back', async (t) => {
  const { server, host, rejoin } = await smallRoom(t);
  const pupil = await WireClient.join(server);
  const vandal = await WireClient.join(server, { name: '<b>"x"</b>' });
  await draw(pupil, [20, 40], [300, 40]);
  await draw(vandal, [100, 10], [100, 190]);
  await draw(pupil, [20, 150], [300, 150]);
  const spoiled = await draw(vandal, [200, 10], [200, 190]);
  vandal.socket.close();
  await host.next('people', ({ people }) => people.length === 3);
  await host.next('people', ({ people }) => people.length === 2);

  const { painters } = await sendAndAwait(host, { type: 'who_painted', x: 203, y: 42, radius: 5 }, 'painters');
  assert.deepEqual(
    painters.map(({ person, present, marks }) => [person, present, marks]),
    [
      [vandal.welcome.person, false, 2],
      [pupil.welcome.person, true, 2],
    ],
  );
  const [{ person, name, first, here }] = painters;
  assert.equal(name, '<b>"x"</b>');
  assert.ok(first < here);
  assert.deepEqual((await sendAndAwait(host, { type: 'who_painted', x: 150, y: 95 }, 'painters')).painters, []);

  const before = await host.log();
  await runJob(host, { type: 'remove_marks', person, since: first });
  await pupil.next('job', ({ state }) => state === 'done');
  const spared = before.text.split('\n').filter((text) => !text.includes(`"who":${vandal.welcome.who},`));
  const after = await assertLogReplays(t, host);
  assert.equal(after.events.length, 20);
  assert.equal((await replay(t, spared.join('\n'))).state.split(' ')[3], after.state.split(' ')[3]);
  const mended = await host.serverPixels();
  assert.ok(!mended.equals(spoiled));

  await server.restart();
  const again = await rejoin();
  assert.ok((await again.serverPixels()).equals(mended));
  const { versions } = await timeline(again);
  assert.deepEqual([versions[0].cause, versions[0].name, versions[1].cause], ['remove_marks', name, 'start']);
  await runJob(again, { type: 'restore' });
  assert.ok((await again.serverPixels()).equals(spoiled));
  assert.equal((await assertLogReplays(t, again)).events.length, 40);
});

test('marks before the chosen moment stay, even of a stroke that was under way', async (t) => {
  const { server, host } = await smallRoom(t);
  const pupil = await WireClient.join(server);
  const stroke = line([20, 40], [300, 40], WASH);
  pupil.paint(...stroke.slice(0, 4));
  await pupil.untilShown();
  const { end } = await timeline(host);
  pupil.paint(...stroke.slice(4));
  await pupil.untilShown();
  await runJob(host, { type: 'remove_marks', person: pupil.welcome.person, since: end });
  const { events } = await assertLogReplays(t, host);
  assert.deepEqual(
    events.map(({ op }) => op),
    ['down', 'move', 'move', 'move', 'up'],
  );
  const { job } = await sendAndAwait(host, { type: 'remove_marks', person: host.welcome.person }, 'job');
  assert.match((await jobResult(host, job)).text, /no marks/);
});

test('a rewind ends the strokes that it cuts, painting goes on from there, and every version is kept', async (t) => {
  const { server, host } = await smallRoom(t);
  const pupil = await WireClient.join(server);
  const stroke = line([20, 40], [300, 40], PENCIL);
  pupil.paint(...stroke.slice(0, 5));
  await pupil.untilShown();
  const { end } = await timeline(host);
  pupil.paint(...stroke.slice(5));
  const whole = await draw(pupil, [20, 150], [300, 150]);
  assert.equal((await sendAndAwait(pupil, { type: 'rewind', tick: 0 }, 'refused')).reason, 'role');

  await runJob(host, { type: 'rewind', tick: end });
  assert.equal((await pupil.next('timeline')).versions[0].cause, 'rewind');
  const other = await draw(pupil, [160, 20], [160, 190]);
  const { events } = await assertLogReplays(t, host);
  assert.deepEqual([events.length, events[5].op, events[5].tick], [16, 'up', end]);

  await runJob(host, { type: 'restore' });
  assert.ok((await host.serverPixels()).equals(whole));
  await runJob(host, { type: 'restore', version: (await timeline(host)).versions[1].version });
  assert.ok((await host.serverPixels()).equals(other));
});

test("a pupil cannot clear, and a host's clear can be rewound after a restart", async (t) => {
  const { server, host, rejoin } = await smallRoom(t);
  const pupil = await WireClient.join(server);
  const picture = await draw(pupil, [20, 40], [300, 140]);
  pupil.paint({ op: 'clear' });
  assert.equal((await pupil.next('refused')).reason, 'role');
  host.paint({ op: 'clear' });
  await host.untilShown();
  await server.restart();

  const again = await rejoin();
  assert.ok(!(await again.serverPixels()).equals(picture));
  await runJob(again, { type: 'rewind', tick: (await again.log()).events.at(-1).tick });
  assert.ok((await again.serverPixels()).equals(picture));
});

test('a sheet continued from a moment outlives its source', async (t) => {
  const { server, host, rejoin } = await smallRoom(t);
  const source = host.sheet.id;
  const early = await draw(host, [20, 40], [300, 40]);
  const { end } = await timeline(host);
  await draw(host, [20, 150], [300, 150]);
  const { sheet } = await runJob(host, { type: 'continue', tick: end, name: '李明' });
  await host.next('sheet', ({ id }) => id === sheet);
  host.send({ type: 'remove_sheet', sheet: source });
  assert.equal((await host.next('sheets', ({ sheets }) => sheets[0].id === sheet)).sheets[0].name, '李明');
  await server.restart();

  const again = await rejoin();
  assert.ok((await again.serverPixels()).equals(early));
  assert.equal((await assertLogReplays(t, again)).events.length, 10);
});

test("removing a person's wall also drops what others did to it", async (t) => {
  const { server, host } = await smallRoom(t);
  await host.addSheet({ kind: 'ripple', width: 64, height: 64 });
  const other = await WireClient.join(server, { key: server.hostKey, sheet: host.sheet.id });
  other.paint({ op: 'wall', id: 1, shape: 'path', x: 30, y: 30 });
  await other.untilShown();
  host.paint({ op: 'trace', id: 1, x: 40, y: 40 }, { op: 'drop', x: 10, y: 10 });
  await host.untilShown();
  assert.equal((await host.log()).events.length, 3);
  await runJob(host, { type: 'remove_marks', person: other.welcome.person });
  assert.deepEqual(
    (await assertLogReplays(t, host)).events.map(({ op }) => op),
    ['drop'],
  );
});

test('uploads', async (t) => {
  const { server, host, sql } = await smallRoom(t);

  await t.test("a room's log comes back as the same state, with no secret in it and nobody to blame", async () => {
    await draw(host, [20, 40], [300, 140], WASH);
    const { text, state } = await host.log();
    for (const secret of [host.welcome.token, host.hand, server.hostKey, server.code, host.welcome.room.id])
      assert.ok(!text.includes(secret));
    assert.equal((await openLog(host, `\ufeff${text.replaceAll('\n', '\r\n')}`)).text, undefined);
    const copy = await assertLogReplays(t, host);
    assert.equal((await replay(t, copy.text, ['--until', state.split(' ')[1]])).state, state);
    assert.deepEqual((await sendAndAwait(host, { type: 'who_painted' }, 'painters')).painters, []);
    assert.deepEqual(
      (await timeline(host)).versions.map(({ cause }) => cause),
      ['upload'],
    );
  });

  await t.test("nobody's undo reaches a stranger who had their number, even after a rewind", async () => {
    const { who } = host.welcome;
    const stroke = line([10, 30], [120, 30], PENCIL).map((event, tick) => ({ tick, who, ...event }));
    await openLog(host, logOf(HEADER, ...stroke, { tick: 200, op: 'end' }));
    const picture = await host.serverPixels();
    for (const tick of [null, 200, 100]) {
      if (tick) await runJob(host, { type: 'rewind', tick });
      host.paint({ op: 'undo' });
      await host.untilShown();
      assert.ok((await host.serverPixels()).equals(picture));
    }
    assert.ok(!(await draw(host, [10, 50], [120, 50])).equals(picture));
    host.paint({ op: 'undo' }, { op: 'undo' });
    await host.untilShown();
    assert.ok((await host.serverPixels()).equals(picture));
    await assertLogReplays(t, host);
  });

  await t.test('a cut-off last line is a warning, and the stroke that it leaves open is ended', async () => {
    const { text } = await openLog(host, `${logOf(HEADER, { tick: 3, op: 'down', x: 9, y: 9 })}{"tick":4,"op":"mo`);
    assert.match(text, /line 3 is cut off/);
    assert.equal((await assertLogReplays(t, host)).events.at(-1).op, 'up');
  });

  await t.test('a fault is named by its line, and leaves nothing behind', async () => {
    const branches = sql('SELECT count(*) FROM branch');
    const ripple = { ...HEADER, kind: 'ripple' };
    for (const [log, cause] of [
      [logOf(HEADER, { tick: 0, op: 'fix' }, { tick: 1, op: 'smudge' }), /^3: .*"smudge"/],
      [logOf({ ...HEADER, inkpond: 2 }), /^1: .*log version 2/],
      [logOf({ ...HEADER, model: 99 }), /^1: .*model 99/],
      [logOf({ ...HEADER, width: 99999 }), /^1: .*width/],
      [logOf(HEADER, { tick: 4e9, op: 'end' }), /^2: .*up to 2147483648 ticks/],
      [logOf(ripple, { tick: 40, op: 'trace', id: 7, x: 1, y: 1 }), /^2: /],
    ]) {
      const { state, text } = await jobResult(host, await upload(host, log));
      assert.equal(state, 'failed');
      assert.match(text, cause);
    }
    await host.log();
    assert.equal(sql('SELECT count(*) FROM branch'), branches);
  });

  await t.test('an endless one shows progress and can be cancelled, and holds up no stop', async () => {
    const endless = logOf({ ...HEADER, kind: 'ripple' }, { tick: 0, op: 'source', id: 1 }, { tick: 2e9, op: 'end' });
    const job = await upload(host, endless);
    for (let told = 0; told < 2; told++) await host.next('job', (heard) => heard.job === job);
    host.send({ type: 'cancel_job', job });
    assert.equal((await jobResult(host, job)).state, 'cancelled');
    await upload(host, endless);
    assert.equal((await server.stop()).code, 0, server.output);
    assert.equal(sql('SELECT count(*) FROM branch WHERE sheet IS NULL'), '0');
  });
});

test('a cancelled removal leaves the sheet as it was, and open to painters', async (t) => {
  const { server, host } = await smallRoom(t);
  const picture = await draw(host, [20, 40], [300, 40]);
  // Two messages in one packet, so that the job cannot finish between them.
  host.tcp.cork();
  host.send({ type: 'remove_marks', sheet: host.sheet.id, person: host.welcome.person });
  host.send({ type: 'cancel_job', job: 1 });
  host.tcp.uncork();
  assert.equal((await jobResult(host, 1)).state, 'cancelled');
  assert.ok((await host.serverPixels()).equals(picture));
  assert.ok(!(await draw(await WireClient.join(server), [20, 90], [300, 90])).equals(picture));
  assert.equal((await timeline(host)).versions.length, 1);
});
