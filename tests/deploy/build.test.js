// What someone who builds inkpond is given, and what they are refused.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { scratch } from '../support/command.js';

const ROOT = fileURLToPath(new URL('../..', import.meta.url));

function run(program, flags, env) {
  const { status, stdout, stderr } = spawnSync(program, flags, {
    cwd: ROOT,
    env: { ...process.env, ...env },
    encoding: 'utf8',
  });
  return { status, stdout, stderr: stderr.replace(/\s+/g, ' ') };
}

const ONLY_X86 = { skip: process.arch !== 'x64' && 'it uses flags for x86' };
const WITH_FMA = process.arch === 'x64' ? '-march=x86-64-v3' : '';
const configure = (folder, CFLAGS, ...options) => run('cmake', ['-G', 'Ninja', '-B', folder, ...options], { CFLAGS });

test("a packager's build has no tests, survives warnings, and keeps its assertions and its arithmetic", async (t) => {
  const folder = await scratch(t);
  const { status, stderr } = configure(folder, `-DNDEBUG -ffp-contract=fast ${WITH_FMA}`, '-DCMAKE_BUILD_TYPE=Release');
  assert.equal(status, 0, stderr);
  assert.doesNotMatch(await readFile(join(folder, 'CMakeCache.txt'), 'utf8'), /cmocka/);
  const commands = run('ninja', ['-C', folder, '-t', 'commands']).stdout.split('\n');
  const compilations = commands.filter((command) => / -c \S+\.c$/.test(command));
  assert.ok(compilations.length > 100);
  for (const command of compilations) {
    assert.doesNotMatch(command, /-Werror/);
    assert.equal(command.match(/-[DU]NDEBUG/g).at(-1), '-UNDEBUG');
    assert.equal(command.match(/-ffp-contract=\w+/g).at(-1), '-ffp-contract=off');
  }

  // This file rotates points, which gcc 12 would do with one fused instruction.
  const rotating = compilations.find((command) => command.endsWith('/waves/scene.c'));
  const assembly = run('sh', ['-c', `cd "$0" && ${rotating.replace(/ -MD .* -c /, ' -S -o - ')}`, folder]);
  assert.equal(assembly.status, 0, assembly.stderr);
  assert.doesNotMatch(assembly.stdout, /\sv?fn?m(add|sub)/);

  const inexact = configure(folder, '', '-DCMAKE_C_FLAGS=-O2 -ffast-math');
  assert.equal(inexact.status, 1);
  assert.match(inexact.stderr, /cannot be built with -ffast-math/);
});

test('CMake refuses a 32-bit compiler', ONLY_X86, async (t) => {
  const withoutLinking = '-DCMAKE_TRY_COMPILE_TARGET_TYPE=STATIC_LIBRARY';
  const { status, stderr } = configure(await scratch(t), '-m32', withoutLinking);
  assert.equal(status, 1);
  assert.match(stderr, /inkpond needs a 64-bit system/);
});

test('deploy/run refuses 32-bit programs on a 64-bit kernel, before it looks at packages', async (t) => {
  const folder = await scratch(t);
  const programs = { getconf: 'echo 32', 'dpkg-query': 'exit 1', 'apt-get': 'exit 9', sudo: 'exit 9' };
  for (const [name, script] of Object.entries(programs))
    await writeFile(join(folder, name), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  const { status, stderr } = run('deploy/run', [], { PATH: `${folder}:${process.env.PATH}` });
  assert.equal(status, 1);
  assert.match(stderr, /^inkpond needs a 64-bit system, and this one is 32-bit\./);
});

test('Mesa is installed for a GPU by Intel or AMD, and for no other', async (t) => {
  const folder = await scratch(t);
  const packages = () => run('sh', ['-c', '. deploy/setup.sh; gpu_packages "$0"', folder]).stdout;
  assert.equal(packages(), '');
  await mkdir(join(folder, 'renderD128/device'), { recursive: true });
  for (const [vendor, expected] of [
    ['0x8086', /libgl1-mesa-dri/],
    ['0x1002', /libgl1-mesa-dri/],
    ['0x10de', /^$/],
  ]) {
    await writeFile(join(folder, 'renderD128/device/vendor'), `${vendor}\n`);
    assert.match(packages(), expected);
  }
});
