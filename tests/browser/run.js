// usage: node browser/run.js [FILE...]
// Runs these test files, or all of them, in a few processes. `node --test` would start Playwright and Chromium anew for
// each file.
import { mkdtempSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { run, test } from 'node:test';
import { spec, tap } from 'node:test/reporters';
import { fileURLToPath, pathToFileURL } from 'node:url';

const PROCESSES = 3;

/** The largest come first, so that the processes end at about the same time. */
function allFiles() {
  const folder = fileURLToPath(new URL('.', import.meta.url));
  return readdirSync(folder)
    .filter((name) => name.endsWith('.test.js'))
    .map((name) => join(folder, name))
    .sort((a, b) => statSync(b).size - statSync(a).size);
}

function startProcesses(files) {
  const claims = mkdtempSync(join(tmpdir(), 'inkpond-claims-'));
  process.once('exit', () => rmSync(claims, { recursive: true }));
  process.env.BROWSER_TESTS = JSON.stringify({ files, claims });
  run({ files: Array(PROCESSES).fill(fileURLToPath(import.meta.url)), concurrency: PROCESSES })
    .on('test:fail', () => (process.exitCode = 1))
    .compose(process.stdout.isTTY ? new spec() : tap)
    .pipe(process.stdout);
}

/** Whether this process is the first to make that file. */
function claim(path) {
  try {
    writeFileSync(path, '', { flag: 'wx' });
    return true;
  } catch (error) {
    if (error.code === 'EEXIST') return false;
    throw error;
  }
}

async function runUnclaimedFiles({ files, claims }) {
  const { runFile } = await import('./harness.js');
  // One test encloses the files, or the browser would close after the first.
  await test('browser', async (t) => {
    for (const [index, file] of files.entries())
      if (claim(join(claims, String(index))))
        await t.test(basename(file), (parent) => runFile(parent, pathToFileURL(file)));
  });
}

if (process.env.BROWSER_TESTS) await runUnclaimedFiles(JSON.parse(process.env.BROWSER_TESTS));
else startProcesses(process.argv.length > 2 ? process.argv.slice(2) : allFiles());
