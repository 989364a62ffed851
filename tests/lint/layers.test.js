// The check of the server's includes fails on each thing that it is meant to find.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';

const CHECK = fileURLToPath(new URL('layers.js', import.meta.url));

/** Checks a server with the layers `low` and `high`, whose files each include the files listed. */
function check(t, files) {
  const root = mkdtempSync(join(tmpdir(), 'inkpond-layers-'));
  t.after(() => rmSync(root, { recursive: true }));
  writeFileSync(join(root, 'CMakeLists.txt'), 'foreach(layer low high)\n');
  for (const [path, includes] of Object.entries(files)) {
    mkdirSync(dirname(join(root, 'server', path)), { recursive: true });
    writeFileSync(join(root, 'server', path), includes.map((header) => `#include "${header}"\n`).join(''));
  }
  const { status, stderr } = spawnSync(process.execPath, [CHECK, root], { encoding: 'utf8' });
  assert.equal(status, stderr ? 1 : 0);
  return stderr;
}

const circleOf = (count) =>
  Object.fromEntries(Array.from({ length: count }, (_, i) => [`low/m${i}.h`, [`low/m${(i + 1) % count}.h`]]));

test('includes may point down, up to a parent folder, and round a circle of ten', (t) => {
  assert.equal(check(t, { ...circleOf(10), 'high/a.h': ['low/m0.h', 'high/x/b.h'], 'high/x/b.h': ['high/a.h'] }), '');
});

test('an include that points upwards fails', (t) => {
  assert.match(check(t, { 'low/a.c': ['high/b.h'], 'high/b.h': [] }), /low\/a.c includes high\/b.h/);
});

test('a folder that is in no layer fails', (t) => {
  assert.match(check(t, { 'stray/a.c': ['low/b.h'], 'low/b.h': [] }), /stray\/a.c is in no layer/);
});

test('sibling folders that include each other fail', (t) => {
  const files = { 'low/x/a.c': ['low/y/b.h'], 'low/y/b.h': [], 'low/y/deep/c.c': ['low/x/d.h'], 'low/x/d.h': [] };
  assert.match(check(t, files), /low\/x and low\/y include each other/);
});

test('a circle of eleven modules fails', (t) => {
  assert.match(check(t, circleOf(11)), /11 modules form a circle/);
});
