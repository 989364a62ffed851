// usage: node tests/compat/make-painting-fixtures.js 2
//        INKPOND=path/to/release/inkpond node tests/compat/make-painting-fixtures.js 1
// Records what a model of ink paints, for tests/server/compat-ink.test.js. Never run it for a released model to mend
// a test.
//   1  paintings/release.json: the picture of each log in that folder
//   2  ink-model-2.json: the state and the picture of ink-model-2.jsonl
import { readdir, readFile, writeFile } from 'node:fs/promises';
import { fixture } from './fixtures.js';
import { paint, releasedLog } from './paintings.js';

const cleanUps = [];
const context = { after: (cleanUp) => cleanUps.push(cleanUp) };
const writeJson = (name, value) => writeFile(fixture(name), `${JSON.stringify(value, null, 1)}\n`);

async function recordModel1() {
  const pictures = {};
  for (const file of (await readdir(fixture('paintings'))).sort()) {
    const [, name] = /(.*)\.jsonl\.gz$/.exec(file) ?? [];
    if (name) pictures[name] = (await paint(context, await releasedLog(name))).picture;
  }
  await writeJson('paintings/release.json', pictures);
}

async function recordModel2() {
  await writeJson('ink-model-2.json', await paint(context, await readFile(fixture('ink-model-2.jsonl'))));
}

const record = { 1: recordModel1, 2: recordModel2 }[process.argv[2]];
if (!record) throw new Error('Name the model, 1 or 2.');
try {
  await record();
} finally {
  await Promise.all(cleanUps.map((cleanUp) => cleanUp()));
}
