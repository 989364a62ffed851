// usage: INKPOND=PATH node tests/compat/make-wave-fixtures.js
// Has a released server make waves-room.gz, whose keyframes use every part of a wave sheet's state, and records in
// waves-room.json what that server showed. Never run it to mend a test.
import { execFileSync } from 'node:child_process';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';
import { WireClient } from '../support/wire-client.js';
import { logOf, openLog, timeline } from '../support/history.js';
import { Server } from '../support/server.js';
import { describeWaves, fixture, SECRET } from './fixtures.js';

const OWN_EVENTS = {
  ripple: [
    { op: 'set', edge: 'free', view: 'amplitude', brightness: 1.5, slow: 3, speed: 0.6, damping: 0.01, steps: 5 },
    { op: 'source', id: 1, x: 6, y: 8, wavelength: 9, amplitude: 2, phase: 40, speed: 0.3, heading: 20 },
    { op: 'source', id: 2, shape: 'line', x: 3, y: 8, angle: 80, length: 9, taper: 0.5, cycles: 2, rest: 3 },
    { op: 'wall', id: 3, shape: 'slits', x: 18, y: 8, angle: 95, count: 3, gap: 2, spacing: 5, finish: 'absorbing' },
    { op: 'region', id: 4, shape: 'lens', x: 25, y: 8, length: 12, width: 6, index: 1.7 },
    { op: 'wall', id: 5, shape: 'path', finish: 'free', thickness: 2, scale: 1.5 },
    { op: 'trace', id: 5, x: 22, y: 1 },
    { op: 'trace', id: 5, x: 30, y: 3 },
    { op: 'slider', slot: 1, label: 'Wavelength', id: 1, also: 2, key: 'wavelength', min: 7, max: 30, step: 0.5 },
  ],
  water: [
    { op: 'set', edge: 'periodic', slow: 2, cell: 0.005, depth: 0.3, tension: 6e-5, damping: 0.5, rate: 0.8, rain: 20 },
    { op: 'boat', id: 1, x: 6, y: 8, speed: 0.3, heading: 10, sigma: 2, draught: 0.002 },
    { op: 'drop', x: 20, y: 6 },
  ],
  quantum: [
    { op: 'set', edge: 'periodic', view: 'density', slow: 3, steps: 4, conserve: false, repeat: 50 },
    { op: 'potential', id: 1, x: 18, y: 8, angle: 90, level: 0.3 },
    { op: 'section', id: 2, x: 20, y: 8, length: 30 },
    { op: 'packet', x: 8, y: 7, sigma: 2.5, kx: 0.9, ky: -0.1 },
  ],
};

const SHARED_EVENTS = [
  { tick: 0, op: 'title', text: 'Zoë’s waves' },
  { tick: 0, op: 'hint', text: 'Watch the probe.' },
  { tick: 0, op: 'slider', slot: 3, label: 'Brightness', key: 'brightness', min: 0.5, max: 4, step: 0.25 },
  { tick: 0, op: 'probe', id: 10, x: 9, y: 7 },
  { tick: 0, op: 'screen', id: 11, x: 12, y: 8, angle: 90, length: 14 },
  { tick: 0, op: 'ruler', id: 12, x: 16, y: 14, length: 20 },
  { tick: 0, op: 'protractor', id: 13, x: 5, y: 5, spread: 30 },
  { tick: 2, op: 'stopwatch', id: 14, x: 2, y: 2, running: true },
  { tick: 2, who: 3, op: 'down', tool: 'marker', x: 1, y: 1 },
  { tick: 2, who: 3, op: 'cancel' },
  { tick: 3, who: 3, op: 'down', tool: 'marker', color: '#2b4fa0', x: 2, y: 3 },
  { tick: 3, who: 3, op: 'move', x: 9, y: 4 },
  { tick: 4, who: 3, op: 'up' },
  { tick: 5, op: 'probe', id: 15, x: 14, y: 9 },
  { tick: 11, op: 'set', paused: true },
  { tick: 12, op: 'end' },
];

const TOOLS = { ripple: 'drop', water: 'boat', quantum: 'packet' };

async function holdPointer(server, sheet, down) {
  const client = await WireClient.join(server, { key: server.hostKey, sheet });
  client.paint({ op: 'down', y: 12, ...down }, { op: 'move', x: down.x + 6, y: 9 });
  await client.untilShown();
}

const server = await Server.start(['--threads', '1']);
try {
  await server.stop();
  await writeFile(join(server.data, 'secret'), SECRET);
  await server.restart();
  const host = await WireClient.join(server, { key: server.hostKey });
  const { id } = host.welcome.room;
  const file = join(server.data, `${id}.room`);
  const sql = (statement) => execFileSync('sqlite3', ['-cmd', '.timeout 5000', file, statement], { encoding: 'utf8' });
  const newestKeyframe = (sheet) =>
    Number(sql(`SELECT max(tick) FROM keyframe JOIN branch ON id = branch WHERE sheet = ${sheet}`));

  const sheets = {};
  for (const [kind, events] of Object.entries(OWN_EVENTS)) {
    const header = { inkpond: 1, kind, width: 32, height: 16, seed: 7 };
    const log = logOf(header, ...events.map((event) => ({ tick: 0, ...event })), ...SHARED_EVENTS);
    const { sheet } = await openLog(host, log);
    await holdPointer(server, sheet, { x: 10, tool: TOOLS[kind], gentle: true });
    await holdPointer(server, sheet, { x: 20, tool: 'marker' });
    sheets[kind] = { id: sheet, keyframe: (await timeline(host)).end };
  }
  await host.roundTrip({ type: 'remove_sheet', sheet: 1 });

  // A server that stops lifts the pointers first. So wait for its next keyframes, and then kill it.
  for (const sheet of Object.values(sheets)) {
    while (newestKeyframe(sheet.id) <= sheet.keyframe) await sleep(1000);
  }
  await server.kill();
  for (const sheet of Object.values(sheets)) sheet.keyframe = newestKeyframe(sheet.id);
  sql('PRAGMA wal_checkpoint(TRUNCATE)');
  await writeFile(fixture('waves-room.gz'), gzipSync(await readFile(file), { level: 9 }));

  await server.restart();
  for (const sheet of Object.values(sheets)) {
    sheet.shown = await describeWaves(await WireClient.join(server, { key: server.hostKey, sheet: sheet.id }));
  }
  await writeFile(fixture('waves-room.json'), `${JSON.stringify({ id, sheets }, null, 1)}\n`);
} finally {
  await server.close();
}
