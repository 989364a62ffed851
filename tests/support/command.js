// The inkpond binary as a command, and scratch files for it.
import { execFile } from 'node:child_process';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { BINARY } from './server.js';

/** Resolves to `{ status, stdout, stderr }`, whatever the status. */
export function inkpond(args, env = {}) {
  return new Promise((resolve) => {
    execFile(BINARY, args, { env: { ...process.env, ...env }, timeout: 120_000 }, (error, stdout, stderr) =>
      resolve({ status: error ? (error.code ?? error.signal) : 0, stdout, stderr }),
    );
  });
}

/** A folder that goes when the test ends. */
export async function scratch(t) {
  const folder = await mkdtemp(join(tmpdir(), 'inkpond-test-'));
  t.after(() => rm(folder, { recursive: true }));
  return folder;
}

/** Replays a log on the CPU. Adds `path`, and `state`, the last line of the output. */
export async function replay(t, log, flags = []) {
  const path = join(await scratch(t), 'log.jsonl');
  await writeFile(path, log);
  const result = await inkpond(['replay', path, '--backend', 'cpu', ...flags]);
  return { ...result, path, state: result.stdout.trim().split('\n').at(-1) };
}
