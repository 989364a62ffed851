// Whose marks show, what a removal spares, and what taking a change back keeps.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { replay } from '../support/command.js';
import { line, WireClient } from '../support/wire-client.js';
import { sendAndAwait, logOf, openLog, jobResult, runJob, smallRoom, timeline } from '../support/history.js';
import { until } from '../support/server.js';

const [UNDO, REDO, CLEAR, UNCLEAR] = ['undo', 'redo', 'clear', 'unclear'].map((op) => ({ op }));

/** An upright line that is dry at once. */
const bar = (x) => line([x, 20], [x, 180], { tool: 'liner', size: 1 });

async function send(painter, ...events) {
  painter.paint(...events.flat());
  await painter.untilShown();
}

/** Which of the bars at 50, 100 and so on show. The sheet's log must lead to the same state. */
async function bars(t, painter) {
  const log = await painter.log();
  assert.equal((await replay(t, log.text)).state, log.state);
  const pixels = await painter.serverPixels();
  return [50, 100, 150, 200, 250, 300].filter((x) => pixels[4 * (100 * painter.sheet.width + x)] < 128);
}

const removeMarks = (host, { welcome }, since) => runJob(host, { type: 'remove_marks', person: welcome.person, since });

async function classOf(t, ...names) {
  const room = await smallRoom(t);
  const pupils = [];
  for (const name of names) pupils.push(await WireClient.join(room.server, { name }));
  return { ...room, pupils };
}

test('taking back a removal keeps what has been painted since, and its undo', async (t) => {
  const {
    host,
    pupils: [ada, ben],
  } = await classOf(t, 'Ada', 'Ben');
  await send(ben, bar(50));
  await send(ada, bar(100), bar(150));
  await removeMarks(host, ben);
  const done = ({ state }) => state === 'done';
  assert.deepEqual([(await ben.next('job', done)).yours, (await ada.next('job', done)).yours], [true, undefined]);
  await send(ada, UNDO, bar(200), bar(250), UNDO);
  await send(ben, UNDO, bar(300)); // with nothing to undo just now
  assert.deepEqual(await bars(t, host), [100, 200, 300]);

  await runJob(host, { type: 'take_back' });
  assert.equal((await ada.next('job', done)).what, 'take_back');
  assert.deepEqual(await bars(t, host), [50, 100, 200, 300]);
  await send(ada, REDO);
  assert.deepEqual(await bars(t, host), [50, 100, 200, 250, 300]);

  const { job } = await sendAndAwait(host, { type: 'take_back' }, 'job');
  assert.match((await jobResult(host, job)).text, /neither a rewind nor a removal/);
});

test('taking back a rewind keeps what has been painted since, even after a restart', async (t) => {
  const {
    server,
    host,
    rejoin,
    pupils: [ada],
  } = await classOf(t, 'Ada');
  await send(ada, bar(50));
  const { end } = await timeline(host);
  await send(ada, bar(100));
  await runJob(host, { type: 'rewind', tick: end });
  await send(ada, UNDO, bar(150)); // in the former version, that undo would take the second bar
  assert.deepEqual(await bars(t, host), [150]);
  await server.restart();

  const again = await rejoin();
  await runJob(again, { type: 'take_back' });
  assert.deepEqual(await bars(t, again), [50, 100, 150]);
  await server.restart();
  assert.deepEqual(await bars(t, await rejoin()), [50, 100, 150]);
});

test("removing the host's marks spares their clear, fix and setting", async (t) => {
  const {
    host,
    pupils: [ada],
  } = await classOf(t, 'Ada');
  await send(ada, bar(50));
  await send(host, bar(100), CLEAR, { op: 'set', flow: 0.9 }, bar(150), { op: 'fix' }, bar(200), UNDO);
  await removeMarks(host, host);
  assert.deepEqual(await bars(t, host), []);
  const ops = (await host.log()).events.filter(({ who }) => who === host.welcome.who).map(({ op }) => op);
  assert.deepEqual(ops, ['clear', 'set', 'fix']);
});

test('a removal brings back nothing that was cleared or undone', async (t) => {
  const {
    host,
    pupils: [ada, ben],
  } = await classOf(t, 'Ada', 'Ben');
  await send(ada, bar(50));
  await send(host, CLEAR);
  await send(ben, bar(100));
  await send(host, CLEAR, UNCLEAR); // without Ben's bar, this would take back the first clear
  await removeMarks(host, ben);
  assert.deepEqual(await bars(t, host), []);

  await send(ada, bar(150), bar(200));
  const { end } = await timeline(host);
  await send(ada, UNDO, bar(250), bar(300), UNDO);
  await removeMarks(host, ada, end);
  assert.deepEqual(await bars(t, host), [150]);

  await send(host, CLEAR, bar(100), UNDO, UNDO); // the second takes back the clear
  await removeMarks(host, host);
  assert.deepEqual(await bars(t, host), [150]);
});

test("on a wave sheet, a removal takes a person's objects and spares their settings", async (t) => {
  const { host } = await smallRoom(t);
  await host.addSheet({ kind: 'ripple', width: 64, height: 64 });
  const wall = (id) => ({ op: 'wall', id, x: 30, y: 30 });
  await send(host, wall(1), { op: 'clear' }, { op: 'set', paused: true }, wall(2), wall(3), { op: 'remove', id: 3 });
  assert.equal((await sendAndAwait(host, { type: 'who_painted' }, 'painters')).painters[0].showing, 2);
  await removeMarks(host, host);
  assert.deepEqual(
    (await host.log()).events.map(({ op }) => op),
    ['clear', 'set'],
  );
});

test('who painted here names only those whose marks show', async (t) => {
  const {
    host,
    pupils: [ada, ben],
  } = await classOf(t, 'Ada', 'Ben');
  const named = async (spot) =>
    (await sendAndAwait(host, { type: 'who_painted', ...spot }, 'painters')).painters.map(
      ({ name, showing }) => `${name} ${showing}`,
    );
  const here = () => named({ x: 50, y: 100 });
  await send(ada, bar(50));
  await send(ben, bar(50), UNDO, { op: 'fix' }, { op: 'set', flow: 0.2 }, bar(50).slice(0, -1), { op: 'cancel' });
  assert.deepEqual([await here(), await named()], [['Ada 1'], ['Ada 1']]);
  await send(ben, REDO);
  assert.deepEqual(await here(), ['Ben 1', 'Ada 1']);
  await send(ben, bar(-500), UNDO); // a stroke beside the sheet is passed over
  assert.deepEqual(await here(), ['Ada 1']);

  await send(ada, UNDO, REDO);
  assert.equal((await sendAndAwait(host, { type: 'who_painted' }, 'painters')).painters[0].marks, 1);

  await send(host, CLEAR, CLEAR);
  await send(ada, UNDO); // out of reach
  assert.deepEqual(await named(), []);
  await send(host, UNDO);
  assert.deepEqual(await here(), ['Ada 1']);

  await send(ben, bar(100), ...Array(20).fill(bar(150)));
  await send(ben, Array(21).fill(UNDO));
  assert.deepEqual(await bars(t, host), [50, 100]);
  assert.deepEqual(await named(), ['Ben 1', 'Ada 1']);
});

test('pupils are told whether one person alone has painted, through clears, removals and restarts', async (t) => {
  const {
    server,
    host,
    pupils: [ada, ben],
  } = await classOf(t, 'Ada', 'Ben');
  const told = (page, painter) =>
    until(() => page.received.findLast(({ type }) => type === 'status' || type === 'sheet').painter === painter);
  assert.equal(ada.sheet.painter, 0);
  await send(ada, bar(50));
  await told(ben, ada.welcome.person);
  await send(ben, bar(100));
  await told(ada, undefined);
  await send(host, CLEAR);
  await told(ada, 0);
  await send(host, UNDO);
  await told(ada, undefined);
  await removeMarks(host, ada);
  await told(ada, ben.welcome.person);

  await server.restart();
  const late = await WireClient.join(server);
  await told(late, ben.welcome.person);
  await send(late, { op: 'fix' }); // the wire takes it all the same
  assert.equal((await late.log()).events.at(-1).op, 'fix');

  const teacher = await WireClient.join(server, { key: server.hostKey });
  const stranger = bar(50).map((event) => ({ tick: 0, who: late.welcome.who, ...event }));
  const { sheet } = await openLog(teacher, logOf({ inkpond: 1, width: 128, height: 64 }, ...stranger));
  await sendAndAwait(late, { type: 'open', sheet }, 'sheet');
  await sendAndAwait(teacher, { type: 'who_painted' }, 'painters');
  await send(late, bar(100));
  await send(teacher, { op: 'set', flow: 0.1 });
  assert.equal((await late.next('status', ({ settings }) => settings.flow === 0.1)).painter, undefined);
});

test('a sheet keeps the newest model when the marks of whoever first painted with it are removed', async (t) => {
  const { server, host } = await smallRoom(t);
  const [header] = (await host.log()).text.split('\n');
  const older = bar(50).map((event) => ({ tick: 0, who: 1, ...event }));
  await openLog(host, logOf({ ...JSON.parse(header), model: 1 }, ...older, { tick: 10, op: 'end' }));
  assert.equal(host.sheet.settings.model, 1);
  const ada = await WireClient.join(server, { sheet: host.sheet.id });
  await send(ada, bar(100));
  await send(host, bar(150));
  const { painters } = await sendAndAwait(host, { type: 'who_painted' }, 'painters');
  assert.equal(painters.find(({ person }) => person === ada.welcome.person).showing, 1);
  const upgrades = async () => (await host.log()).events.filter(({ op, model }) => op === 'set' && model === 2).length;

  await removeMarks(host, ada);
  assert.deepEqual([await bars(t, host), await upgrades()], [[50, 150], 1]);
  await send(host, bar(200));
  await runJob(host, { type: 'take_back' });
  assert.deepEqual([await bars(t, host), await upgrades()], [[50, 100, 150, 200], 1]);

  await runJob(host, { type: 'rewind', tick: 5 });
  assert.deepEqual([await bars(t, host), await upgrades()], [[50], 0]);
  await send(ada, bar(250));
  assert.deepEqual([await bars(t, host), await upgrades()], [[50, 250], 1]);
});
