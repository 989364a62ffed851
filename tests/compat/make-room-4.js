// usage: node tests/compat/make-room-4.js
// Has the real server make room-4/room.gz, which uses what the room file and its keyframes gained after version 1, and
// records in room-4/expected.json what a host sees of it. Never run it to mend a test.
import { logOf, openLog } from '../support/history.js';
import { line, WASH, WireClient } from '../support/wire-client.js';
import { describeWaves } from './fixtures.js';
import { helloOf, recordRoom, useAsPhoto } from './record-room.js';

const WAVE_SCENES = {
  ripple: [
    { op: 'set', waves: 'light', cell: 5e-8, step_time: 1e-16, speed: 0.6, view: 'perspective', conceal: true },
    { op: 'source', id: 1, x: 6, y: 8, frequency: 0.05 },
    { op: 'source', id: 2, x: 24, y: 8, frequency: 0.06, on: false, cycles: 9 },
    { op: 'pulse', id: 2 },
  ],
  water: [{ op: 'drop', x: 20, y: 6 }],
  quantum: [
    { op: 'set', particle: 'electron', cell: 2e-10, edge: 'periodic' },
    { op: 'screen', id: 11, x: 12, y: 8, angle: 90, length: 14, pace: 30 },
    { op: 'packet', x: 8, y: 7, sigma: 2.5, kx: 0.9 },
  ],
};
const INSTRUMENTS = [
  { op: 'probe', id: 10, x: 9, y: 7 },
  { op: 'screen', id: 11, x: 12, y: 8, angle: 90, length: 14 },
  { op: 'section', id: 12, x: 16, y: 8, length: 30 },
];

/** Each is paused in the middle of its waves, and has an original scene to return to. */
async function addWaves(host) {
  const sheets = {};
  for (const [kind, scene] of Object.entries(WAVE_SCENES)) {
    const original = [{ op: 'reset' }, ...INSTRUMENTS, ...scene, { op: 'bookmark' }];
    const log = logOf(
      { inkpond: 1, kind, width: 32, height: 16, seed: 7 },
      ...original.map((event) => ({ tick: 0, ...event })),
      { tick: 11, op: 'set', paused: true },
      { tick: 12, op: 'end' },
    );
    sheets[kind] = (await openLog(host, log)).sheet;
  }
  return sheets;
}

/** Leaves the pupil's masking fluid on the sheet, and their last stroke undone. */
async function paintWithEveryTool(host, pupil) {
  host.paint(
    { op: 'set', dry: 1, tilt_y: 0.4 },
    { op: 'drawing' },
    { op: 'drawing_tile', left: 4, top: 4, pixels: '5J5/AjA/AjA/AjA/5J5' },
    { op: 'up' },
  );
  await host.untilShown();
  const tools = ['mask', 'flat', 'rigger', 'spatter', 'salt', 'dryer', 'brush'];
  for (const [index, tool] of tools.entries()) {
    const y = 8 + 4 * index;
    pupil.paint(...line([5, y], [66, 40 - y], { ...WASH, tool, size: 0.1, lean_x: 0.5 }));
    await pupil.untilShown();
  }
  pupil.paint({ op: 'undo' });
  await pupil.untilStill();
}

async function holdLesson(server) {
  const host = await WireClient.join(server, { key: server.hostKey, name: 'Host' });
  const { id: sheet } = await host.addSheet({ name: 'Груши', width: 72, height: 40 });
  await host.roundTrip({ type: 'remove_sheet', sheet: 1 });
  const pupil = await WireClient.join(server, { name: '李明' });
  const cohost = await WireClient.join(server, { name: 'Zoë' });
  await pupil.roundTrip({ type: 'language', name: 'ja' });
  await paintWithEveryTool(host, pupil);
  const waveSheets = await addWaves(host);
  await host.roundTrip(
    { type: 'open', sheet },
    { type: 'set_role', person: cohost.welcome.person, role: 'host' },
    { type: 'each', copy: true },
    { type: 'rules', shared_fix: true, pick_names: true },
  );
  await pupil.next('rights', (rights) => rights.sheet !== sheet && !rights.barrier);
  await host.roundTrip({ type: 'gather', sheet });
  await useAsPhoto(host, sheet);
  const hellos = { host: helloOf(host, sheet), pupil: helloOf(pupil, sheet) };
  return { id: host.welcome.room.id, waveSheets, hellos };
}

async function describeWaveSheets(server, { waveSheets, hellos }) {
  const waves = {};
  for (const [kind, sheet] of Object.entries(waveSheets)) {
    waves[kind] = await describeWaves(await WireClient.join(server, { ...hellos.host, sheet }));
  }
  return { waves };
}

await recordRoom('room-4', holdLesson, describeWaveSheets);
