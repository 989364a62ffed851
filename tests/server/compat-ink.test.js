// Nobody's painting changes: each model of ink keeps its pictures, and a sheet of model 1 takes new paint.
import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { test } from 'node:test';
import { PNG } from 'pngjs';
import { digest, fixture, readExpected, readJson, serveRoom } from '../compat/fixtures.js';
import { paint, releasedLog } from '../compat/paintings.js';
import { replay, scratch } from '../support/command.js';
import { logOf, openLog, Replay, runJob, smallRoom, timeline } from '../support/history.js';
import { line, WireClient } from '../support/wire-client.js';

const released = await readJson('paintings/release.json');
const expected = await readExpected();

for (const [name, picture] of Object.entries(released)) {
  test(`the release's ${name} has the pixels that the release gave it`, async (t) => {
    assert.equal((await paint(t, await releasedLog(name))).picture, picture);
  });
}

test('the log of model 2 gives its hash and its picture', async (t) => {
  assert.deepEqual(await paint(t, await readFile(fixture('ink-model-2.jsonl'))), await readJson('ink-model-2.json'));
});

test('a log of model 1 opens in a room and replays there, without a warning', async (t) => {
  const { host } = await smallRoom(t);
  const log = await releasedLog('line-and-wash');
  assert.equal((await openLog(host, log)).text, undefined);
  assert.equal(host.sheet.settings.model, 1);
  assert.equal((await timeline(host)).older_model, false);
  assert.equal(digest(await host.serverPixels()), released['line-and-wash']);
  const player = await Replay.open(host);
  assert.equal(await player.stateAt(600), (await replay(t, log, ['--until', '600'])).state);
});

const changesOfModel = (events) => events.filter((event) => 'model' in event);

/** The open sheet's log, which must replay to the live state. */
async function checkedLog(t, host) {
  const log = await host.log();
  const { state, stderr } = await replay(t, log.text);
  assert.deepEqual([state, stderr], [log.state, '']);
  return log;
}

test("the released room's sheet takes new strokes, in model 2", async (t) => {
  const server = await serveRoom(t, expected.id, 'room.gz');
  const host = await WireClient.join(server, expected.hellos.host);
  const { width } = host.sheet;
  const old = { pixels: await host.serverPixels(), events: (await host.log()).events, end: (await timeline(host)).end };

  // The new strokes stay to the right of this column. The brush scrubs across the line in row 33.
  const CLEAR_UP_TO = 48;
  const penLine = line([54, 33.5], [71, 33.5], { tool: 'pen', size: 1 });
  const scrubs = [0, 1, 2].flatMap(() => line([62, 20], [62, 50], { tool: 'brush', size: 1 }));
  const darknessOfLine = (pixels) => {
    const green = 4 * (33 * width + 62) + 1;
    return Math.log(old.pixels[green] / pixels[green]);
  };

  async function paintAndDry(...sent) {
    host.paint(...sent);
    await host.untilStill();
    return host.serverPixels();
  }

  assert.equal(host.sheet.settings.model, 1);
  const drawn = await paintAndDry(...penLine);
  const melted = await paintAndDry({ op: 'set', dry: 1 }, ...scrubs);
  const { events, text } = await checkedLog(t, host);

  await t.test('the change of model is logged once, just before the first of them', () => {
    assert.deepEqual(events.slice(0, old.events.length), old.events);
    const [set, down] = events.slice(old.events.length);
    assert.deepEqual(changesOfModel(events), [set]);
    assert.deepEqual([set.op, set.model, down.op, down.tick], ['set', 2, 'down', set.tick]);
  });

  await t.test('every pixel away from them is unchanged', () => {
    const away = (pixels) => pixels.filter((_, i) => Math.floor(i / 4) % width < CLEAR_UP_TO);
    assert.ok(away(old.pixels).some((level) => level < 200));
    assert.deepEqual(away(melted), away(old.pixels));
  });

  await t.test('water melts the line, which in model 1 it would not', async (subtest) => {
    const [header, ...lines] = text.trim().split('\n').map(JSON.parse);
    const png = join(await scratch(subtest), 'model-1.png');
    await replay(subtest, logOf(header, ...lines.filter((event) => !('model' in event))), ['--png', png]);
    const shareLeft = (pixels) => darknessOfLine(pixels) / darknessOfLine(drawn);
    const [now, then] = [shareLeft(melted), shareLeft(PNG.sync.read(await readFile(png)).data)];
    assert.ok(now < 0.4 && then > 0.7, `${now} of the line is left, and ${then} in model 1`);
  });

  await t.test('a rewind to before them restores the picture and the model', async (subtest) => {
    await runJob(host, { type: 'rewind', tick: old.end });
    assert.deepEqual(changesOfModel((await checkedLog(subtest, host)).events), []);
    assert.deepEqual(await host.serverPixels(), old.pixels);
  });

  await t.test('painting again changes the model again', async (subtest) => {
    assert.deepEqual(await paintAndDry(...penLine), drawn);
    assert.equal(changesOfModel((await checkedLog(subtest, host)).events).length, 1);
  });

  await t.test("removing that painter's marks restores the picture, and keeps the change of model", async (subtest) => {
    await runJob(host, { type: 'remove_marks', person: host.welcome.person });
    assert.equal(changesOfModel((await checkedLog(subtest, host)).events).length, 1);
    assert.deepEqual(await host.serverPixels(), old.pixels);
  });
});
