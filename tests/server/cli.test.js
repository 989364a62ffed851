// The command line: options, errors, `replay` and `bench`.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { open, readdir, readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { test } from 'node:test';
import { PNG } from 'pngjs';
import { inkpond, replay, scratch } from '../support/command.js';
import { BINARY, boundAddresses, Server, until } from '../support/server.js';

const HEADER = '{"inkpond":1,"kind":"ink","width":100,"height":70,"seed":7}';
const EVENTS = [
  '{"tick":0,"who":1,"op":"down","tool":"brush","x":20,"y":30,"size":1,"load":0.5}',
  '{"tick":5,"who":1,"op":"move","x":40.5,"y":31}',
  '{"tick":10,"who":1,"op":"move","x":70,"y":40}',
  '{"tick":20.0,"who":1,"op":"up"}',
];
const log = (...lines) => `${[HEADER, ...lines].join('\n')}\n`;
const end = (tick) => `{"tick":${tick},"op":"end"}`;

function assertOneLine({ status, stdout, stderr }, expected, pattern) {
  assert.deepEqual([status, stdout], [expected, ''], stderr);
  assert.equal(stderr.trimEnd().split('\n').length, 1, stderr);
  assert.match(stderr, pattern);
}

test('every command answers --help and --version', async () => {
  for (const command of [[], ['serve'], ['replay'], ['export'], ['bench'], ['check']]) {
    assert.match((await inkpond([...command, '--help'])).stdout, new RegExp(`inkpond ${command}`));
    assert.match((await inkpond([...command, '--version'])).stdout, /^inkpond \d+\.\d+\.\d+\n$/);
  }
});

test('a mistaken command line gets one line and status 2', async () => {
  assertOneLine(await inkpond(['paint']), 2, /unknown command "paint"/);
  assertOneLine(await inkpond(['serve', '--prot', '1']), 2, /unknown option --prot/);
  assertOneLine(await inkpond(['serve', '--open', '-port', '1']), 2, /unknown option -port /);
  assertOneLine(await inkpond(['replay', 'log', '-png', 'x']), 2, /unknown option -png /);
  assertOneLine(await inkpond(['serve', '--room', '5', '--help']), 2, /unknown option --room /);
  assertOneLine(await inkpond(['serve', '--port=1', '--room=5', '--help']), 2, /unknown option --room=5 /);
  assertOneLine(await inkpond(['serve', '--listen', 'eth0']), 2, /--listen takes an IP address/);
  assertOneLine(await inkpond(['serve', '--proxy', '10.0.0.0/8']), 2, /--proxy takes an IP address/);
  assertOneLine(await inkpond(['serve', '--simd', 'mmx']), 2, /--simd takes a width/);
  assertOneLine(await inkpond(['serve', '--port', '8o80']), 2, /--port takes a whole number/);
  assertOneLine(await inkpond(['serve', '--backend', 'cuda']), 2, /auto, gl or cpu/);
  assertOneLine(await inkpond(['bench', 'nothing']), 2, /no scene "nothing"/);
  assertOneLine(await inkpond(['bench', 'lecture', '--painters', '5']), 2, /--painters does not apply to lecture/);
  assertOneLine(await inkpond(['bench', 'flood', '--viewers', '5']), 2, /--viewers does not apply to flood/);
  assertOneLine(await inkpond(['replay', '/nowhere.jsonl']), 2, /^\/nowhere.jsonl: cannot open/);
});

test('a server that cannot start says why in one line', async (t) => {
  const server = await Server.startForTest(t);
  const serve = (port, data, ...flags) => ['serve', '--port', String(port), '--data', data, ...flags];
  const data = await scratch(t);
  assertOneLine(await inkpond(serve(server.port, data)), 1, /port \d+ is already in use/);
  assertOneLine(await inkpond(serve(0, '/dev/null/rooms')), 1, /cannot write to the data folder \/dev\/null\/rooms/);
  assertOneLine(await inkpond(serve(0, server.data)), 1, /another inkpond is using/);
  const noDriver = { __EGL_VENDOR_LIBRARY_FILENAMES: '/nowhere.json' };
  assertOneLine(await inkpond(serve(0, data, '--backend', 'gl'), noDriver), 1, /--backend gl cannot run: .*EGL/);
});

test("no other user can read a room's files", async (t) => {
  const server = await Server.startForTest(t, ['--threads', '1']);
  for (const name of await readdir(server.data))
    assert.equal((await stat(join(server.data, name))).mode & 0o077, 0, name);
});

test('the server says which back end it chose and why, and listens on loopback alone', async (t) => {
  const server = await Server.startForTest(t, ['--backend', 'auto']);
  assert.deepEqual(await boundAddresses(server), ['127.0.0.1']);
  await server.stop();
  assert.match(server.output, /back end: (CPU|GL), .*, because \w/);
});

test('bench prints one flat object of results that it measured', async () => {
  const { status, stdout, stderr } = await inkpond(['bench', 'sketch', '--json', '--seconds', '2']);
  assert.equal(status, 0, stderr);
  const figures = JSON.parse(stdout);
  assert.ok(Object.values(figures).every((value) => typeof value !== 'object'));
  for (const name of ['ticks_per_s', 'latency_p95_ms', 'mbit_per_viewer', 'peak_rss_mb'])
    assert.ok(figures[name] > 0, name);
});

test('an interrupted bench leaves no folder behind', async (t) => {
  const TMPDIR = await scratch(t);
  const bench = spawn(BINARY, ['bench', 'idle', '--backend', 'cpu'], { env: { ...process.env, TMPDIR } });
  const ended = once(bench, 'close');
  await until(async () => (await readdir(TMPDIR)).length > 0);
  bench.kill('SIGINT');
  assert.deepEqual(await ended, [null, 'SIGINT']);
  assert.deepEqual(await readdir(TMPDIR), []);
});

test('replay writes the picture and fields', async (t) => {
  const folder = await scratch(t);
  const [png, pigment, wet] = ['a.png', 'pigment.npy', 'wet.npy'].map((name) => join(folder, name));
  const flags = ['--png', png, '--field', `pigment=${pigment}`, '--field', `wet=${wet}`];
  assert.match((await replay(t, log(...EVENTS, end(30)), flags)).state, /^tick 30 hash [0-9a-f]{32}$/);
  const picture = PNG.sync.read(await readFile(png));
  assert.deepEqual([picture.width, picture.height], [100, 70]);
  assert.match(await readFile(pigment, 'latin1'), /'shape': \(70, 100, 4\)/);
  const water = await readFile(wet);
  assert.equal(water.length, 128 + 4 * 70 * 100);
  assert.ok(water.readFloatLE(128 + 4 * (31 * 100 + 40)) > 0.2 && water.readFloatLE(128 + 4 * 99) === 0);
  assertOneLine(await replay(t, log(), ['--field', 'height=x']), 2, /no field "height", only: pigment, wet/);
});

test('--until and end at one tick give one state, in mid-stroke too', async (t) => {
  const { state } = await replay(t, log(...EVENTS, end(30)), ['--until', '10']);
  assert.equal((await replay(t, log(...EVENTS.slice(0, 2), end(10)))).state, state);
  const unapplied = await replay(t, log(...EVENTS.slice(0, 3), end(10)));
  assert.equal(unapplied.state, state);
  assert.match(unapplied.stderr, /warning: the log ends at tick 10/);
  assert.notEqual((await replay(t, log(...EVENTS, end(30)), ['--until', '11'])).state.slice(8), state.slice(8));
  assert.match((await replay(t, log(...EVENTS, end(4294967295)))).state, /^tick 4294967295 /);
});

test('a log gives one hash however it was saved', async (t) => {
  const clean = log(...EVENTS, end(30));
  const { state } = await replay(t, clean);
  for (const saved of [`\uFEFF${clean}`, clean.replaceAll('\n', '\r\n'), clean.replaceAll('\n', '\n \n'), clean.trim()])
    assert.equal((await replay(t, saved)).state, state);

  const cut = await replay(t, log(...EVENTS) + end(30).slice(0, 12));
  assert.equal(cut.state, (await replay(t, log(...EVENTS))).state);
  assert.match(cut.stderr, /:6: warning: the last line is cut off/);
});

test('a log cut anywhere in its last line replays up to there', async (t) => {
  const { state } = await replay(t, log(...EVENTS));
  const last = Buffer.from('  {"tick":25,"op":"down","x":1.5e1,"y":-2,"tool":"pén"}');
  for (const length of [3, 6, 11, 12, 32, 34, 41, 53]) {
    const cut = await replay(t, Buffer.concat([Buffer.from(log(...EVENTS)), last.subarray(0, length)]));
    assert.equal(cut.state, state);
    assert.equal(cut.stderr, `${cut.path}:6: warning: the last line is cut off, and was left out\n`);
  }
});

test('a log of a model that is no longer simulated replays with the oldest that is, and a warning', async (t) => {
  const present = await replay(t, log(...EVENTS).replace('"seed"', '"model":1,"seed"'));
  const older = await replay(t, log(...EVENTS).replace('"seed"', '"model":0,"seed"'));
  assert.deepEqual([older.status, older.state, present.stderr], [0, present.state, '']);
  assert.match(older.stderr, /:1: warning: this log was made with ink model 0 and is played with model \d/);
});

test('a log is streamed: a fault is reported while more is still to come', async (t) => {
  const pipe = join(await scratch(t), 'pipe');
  execFileSync('mkfifo', [pipe]);
  const result = inkpond(['replay', pipe, '--backend', 'cpu']);
  const writer = await open(pipe, 'w');
  t.after(() => writer.close());
  await writer.write(log(...EVENTS, '{"tick":30,"op":"spill"}'));
  assertOneLine(await result, 2, /pipe:6: .*no op "spill"/);
});

test('a bad log exits 2 with its line and the cause', async (t) => {
  for (const [text, line, cause] of [
    ['', 1, /empty/],
    ['{"inkpond":2}', 1, /log version 2/],
    ['{"inkpond":1,"model":99}', 1, /model 99/],
    ['{"inkpond":1,"kind":"oil"}', 1, /"kind" is "oil", but must be one of: ink/],
    ['{"inkpond":1,"width":1e9}', 1, /"width" is 1000000000, but must be from/],
    ['{"inkpond":1,"widht":100}', 1, /no key "widht"/],
    [log(EVENTS[1], EVENTS[0]), 3, /tick order/],
    [log('', '{"tick":1.5,"op":"up"}'), 3, /whole number/],
    [log('{"tick":1,"op":"down","x":1}'), 2, /"y" is missing/],
    [log('{"tick":1,"op":"up"', end(5)), 2, /not valid JSON/],
    [log(end(5), end(6)), 3, /goes on after "end"/],
    [log(' '.repeat(70000)), 2, /limit of 65536 bytes/],
    [log('['.repeat(60000)), 2, /depth/],
    [log('{"tick":1,"op":"down","x":[1],"y":1}'), 2, /"x" must be a number/],
    [log('{"tick":4294967296,"op":"up"}'), 2, /"tick" is 4294967296, but must be from/],
    [log('{"tick":1,"tick":2,"op":"up"}'), 2, /duplicate/],
    [log('{"tick":1,"op":"up"}\n'.repeat(100_001), end(5)), 100_002, /limit of 100000 events/],
    [log(EVENTS[0]).concat('the end'), 3, /not valid JSON/],
    [HEADER.slice(0, 20), 1, /starts with a JSON object with "inkpond":1/],
    [Buffer.from(`\uFEFF${log(...EVENTS)}`, 'utf16le'), 1, /UTF-8/],
  ]) {
    const result = await replay(t, text);
    assertOneLine(result, 2, cause);
    assert.ok(result.stderr.startsWith(`${result.path}:${line}: `), result.stderr);
  }
});
