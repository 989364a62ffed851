// Downloads need no disk, and those that can be large are made only as fast as they are read.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readdir, readFile, readlink, writeFile } from 'node:fs/promises';
import { get } from 'node:http';
import { connect } from 'node:net';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { test } from 'node:test';
import { PNG } from 'pngjs';
import { replay, scratch } from '../support/command.js';
import { line, WireClient } from '../support/wire-client.js';
import { Server, until } from '../support/server.js';
import { Timelapse } from '../support/timelapse.js';

const SMALL = { width: 96, height: 64 };
const STROKE = line([10, 10], [80, 50], { tool: 'pencil' });
const PYTHON_CHECK = 'import sys, zipfile; sys.exit(zipfile.ZipFile("all.zip").testzip())';

/** A room whose only sheet is a small one, Zoë's. */
async function start(t) {
  const server = await Server.startForTest(t, ['--threads', '1']);
  const host = await WireClient.join(server, { key: server.hostKey });
  await host.addSheet({ name: 'Zoë', ...SMALL });
  await host.roundTrip({ type: 'remove_sheet', sheet: 1 });
  const fetchFile = (path, init) => server.fetch(`r/${server.code}/${path}`, { secret: server.hostKey, ...init });
  /** Resolves once the headers are in. Nothing more is read until the caller reads it. */
  async function begin(path) {
    const request = get(`${server.link}${path}`, { headers: { authorization: `Bearer ${server.hostKey}` } });
    return (await once(request, 'response'))[0];
  }
  const limitFiles = (size) => execFileSync('prlimit', [`--pid=${server.pid}`, `--fsize=${size}:`]);
  return { server, host, fetchFile, begin, limitFiles };
}

/** Paper's grain makes these pictures some 20 MB, which is more than the kernel holds for a reader who pauses. */
const addLargeSheets = (host) =>
  host.roundTrip(...Array(8).fill({ type: 'add_sheet', name: 'Large', width: 1920, height: 1080 }));

/** Has unzip and Python check the archive. Resolves to its files, by name. */
async function unpack(t, archive) {
  const cwd = await scratch(t);
  await writeFile(join(cwd, 'all.zip'), archive);
  execFileSync('python3', ['-c', PYTHON_CHECK], { cwd });
  execFileSync('unzip', ['-q', 'all.zip', '-d', 'all'], { cwd, env: { ...process.env, LC_ALL: 'C.UTF-8' } });
  const names = (await readdir(join(cwd, 'all'))).sort();
  return new Map(await Promise.all(names.map(async (name) => [name, await readFile(join(cwd, 'all', name))])));
}

const bytesOf = async (response) => Buffer.from(await (await response).arrayBuffer());

test('on a full disk, Export all holds every stroke under its name, even those that could not be saved', async (t) => {
  const { host, fetchFile, limitFiles } = await start(t);
  host.paint(...STROKE);
  await host.untilStill();
  limitFiles(1);
  const states = [];
  for (const name of [null, '李明']) {
    if (name) await host.addSheet({ name, ...SMALL }); // The file has never heard of this one.
    host.paint(...line([10, 50], [80, 10], { tool: 'pencil' }));
    await host.untilStill();
    states.push({ ...(await host.log()), pixels: await host.serverPixels() });
  }
  assert.equal(host.last('storage').ok, false);
  assert.deepEqual(
    states.map(({ events }) => events.length),
    [20, 10],
  );

  const files = await unpack(t, await bytesOf(fetchFile('all.zip')));
  assert.deepEqual([...files.keys()], ['01 Zoë.jsonl', '01 Zoë.png', '02 李明.jsonl', '02 李明.png']);
  for (const [i, name] of ['01 Zoë', '02 李明'].entries()) {
    assert.ok(PNG.sync.read(files.get(`${name}.png`)).data.equals(states[i].pixels));
    assert.equal((await replay(t, files.get(`${name}.jsonl`))).state, states[i].state);
  }
  assert.equal((await fetchFile('sheets/2/field.npy?name=wet').then(bytesOf)).length, 128 + 4 * 96 * 64);

  limitFiles('unlimited');
  await host.next('storage', ({ ok }) => ok && host.last('storage').ok);
  assert.equal((await host.log()).text, states[1].text);
});

test('a room that was not in memory when the disk filled opens, is exported, and saves once it can', async (t) => {
  const { server, host, fetchFile, limitFiles } = await start(t);
  host.paint(...STROKE);
  await host.untilStill();
  const { text } = await host.log();
  await server.restart();
  limitFiles(1);
  const files = await unpack(t, await bytesOf(fetchFile('all.zip')));
  assert.equal(String(files.get('01 Zoë.jsonl')), text);

  const again = await WireClient.join(server, { key: server.hostKey });
  again.paint(...STROKE);
  await again.next('storage', ({ ok }) => !ok);
  limitFiles('unlimited');
  await again.next('storage', ({ ok }) => ok);
  assert.equal((await again.log()).events.length, 20);
  await server.kill();
  await server.restart();
  assert.equal((await (await WireClient.join(server)).log()).events.length, 20);
});

test('a timelapse waits in memory', async (t) => {
  const { server, host } = await start(t);
  host.paint(...STROKE);
  await host.untilStill();
  const timelapse = await Timelapse.create(host, 3);
  assert.equal((await timelapse.request()).status, 202);
  const folder = `/proc/${server.pid}/fd`;
  const target = (name) => readlink(join(folder, name)).catch(() => '');
  const isVideo = (path) => /temporary-|timelapse/.test(path);
  assert.match(
    await until(async () => (await Promise.all((await readdir(folder)).map(target))).find(isVideo)),
    /^\/memfd:/,
  );
  assert.equal(String((await timelapse.finished()).subarray(4, 8)), 'ftyp');
});

test('an archive is made as it is read, and paused readers hold nobody up', async (t) => {
  const { server, host, begin, limitFiles } = await start(t);
  await addLargeSheets(host);
  const [patient, ...others] = await Promise.all([1, 2, 3].map(() => begin('all.zip')));
  assert.equal(patient.headers['transfer-encoding'], 'chunked');
  await host.log();
  await host.addSheet({ name: 'Latecomer', ...SMALL });

  limitFiles(1);
  others[0].destroy();
  const files = await unpack(t, await buffer(patient));
  assert.deepEqual([files.size, [...files.keys()].at(-1)], [20, '10 Latecomer.png']);
  limitFiles('unlimited');
  await until(async () => (await server.metric('inkpond_http_requests')) <= 2);

  assert.deepEqual(await server.stop(), { code: 0, signal: null }, server.output);
  await assert.rejects(buffer(others[1]), /aborted/);
});

test('an archive holds back a hand-out’s removal, but is cut off if its sheet goes, and the log says why', async (t) => {
  const { server, host, begin } = await start(t);
  await addLargeSheets(host);
  await host.roundTrip({ type: 'groups', count: 2, ...SMALL });
  const response = await begin('all.zip');
  await host.roundTrip({ type: 'remove_handout', handout: host.last('sheets').sheets.at(-1).handout });
  assert.equal(host.last('refused').code, 'still_exporting');
  await host.roundTrip(
    ...host
      .last('sheets')
      .sheets.slice(1)
      .map(({ id }) => ({ type: 'remove_sheet', sheet: id })),
  );
  await assert.rejects(buffer(response), /aborted/);
  await until(() => /download\.failed: .*a sheet was removed/.test(server.output));
});

test('a long log comes whole in chunks, or to HTTP/1.0 until the connection closes', async (t) => {
  const { server, host, fetchFile, limitFiles } = await start(t);
  const moves = Array.from({ length: 254 }, (_, i) => ({ op: 'move', x: 5 + (i % 2) / 4, y: 5, pressure: i / 300 }));
  for (let stroke = 0; stroke < 24; stroke++) {
    if (stroke === 12) await host.log().then(() => limitFiles(1));
    host.paint({ op: 'down', tool: 'pencil', x: 5, y: 5 }, ...moves, { op: 'up' });
    await (stroke < 23 ? host.untilShown() : host.untilStill());
  }
  const { text, events, state } = await host.log();
  assert.equal(events.length, 24 * 256);
  assert.equal((await replay(t, text)).state, state);

  const { headers } = await fetchFile('sheets/2.jsonl', { method: 'HEAD' });
  assert.deepEqual([headers.get('transfer-encoding'), headers.get('inkpond-state')], ['chunked', state]);
  const socket = connect(server.port, '127.0.0.1');
  socket.write(`GET /r/${server.code}/sheets/2.jsonl HTTP/1.0\r\nAuthorization: Bearer ${server.hostKey}\r\n\r\n`);
  assert.equal(String(await buffer(socket)).split('\r\n\r\n')[1], text);
});
