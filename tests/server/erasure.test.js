// What a host has removed must be in no file of the data folder.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { line, WASH } from '../support/wire-client.js';
import { sendAndAwait, runJob, smallRoom, timeline } from '../support/history.js';
import { until } from '../support/server.js';
import { Timelapse } from '../support/timelapse.js';

const PIECE_BYTES = 32;

function piecesOf(bytes) {
  const gap = 500;
  const count = Math.ceil((bytes.length - PIECE_BYTES) / gap);
  return Array.from({ length: count }, (_, i) => bytes.subarray(i * gap, i * gap + PIECE_BYTES));
}

/** What `read` makes of each entry of a folder, leaving out those that go meanwhile. */
function readAll(folder, read) {
  return readdirSync(folder).flatMap((name) => {
    try {
      return [read(join(folder, name))];
    } catch (error) {
      if (['ENOENT', 'ESRCH'].includes(error.code)) return [];
      throw error;
    }
  });
}

/** How many of the pieces are in some file. */
function traces({ data }, pieces) {
  const files = readAll(data, readFileSync);
  return pieces.filter((piece) => files.some((file) => file.includes(piece))).length;
}

const holdsVideo = ({ pid }) => readAll(`/proc/${pid}/fd`, readlinkSync).some((path) => path.includes('timelapse'));
const hasBackgroundTask = ({ pid }) =>
  readAll(`/proc/${pid}/task`, (task) => readFileSync(`${task}/comm`, 'utf8')).includes('history\n');

function blobs(file, sql) {
  const rows = execFileSync('sqlite3', [file, sql], { encoding: 'latin1', maxBuffer: 1 << 28 });
  return rows.split('\n').map((hex) => Buffer.from(hex, 'hex'));
}

/** Samples of every batch, strip and chunk, less the bare paper that the other sheets' tracks show too. */
function contentsOf(file, sheet) {
  const all = blobs(file, 'SELECT hex(lines) FROM batch; SELECT hex(image) FROM strip; SELECT hex(bytes) FROM chunk');
  const others = blobs(file, `SELECT hex(image) FROM strip JOIN branch ON branch = branch.id WHERE sheet != ${sheet}`);
  return all.flatMap((blob) => piecesOf(blob)).filter((piece) => !others.some((blob) => blob.includes(piece)));
}

/** Sends a photo that is noise past its end, and gives samples of that. */
async function sharePhoto({ server, welcome }) {
  const picture = execFileSync('ffmpeg', '-v error -f lavfi -i testsrc=s=64x48 -frames:v 1 -f mjpeg -'.split(' '));
  const noise = randomBytes(160_000);
  const body = Buffer.concat([picture, noise]);
  assert.ok((await server.fetch(`r/${server.code}/photo.jpg`, { method: 'PUT', secret: welcome.token, body })).ok);
  const pieces = piecesOf(noise);
  await until(() => traces(server, pieces) > 0.9 * pieces.length);
  return pieces;
}

const removePhoto = ({ server, welcome }) =>
  server.fetch(`r/${server.code}/photo.jpg`, { method: 'DELETE', secret: welcome.token });

test('a photo that is replaced or removed leaves no trace, while the server runs on', async (t) => {
  const { server, host } = await smallRoom(t);
  const first = await sharePhoto(host);
  const second = await sharePhoto(host);
  await until(() => traces(server, first) === 0);
  await removePhoto(host);
  host.paint(...line([20, 40], [300, 40]));
  await until(() => traces(server, second) === 0);
  await host.untilShown();
  assert.equal((await host.log()).events.length, 10);
});

test('a backup under way delays that but not saving, and a kill meanwhile does not cancel it', async (t) => {
  const { server, host, rejoin, file, sql } = await smallRoom(t);
  const pieces = await sharePhoto(host);
  const backup = spawn('sqlite3', [file]);
  t.after(() => backup.kill());
  backup.stdin.write('BEGIN; SELECT count(*) FROM photo;\n');
  await once(backup.stdout, 'data');
  await removePhoto(host);
  await until(() => sql('SELECT count(*) FROM photo') === '0');
  host.paint(...line([20, 40], [300, 40]));
  await host.untilShown();
  assert.equal((await host.log()).events.length, 10);
  await server.kill();
  backup.kill('SIGKILL'); // or it would tidy the log away as it left
  await once(backup, 'close');
  assert.ok(traces(server, pieces) > 0);

  await server.restart();
  await rejoin();
  await until(() => traces(server, pieces) === 0);
});

test('a removed sheet leaves no trace: not its name, log, track, keyframes of any age or timelapse', async (t) => {
  const { server, host: first, rejoin, file } = await smallRoom(t);
  const name = 'A name that is to be forgotten';
  const { id } = await first.addSheet({ name });
  const pieces = [Buffer.from(name)];
  let host = first;
  for (const y of [60, 140]) {
    host.paint(...line([20, y], [300, y], WASH));
    await host.untilShown();
    await server.stop(); // the second keyframe takes the place of the first
    pieces.push(...contentsOf(file, id));
    await server.restart();
    host = await rejoin();
  }
  assert.ok(pieces.length > 100 && traces(server, pieces) > pieces.length / 2);

  const timelapse = await Timelapse.create(host, 3);
  await timelapse.request();
  await until(() => holdsVideo(server) && !hasBackgroundTask(server));

  await sendAndAwait(host, { type: 'remove_sheet', sheet: id }, 'sheets');
  await until(() => traces(server, pieces) === 0);
  assert.ok(!holdsVideo(server));
  await assert.rejects(timelapse.finished(), /its sheet has been removed/);
});

test('of a removed sheet, a copy keeps exactly what it shows', async (t) => {
  const { server, host, rejoin, sql } = await smallRoom(t);
  const source = host.sheet.id;
  // Events that come a tick apart, so that the copy parts from them within a batch.
  for (const event of line([20, 40], [300, 40])) {
    host.paint(event);
    await host.untilShown();
  }
  const ticks = (await host.log()).events.map(({ tick }) => tick);
  await runJob(host, { type: 'rewind', tick: (await timeline(host)).end }); // a version between the two
  const { sheet } = await runJob(host, { type: 'continue', tick: ticks[2] });
  await host.next('sheet', ({ id }) => id === sheet);
  await sendAndAwait(host, { type: 'remove_sheet', sheet: source }, 'sheets');
  await server.restart();

  const ofSource = 'WHERE branch IN (SELECT id FROM branch WHERE sheet IS NULL)';
  const latest = (column, table) => Number(sql(`SELECT max(${column}) FROM ${table} ${ofSource}`));
  assert.ok(latest('last_tick', 'batch') < ticks[2]);
  assert.ok(latest('tick', 'strip') <= ticks[2] && latest('tick', 'plane') <= ticks[2]);
  assert.deepEqual(
    (await (await rejoin()).log()).events.map(({ op }) => op),
    ['down', 'move', 'up'],
  );
});
