// `inkpond check`, on a driver that is right and on one that is made to compute a kernel wrongly.
import assert from 'node:assert/strict';
import { readdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { test } from 'node:test';
import { inkpond, scratch } from '../support/command.js';

const ROOT = new URL('../../', import.meta.url);
const read = (path) => readFile(new URL(path, ROOT), 'utf8');

/** The name of every kernel, without that of its set. */
async function declaredKernels() {
  const files = (await readdir(new URL('shaders/', ROOT), { recursive: true })).filter((f) => f.endsWith('.def'));
  const texts = await Promise.all(files.map((file) => read(`shaders/${file}`)));
  return [...texts.join('').matchAll(/^KERNEL\((\w+)/gm)].map((match) => match[1]);
}

/** Mesa can dump each shader, and read a changed one back. This makes one kernel flip the lowest bit that it stores. */
async function miscompile(folder, kernel) {
  for (const name of await readdir(folder)) {
    const text = await readFile(join(folder, name), 'utf8');
    if (text.includes(`\nMAIN(${kernel}(`))
      await writeFile(join(folder, name), text.replace('p.x, p.y)] = w;', 'p.x, p.y)] = w ^ 1;'));
  }
  return { MESA_SHADER_READ_PATH: folder };
}

test('check runs every kernel on both back ends', async (t) => {
  const shaders = await scratch(t);
  const { status, stdout } = await inkpond(['check', '--quick'], { MESA_SHADER_DUMP_PATH: shaders });
  assert.equal(status, 0, stdout);
  assert.match(stdout, /^Driver: .*OpenGL 4\.\d/m);
  const agreeing = [...stdout.matchAll(/^(\w+) +agrees, hash [0-9a-f]{32}$/gm)].map((match) => match[1]);
  assert.deepEqual(agreeing, ['ink', 'ripple', 'water', 'quantum']);
  const timed = [...stdout.matchAll(/^\w+\.(\w+) +\d+ +\d+\.\d$/gm)].map((match) => match[1]);
  assert.deepEqual(timed.sort(), (await declaredKernels()).sort());

  const skip = !/^Driver: .*Mesa/m.test(stdout) && 'only Mesa can replace a shader';
  const wrong = await miscompile(shaders, 'step_pml');
  await t.test('and names the one that is wrong by a bit', { skip }, async () => {
    const report = await inkpond(['check', '--quick', '--kind', 'ripple'], wrong);
    assert.equal(report.status, 1, report.stdout);
    const [, found, expected] = /^ripple +DIFFERS first in kernel ripple\.step_pml: .* (0x\w+) on GL and (0x\w+)/m.exec(
      report.stdout,
    );
    assert.equal(Number(found) ^ Number(expected), 1);
    assert.match(report.stdout, /The check FAILED\.\n$/);
  });
  await t.test('and the server refuses a driver that gets only waves wrong', { skip }, async () => {
    const server = await inkpond(['serve', '--port', '0', '--data', await scratch(t), '--backend', 'gl'], wrong);
    assert.equal(server.status, 1);
    assert.match(server.stderr, /disagrees with the CPU on the ripple test scene/);
  });
});

test("check's ink scene uses every tool", async () => {
  const [, row] = /^\| `tool` \|(.*?)\|/m.exec(await read('protocol/ink.md'));
  const used = (await read('server/sheet/test_scenes/ink.jsonl')).matchAll(/"tool":"(\w+)"/g);
  assert.deepEqual(new Set([...used].map((match) => match[1])), new Set(row.match(/(?<=`)\w+/g)));
});

test('check fails, and says why, if there is no driver', async () => {
  const { status, stdout } = await inkpond(['check', '--quick'], { __EGL_VENDOR_LIBRARY_FILENAMES: '/nowhere.json' });
  assert.equal(status, 1);
  assert.match(stdout, /^GL cannot run: .*EGL/m);
});
