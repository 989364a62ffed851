// The logs whose pictures must never change, and what `inkpond replay` makes of one.
import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { PNG } from 'pngjs';
import { replay, scratch } from '../support/command.js';
import { digest, fixture } from './fixtures.js';

/**
 * One of the first release's guide logs, or its showpiece, with `"model":1` added to its header.
 * @param {string} name
 */
export const releasedLog = async (name) => gunzipSync(await readFile(fixture(`paintings/${name}.jsonl.gz`)));

/**
 * Replays a log, which must give no warning. Resolves to its last state and the SHA-256 of its RGBA picture.
 * @param {Pick<import('node:test').TestContext, 'after'>} t
 * @param {Buffer | string} log
 */
export async function paint(t, log) {
  const png = join(await scratch(t), 'picture.png');
  const { status, stderr, state } = await replay(t, log, ['--png', png, '--threads', '1']);
  assert.deepEqual([status, stderr], [0, '']);
  return { state, picture: digest(PNG.sync.read(await readFile(png)).data) };
}
