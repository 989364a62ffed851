// Painting goes on while someone's marks are removed, and none of it is lost.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { replay } from '../support/command.js';
import { jobResult, runJob, sendAndAwait, smallRoom, timeline } from '../support/history.js';
import { until } from '../support/server.js';
import { line, WASH, WireClient } from '../support/wire-client.js';

const PENCIL = { tool: 'pencil' };
const SCRIBBLE = Array.from({ length: 10 }, (_, i) => line([10, 20 * i], [320, 200 - 20 * i], WASH)).flat();

/** A sheet that a vandal has scribbled on. */
async function spoiledRoom(t) {
  const room = await smallRoom(t);
  const [vandal, ada] = [await WireClient.join(room.server), await WireClient.join(room.server)];
  vandal.paint(...SCRIBBLE);
  await vandal.untilShown();
  return { ...room, vandal, ada, removal: { type: 'remove_marks', person: vandal.welcome.person } };
}

/** The events of the sheet's log, which must replay to its live state. */
async function checkedEvents(t, client) {
  const { text, events, state } = await client.log();
  assert.equal((await replay(t, text)).state, state);
  return events;
}

const opsBy = (events, { welcome }) => events.filter(({ who }) => who === welcome.who).map(({ op }) => op);
const pointAt = (i) => ({ x: 20 + (i % 290), y: 100 + 60 * Math.sin(i / 9), pressure: 0.7, ms: i });

/** Paints, and notes the ops in `client.sent`. */
function paint(client, ...events) {
  client.paint(...events);
  (client.sent ??= []).push(...events.map(({ op }) => op));
}

/** Starts the job, and calls `step` again and again until it is over. */
async function during(host, message, step) {
  const { job } = await sendAndAwait(host, message, 'job');
  let end;
  const result = jobResult(host, job).then((last) => (end = last));
  for (let i = 1; !end; i++) await Promise.all([step(i, job), sleep(2)]);
  return result;
}

test('strokes and their undo carry on through a removal, and through taking it back', async (t) => {
  const { server, host, vandal, ada, removal } = await spoiledRoom(t);
  const ben = await WireClient.join(server);
  const before = await ada.serverPixels();
  paint(ada, { op: 'down', ...pointAt(0), ...PENCIL });
  await ada.untilShown();
  const end = await during(host, removal, (i) => {
    paint(ada, { op: 'move', ...pointAt(i) });
    if (i % 5 === 1) paint(ben, ...line([i % 300, 20], [i % 300, 60], PENCIL), { op: 'undo' });
  });
  assert.equal(end.state, 'done');
  paint(ada, { op: 'move', ...pointAt(300) }, { op: 'up' });
  await Promise.all([ada.untilShown(), ben.untilShown()]);

  const events = await checkedEvents(t, host);
  assert.deepEqual([opsBy(events, ada), opsBy(events, ben), opsBy(events, vandal)], [ada.sent, ben.sent, []]);
  for (const pupil of [ada, ben])
    assert.deepEqual(
      pupil.received.filter(({ type, barrier }) => type === 'refused' || barrier),
      [],
    );

  await runJob(host, { type: 'take_back' });
  const restored = await checkedEvents(t, host);
  assert.deepEqual([opsBy(restored, ada), opsBy(restored, ben)], [ada.sent, ben.sent]);
  assert.equal(opsBy(restored, vandal).length, SCRIBBLE.length);
  assert.ok(!(await ada.serverPixels()).equals(before));

  await runJob(host, removal);
  const drawn = await ada.serverPixels();
  paint(ada, { op: 'undo' });
  await ada.untilShown();
  const darkest = (pixels) => pixels.reduce((least, level) => Math.min(least, level));
  assert.ok(darkest(drawn) < 190 && darkest(await ada.serverPixels()) > 190);
});

test('going back to the version before a removal ends the strokes that went on in the new one', async (t) => {
  const { host, ada, removal } = await spoiledRoom(t);
  paint(ada, { op: 'down', ...pointAt(0), ...PENCIL }, { op: 'move', ...pointAt(50) });
  await ada.untilShown();
  await runJob(host, removal);
  assert.deepEqual(opsBy((await host.log()).events, ada), ['down', 'move']);
  await runJob(host, { type: 'restore' });
  assert.deepEqual(opsBy(await checkedEvents(t, host), ada), ['down', 'move', 'up']);
});

test('people who come and go during a removal keep their strokes, and each is ended once', async (t) => {
  const { server, host, removal } = await spoiledRoom(t);
  const visitors = [];
  await during(host, removal, async (i) => {
    const again = i % 2 === 0 && { token: visitors.at(-1).welcome.token, hand: visitors.at(-1).hand };
    const visitor = await WireClient.join(server, { ...again, acknowledges: false });
    visitor.paint({ op: 'down', ...pointAt(i), ...PENCIL }, { op: 'move', ...pointAt(i + 9) });
    visitors.push(visitor);
    await visitor.leave();
  });
  const stroke = ['down', 'move', 'up'];
  await until(async () => (await host.log()).events.length >= stroke.length * visitors.length);
  const events = await checkedEvents(t, host);
  for (const visitor of visitors) {
    const visits = visitors.filter(({ hand }) => hand === visitor.hand);
    assert.deepEqual(
      opsBy(events, visitor),
      visits.flatMap(() => stroke),
    );
  }
});

test('the person whose marks are being removed cannot add more, and the sheet takes no second job', async (t) => {
  const { host, removal: byVandal } = await spoiledRoom(t);
  const { id: sheet } = host.sheet;
  host.paint({ op: 'down', ...pointAt(0), ...PENCIL });
  await host.untilShown();
  host.tcp.cork(); // one packet, so that the job cannot finish between the messages
  host.send({ type: 'remove_marks', sheet, person: host.welcome.person });
  host.send({ type: 'rewind', sheet, tick: 0 });
  host.send({ ...byVandal, sheet });
  host.tcp.uncork();
  for (let i = 0; i < 2; i++) assert.match((await host.next('refused')).text, /removing some marks.*Wait/);
  const { text, ops } = await host.next('rights', ({ barrier }) => barrier === 'held');
  assert.deepEqual([text, ops], ['The host is removing some marks from this sheet.', []]);
  assert.equal((await jobResult(host, 1)).state, 'done');
  await host.next('rights', ({ barrier }) => !barrier);
  host.paint({ op: 'move', ...pointAt(50) }, { op: 'up' }, ...line([20, 20], [90, 20], PENCIL));
  await host.untilShown();
  assert.equal(opsBy(await checkedEvents(t, host), host).length, 10);
});

test('a removal that does not finish', async (t) => {
  const { server, host: first, rejoin, sql } = await smallRoom(t);
  await first.addSheet({ kind: 'ripple', width: 64, height: 64 });
  const sheet = first.sheet.id;
  const joinAsHost = () => WireClient.join(server, { sheet, key: server.hostKey }); // who may make waves
  const vandal = await joinAsHost();
  vandal.paint({ op: 'drop', x: 9, y: 9 });
  await vandal.untilShown();
  first.paint({ op: 'source', id: 1, x: 30, y: 30 });
  await first.untilShown();
  const estimate = (host) => sendAndAwait(host, { type: 'estimate_removal' }, 'removal_estimate');
  assert.equal((await estimate(first)).measured, true);
  // With its keyframe moved on by a year, the sheet opens at once but takes for ever to simulate again.
  await server.stop();
  sql('UPDATE keyframe SET tick = tick + 2e9; UPDATE plane SET tick = tick + 2e9');
  await server.restart();

  await t.test('is estimated, after a restart, to take as long as the sheet has run', async () => {
    const { seconds, measured } = await estimate(await rejoin());
    assert.ok(seconds >= 2e9 / 60 && !measured);
  });

  const interruptions = {
    'a cancel': async (host, job) => {
      host.send({ type: 'cancel_job', job });
      assert.equal((await jobResult(host, job)).state, 'cancelled');
    },
    'a crash': () => server.kill().then(() => server.restart()),
    'the closing of the room': () => server.restart(),
  };
  for (const [what, interrupt] of Object.entries(interruptions))
    await t.test(`lets others paint, and keeps their work through ${what}`, async () => {
      const [host, ada] = [await rejoin(), await joinAsHost()];
      const removal = { type: 'remove_marks', person: vandal.welcome.person };
      const { job, paused } = await sendAndAwait(host, removal, 'job');
      await until(() => sql('SELECT count(*) FROM branch WHERE draft') === '1');
      ada.paint({ op: 'drop', x: 20, y: 20 });
      await ada.untilShown();
      await timeline(ada); // which waits until the file has that event
      await interrupt(host, job);

      const back = await WireClient.join(server, { sheet, token: vandal.welcome.token });
      back.paint({ op: 'drop', x: 40, y: 40 });
      await back.untilShown();
      const { events } = await back.log();
      assert.equal(paused, false);
      for (const painter of [ada, vandal, back]) assert.deepEqual(opsBy(events, painter), ['drop']);
      assert.equal(sql('SELECT count(*) FROM branch WHERE draft'), '0');
    });
});
