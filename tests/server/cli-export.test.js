// `inkpond export`.
import assert from 'node:assert/strict';
import { readdir, readFile, stat, writeFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { test } from 'node:test';
import { PNG } from 'pngjs';
import { inkpond, replay, scratch } from '../support/command.js';
import { line, WireClient, WASH } from '../support/wire-client.js';
import { smallRoom } from '../support/history.js';
import { Server } from '../support/server.js';

const NAMES = ['../李明 <b>"x"</b>', 'Zoë Мария محمد अनु 🎨', 'Zoë Мария محمد अनु 🎨'];
const FILES = ['02 .._李明 _b__x___b_', '03 Zoë Мария محمد अनु 🎨', '04 Zoë Мария محمد अनु 🎨'];

test('export saves every log and picture, with the server running or not', async (t) => {
  const server = await Server.startForTest(t, ['--threads', '1']);
  const host = await WireClient.join(server, { key: server.hostKey, name: 'Ms Secret' });
  for (const [index, name] of NAMES.entries())
    await host.addSheet({ name, width: 96, height: 64, kind: index ? 'ink' : 'ripple' });
  host.send({ type: 'remove_sheet', sheet: 1 });
  host.paint(...line([10, 10], [80, 50], WASH));
  await host.untilShown();
  const { events } = await host.log(); // which leaves all of it in the file

  async function run(...flags) {
    const out = join(await scratch(t), 'out');
    const result = await inkpond(['export', out, '--data', server.data, '--backend', 'cpu', ...flags]);
    return { ...result, out, paths: result.stdout.split('\n').slice(0, -1) };
  }

  async function check({ out, paths }) {
    assert.deepEqual(await readdir(out), [basename(dirname(paths[0]))]);
    const names = FILES.flatMap((name) => [`${name}.jsonl`, `${name}.png`]);
    assert.deepEqual([paths.map((path) => basename(path)), (await readdir(dirname(paths[0]))).sort()], [names, names]);
    const log = await readFile(paths[4], 'utf8');
    assert.deepEqual(log.trim().split('\n').slice(1, -1).map(JSON.parse), events);
    for (const secret of [server.hostKey, server.code, host.welcome.token, host.hand, 'Ms Secret'])
      assert.ok(!(log + paths[4]).includes(secret));
    const png = join(out, 'replayed.png');
    assert.equal((await replay(t, log, ['--png', png])).stderr, '');
    assert.ok((await readFile(png)).equals(await readFile(paths[5])));
    assert.equal((await replay(t, await readFile(paths[0]))).status, 0);
  }

  const live = await run('--room', server.code.toLowerCase());
  assert.deepEqual([live.status, live.stderr], [0, '']);
  await check(live);

  await server.stop();
  const unknown = await run('--room', 'nowhere');
  assert.ok(unknown.status === 2 && /has no room "nowhere"/.test(unknown.stderr), unknown.stderr);
  await writeFile(join(server.data, '0damaged.room'), 'not a room '.repeat(100));
  const stopped = await run();
  assert.equal(stopped.status, 1);
  assert.match(stopped.stderr, /^inkpond: .*0damaged.room: .*\n$/);
  await check(stopped);
});

test('export saves the picture of a sheet whose log is damaged', async (t) => {
  const { server, host, sql } = await smallRoom(t);
  host.paint(...line([10, 10], [80, 50], { tool: 'pencil' }));
  await host.untilShown();
  const picture = await host.serverPixels();
  await server.stop();
  sql('UPDATE batch SET lines = substr(lines, 1, 20)');
  const { status, stdout, stderr } = await inkpond([
    'export',
    await scratch(t),
    '--data',
    server.data,
    '--backend',
    'cpu',
  ]);
  assert.equal(status, 1);
  assert.match(stderr, /sheet 2: the stored log is damaged/);
  assert.ok(PNG.sync.read(await readFile(stdout.trim())).data.equals(picture));
});

test('export takes its data folder from INKPOND_DATA, and leaves it as it was', async (t) => {
  const { server } = await smallRoom(t);
  await server.stop();
  const look = async () =>
    Promise.all(
      (await readdir(server.data)).map(async (name) => [name, (await stat(join(server.data, name))).mtimeMs]),
    );
  const before = await look();
  const { status, stdout } = await inkpond(['export', await scratch(t), '--backend', 'cpu'], {
    INKPOND_DATA: server.data,
  });
  assert.equal(status, 0);
  assert.match(stdout, /\.png$/m);
  assert.deepEqual(await look(), before);
});

test('export names a data folder that it cannot read', async (t) => {
  const folder = await scratch(t);
  const { status, stderr } = await inkpond(['export', join(folder, 'out'), '--data', join(folder, 'typo')]);
  assert.ok(status === 2 && /cannot read the data folder .*typo/.test(stderr), stderr);
  assert.deepEqual(await readdir(folder), []);
});
