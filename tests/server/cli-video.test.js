// `inkpond replay` with --video and --frames.
import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { test } from 'node:test';
import { PNG } from 'pngjs';
import { inkpond, scratch } from '../support/command.js';
import { BINARY, until } from '../support/server.js';
import { decode, difference, playable } from '../support/video.js';

const WASH = `{"inkpond":1,"kind":"ink","width":151,"height":71}
{"tick":10,"op":"down","tool":"brush","x":20,"y":30,"size":1,"load":1,"color":"#d02020"}
{"tick":30,"op":"move","x":130,"y":40}
{"tick":40,"op":"up"}
`;
const ENDLESS_RIPPLE = `{"inkpond":1,"kind":"ripple","width":32,"height":32}
{"tick":0,"op":"set","edge":"periodic","damping":0}
{"tick":0,"op":"drop","x":10,"y":10}
{"tick":4000000000,"op":"end"}
`;
const end = (tick) => `{"tick":${tick},"op":"end"}\n`;
const readPng = async (path) => PNG.sync.read(await readFile(path));

/** A folder that holds a log, and a way to replay it with files named there. */
async function setUp(t, log) {
  const folder = await scratch(t);
  const at = (name) => join(folder, name);
  await writeFile(at('log'), log);
  const command = ['replay', at('log'), '--backend', 'cpu', '--threads', '1'];
  return { folder, at, command, run: (flags, env) => inkpond([...command, ...flags], env) };
}

test('a video lasts as long as its log, ends on its picture, and changes no hash', async (t) => {
  const { folder, at, run } = await setUp(t, WASH + end(61));
  const name = '-y $(x); "李明" %d rtmp:.mp4';
  const exported = await run(['--video', at(name), '--frames', at('frames')]);
  assert.deepEqual(exported, await run(['--png', at('last.png')]));
  assert.deepEqual((await readdir(folder)).sort(), [name, 'frames', 'last.png', 'log']);

  const video = await playable(at(name));
  assert.deepEqual(video, { width: 150, height: 70, frames: 31 });
  const picture = await readPng(at('last.png'));
  const [first, last] = await decode(at(name), video, [0, 30]);
  const [near, far] = [difference(last, picture), difference(first, picture)];
  assert.ok(near < 5 && far > 10, `${near}, ${far}`);
  assert.equal((await readdir(at('frames'))).length, 31);
  assert.ok((await readPng(at('frames/000031.png'))).data.equals(picture.data));
});

test('a video can be quick, stop early and cross a long rest, and is at most full HD', async (t) => {
  const { at, run } = await setUp(t, `${WASH}{"tick":50,"op":"clear"}\n${end(4294967295)}`);
  const frames = async (...flags) => {
    const { stdout } = await run(['--video', at('a.mp4'), ...flags]);
    return [stdout.split(' ')[1], (await playable(at('a.mp4'))).frames];
  };
  assert.deepEqual(await frames('--speed', '4', '--until', '40'), ['40', 5]);
  const [tick, count] = await frames('--speed', '10');
  assert.ok(tick === '4294967295' && count >= 30 && count < 60, `${count} frames`);

  await writeFile(at('log'), '{"inkpond":1,"width":101,"height":2401}');
  await frames();
  assert.deepEqual(await playable(at('a.mp4')), { width: 80, height: 1920, frames: 1 });
});

test('a video needs no other program, even of the smallest sheet, and has the colour of the picture', async (t) => {
  const { folder, at, run } = await setUp(t, `{"inkpond":1,"kind":"ripple","width":8,"height":10}\n${end(6)}`);
  assert.equal((await run(['--video', at('a.mp4'), '--png', at('a.png')], { PATH: folder })).status, 0);
  const video = await playable(at('a.mp4'));
  assert.deepEqual(video, { width: 16, height: 20, frames: 3 });
  const pictures = [...(await decode(at('a.mp4'), video, [2])), await readPng(at('a.png'))];
  const mean = ({ data }, channel) =>
    data.reduce((sum, value, i) => sum + (i % 4 === channel) * value, 0) / (data.length / 4);
  for (const channel of [0, 1, 2]) {
    const [played, shaded] = pictures.map((picture) => mean(picture, channel));
    assert.ok(Math.abs(played - shaded) < 3, `${played}, not ${shaded}`);
  }
});

test('a video that fails or is interrupted leaves what was there before', async (t) => {
  const { folder, at, command, run } = await setUp(t, WASH + end(600));
  const video = ['--video', at('a.mp4')];
  await writeFile(at('a.mp4'), 'before');
  const limited = spawnSync('sh', [
    '-c',
    'trap "" XFSZ; exec prlimit --fsize=500 "$@"',
    'sh',
    BINARY,
    ...command,
    ...video,
  ]);
  assert.equal(String(limited.stderr), 'inkpond: cannot write the video: File too large\n');
  assert.match((await run(['--video', folder])).stderr, /not an ordinary file/);
  assert.match((await run(['--video', at('no/a.mp4')])).stderr, /cannot write .*no\/a.mp4: No such file/);

  await writeFile(at('log'), `${WASH}{"tick":50,"op":"spill"}\n`);
  const bad = await run(video);
  assert.ok(bad.status === 2 && bad.stderr.startsWith(`${at('log')}:5: `), bad.stderr);

  await writeFile(at('log'), ENDLESS_RIPPLE);
  const child = spawn(BINARY, [...command, ...video]);
  t.after(() => child.kill());
  await until(async () => (await readdir(folder)).length > 2);
  child.kill('SIGINT');
  assert.deepEqual(await once(child, 'exit'), [null, 'SIGINT']);
  assert.deepEqual((await readdir(folder)).sort(), ['a.mp4', 'log']);
  assert.equal(await readFile(at('a.mp4'), 'utf8'), 'before');
});
