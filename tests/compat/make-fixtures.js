// usage: INKPOND=path/to/first/release/inkpond node tests/compat/make-fixtures.js
// Has the server make room.gz, and records in expected.json what it and the logs give. Never run it to mend a test.
import { copyFile } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import { inkpond } from '../support/command.js';
import { line, WireClient } from '../support/wire-client.js';
import { logOf, openLog, runJob, Replay, timeline } from '../support/history.js';
import { fixture, KINDS } from './fixtures.js';
import { helloOf, put, recordRoom, useAsPhoto } from './record-room.js';

async function hashLogs() {
  const logs = {};
  for (const kind of KINDS) {
    const { stdout } = await inkpond(['replay', fileURLToPath(fixture(`${kind}.jsonl`)), '--backend', 'cpu']);
    logs[kind] = stdout.trim().split('\n').at(-1);
  }
  return logs;
}

/** Leaves a version with a stroke that the present one lacks, and resolves to a moment of the present one. */
async function paintAndRewind(host, pupil) {
  pupil.paint(...line([5, 10], [66, 20], { tool: 'pencil', size: 1 }));
  await pupil.untilStill();
  const { end: tick } = await timeline(host);
  host.paint(...line([5, 35], [66, 5], { tool: 'pencil', size: 1 }));
  await host.untilStill();
  await runJob(host, { type: 'rewind', tick });
  pupil.paint(...line([20, 30], [50, 28], { tool: 'pen', size: 1, color: '#2b4fa0' }), { op: 'fix' });
  await pupil.untilStill();
  return (await Replay.open(host)).stateAt(tick + 2);
}

async function addWaves(host) {
  for (const kind of KINDS.slice(1)) {
    const header = { inkpond: 1, kind, width: 16, height: 16, seed: 7 };
    const start = kind === 'quantum' ? { op: 'packet', kx: 0.7, ky: 0 } : { op: 'drop' };
    const events = [
      { tick: 0, ...start, x: 8, y: 8, sigma: 2 },
      { tick: 3, op: 'set', paused: true },
    ];
    await openLog(host, logOf(header, ...events, { tick: 5, op: 'end' }));
    host.send({ type: 'rename_sheet', sheet: host.sheet.id, name: kind });
  }
}

async function holdLesson(server) {
  const host = await WireClient.join(server, { key: server.hostKey, name: 'Host' });
  const { id: sheet } = await host.addSheet({ name: 'Груши', width: 72, height: 40 });
  await host.roundTrip({ type: 'remove_sheet', sheet: 1 });
  const [pupil, viewer, removed] = [
    await WireClient.join(server, { name: '李明' }),
    await WireClient.join(server),
    await WireClient.join(server),
  ];
  const moment = await paintAndRewind(host, pupil);
  await addWaves(host);
  await host.roundTrip(
    { type: 'open', sheet },
    { type: 'set_role', person: viewer.welcome.person, role: 'viewer' },
    { type: 'remove_person', person: removed.welcome.person },
    { type: 'each', copy: true },
    { type: 'rules', locked: true, tracing: true, pen: pupil.welcome.person, kbit: 5000 },
  );
  await pupil.next('rights', (rights) => rights.sheet !== sheet && !rights.barrier);
  await put(server, 'name', { json: { name: 'Class 4B' } });
  await useAsPhoto(host, sheet);
  return {
    id: host.welcome.room.id,
    moment,
    hellos: { host: helloOf(host, sheet), pupil: helloOf(pupil, sheet), removed: helloOf(removed, sheet) },
  };
}

await recordRoom('.', holdLesson, async () => ({ logs: await hashLogs() }));
await copyFile(fixture('../../protocol/vectors.json'), fixture('vectors.json'));
