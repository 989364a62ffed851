// usage: INKPOND=path/to/release/inkpond node tests/compat/make-ink-fixtures.js
// Has the first release make the files in ink-keyframes, which tests/ink/test_migration.c reads. Never run it to
// mend a test. For each scene:
//   NAME.planes  a keyframe from the room file: for each plane, 32 bytes of name, a u32 size, and its chunks
//   NAME.jsonl   the log up to that keyframe, and then events that use what the keyframe holds
//   release.json the keyframe's tick and hash, and the SHA-256 of the RGBA picture there and at the log's end
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { PNG } from 'pngjs';
import { inkpond } from '../support/command.js';
import { logOf } from '../support/history.js';
import { Server } from '../support/server.js';
import { line, WASH, WireClient } from '../support/wire-client.js';
import { digest, fixture } from './fixtures.js';

const pathOf = (name) => fileURLToPath(fixture(`ink-keyframes/${name}`));
const PEN = { tool: 'pen', size: 1, color: '#2b4fa0' };

/** Each scene's events before the keyframe, and the ops after it, by painter. Painter 0 is the host. */
const SCENES = {
  wet: {
    before: [
      [0, { op: 'set', paper: 'rough', dry: 0, flow: 0.6, bleed: 0.7, chroma: 0.8 }],
      [0, ...line([5, 8], [75, 20], PEN), { op: 'fix' }],
      [0, ...line([5, 55], [70, 10], PEN), { op: 'undo' }, ...line([10, 30], [70, 34], WASH)],
      [0, ...line([40, 5], [30, 60], { tool: 'pencil', size: 1 }), { op: 'undo' }],
    ],
    after: [
      [0, 'redo'],
      [1, 'up'],
      [2, 'cancel'],
      [1, 'undo'],
      [0, 'undo'],
      [0, 'undo'],
      [0, 'undo'],
    ],
  },
  cleared: {
    before: [
      [0, { op: 'set', dry: 0 }],
      [1, ...line([5, 8], [75, 50], PEN), ...line([10, 50], [70, 14], WASH)],
      [0, { op: 'clear' }, ...line([5, 60], [75, 58], PEN)],
    ],
    after: [
      [2, 'up'],
      [1, 'cancel'],
      [0, 'undo'],
      [0, 'undo'],
      [1, 'undo'],
      [1, 'redo'],
    ],
  },
};

/** Paints the scene, and keeps two strokes open until the server has written a keyframe. */
async function paintUntilKeyframe(painters, before, sql) {
  for (const [painter, ...events] of before) {
    painters[painter].paint(...events);
    await painters[painter].untilShown();
    if (events.at(-1).op === 'fix') await painters[painter].untilStill();
  }
  const newest = () => Number(sql('SELECT coalesce(max(tick), 0) FROM keyframe'));
  const start = newest();
  painters[1].paint({ op: 'down', ...WASH, color: '#cc567c', water: 0.9, x: 60, y: 45, pressure: 0.4, ms: 0 });
  painters[2].paint({ op: 'down', ...PEN, x: 28, y: 40 });
  for (let turn = 1; newest() === start; turn++) {
    const [x, y] = [8 * Math.cos(turn), 8 * Math.sin(turn)];
    painters[1].paint({ op: 'move', x: 52 + x, y: 45 + y, pressure: 0.3 + (turn % 3) / 10, ms: 40 * turn });
    painters[2].paint({ op: 'move', x: 20 + x, y: 40 + y });
    await sleep(1000);
  }
  return newest();
}

function planesAt(tick, sql) {
  const pieces = sql(`SELECT plane.name, hex(chunk.bytes) FROM plane
    LEFT JOIN piece ON piece.plane = plane.id LEFT JOIN chunk ON chunk.id = piece.chunk
    WHERE plane.tick = ${tick} ORDER BY plane.position, piece.offset`);
  const planes = new Map();
  for (const [name, hex] of pieces.split('\n').map((row) => row.split('|')))
    planes.set(name, (planes.get(name) ?? '') + hex);
  return Buffer.concat(
    [...planes].flatMap(([name, hex]) => {
      const head = Buffer.alloc(36);
      head.write(name);
      head.writeUInt32LE(hex.length / 2, 32);
      return [head, Buffer.from(hex, 'hex')];
    }),
  );
}

async function replayed(log, tick, folder) {
  const png = join(folder, 'picture.png');
  const { status, stdout, stderr } = await inkpond(['replay', log, '--until', `${tick}`, '--png', png]);
  assert.equal(status, 0, stderr);
  return { hash: stdout.trim().split(' ').at(-1), picture: digest(PNG.sync.read(await readFile(png)).data) };
}

async function makeScene([name, { before, after }]) {
  const server = await Server.start(['--threads', '1']);
  try {
    const host = await WireClient.join(server, { key: server.hostKey });
    const { id: sheet } = await host.addSheet({ width: 80, height: 64 });
    await host.roundTrip({ type: 'remove_sheet', sheet: 1 });
    const painters = [host, await WireClient.join(server, { sheet }), await WireClient.join(server, { sheet })];
    const file = join(server.data, `${host.welcome.room.id}.room`);
    const sql = (query) => execFileSync('sqlite3', ['-readonly', file, query], { encoding: 'utf8' }).trim();
    const tick = await paintUntilKeyframe(painters, before, sql);
    await writeFile(pathOf(`${name}.planes`), planesAt(tick, sql));

    const [header, ...events] = (await host.log()).text
      .trim()
      .split('\n')
      .map((text) => JSON.parse(text));
    const who = painters.map(({ welcome }) => welcome.who);
    const end = tick + 10 * (after.length + 1);
    const log = logOf(
      header,
      ...events.filter((event) => event.tick < tick),
      { tick, who: who[1], op: 'move', x: 66, y: 30, pressure: 0.6, ms: 9000 },
      { tick, who: who[2], op: 'move', x: 10, y: 25 },
      ...after.map(([painter, op], i) => ({ tick: tick + 10 * (i + 1), who: who[painter], op })),
      { tick: end, op: 'end' },
    );
    await writeFile(pathOf(`${name}.jsonl`), log);
    const { hash, picture } = await replayed(pathOf(`${name}.jsonl`), tick, server.data);
    const last = await replayed(pathOf(`${name}.jsonl`), end, server.data);
    return [name, { tick, hash, picture, end, end_picture: last.picture }];
  } finally {
    await server.close();
  }
}

const scenes = Object.fromEntries(await Promise.all(Object.entries(SCENES).map(makeScene)));
await writeFile(pathOf('release.json'), `${JSON.stringify(scenes, null, 1)}\n`);
