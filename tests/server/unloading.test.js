// Sheets that leave memory while nothing uses them, and come back.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { describe, test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { replay, scratch } from '../support/command.js';
import { smallRoom, timeline } from '../support/history.js';
import { assertRefused, until } from '../support/server.js';
import { Timelapse } from '../support/timelapse.js';
import { decode, playable } from '../support/video.js';
import { line, WireClient } from '../support/wire-client.js';

const pencil = (y) => line([20, y], [300, y], { tool: 'pencil' });
const FIX = { op: 'fix' };
const HOME = 2;

/** A room whose sheets leave at once. The host is on the sheet `id`, which has one stroke and a changed setting. */
async function start(t) {
  const room = await smallRoom(t, ['--sheet-idle', '0']);
  const { server, host } = room;
  const { id } = await host.addSheet();
  host.paint({ op: 'set', flow: 0.25 }, ...pencil(40), FIX);
  await host.untilStill();
  const loaded = () => server.metric('inkpond_loaded_sheets');
  const untilLoaded = (count) => until(async () => (await loaded()) === count);
  const open = (sheet) => host.roundTrip({ type: 'open', sheet });
  const leave = () => open(HOME).then(() => untilLoaded(1));
  const get = (path) => server.fetch(`r/${server.code}/${path}`, { secret: server.hostKey });
  return { ...room, id, loaded, untilLoaded, open, leave, get };
}

describe('unloading', { concurrency: true }, () => {
  test('a sheet comes back with its state, its picture, its settings and its undo', async (t) => {
    const { host, id, open, leave, get } = await start(t);
    const oneStroke = await host.serverPixels();
    host.paint(...pencil(120));
    await host.untilStill();
    const [{ state }, twoStrokes] = [await host.log(), await host.serverPixels()];
    await leave();
    assert.equal((await get(`sheets/${id}.jsonl`)).headers.get('inkpond-state'), state);
    await leave();

    host.received.length = 0;
    host.pruneReceived();
    await open(id);
    assert.equal(host.sheet.settings.flow, 0.25);
    await host.untilExact();
    assert.ok(host.pixels().equals(twoStrokes));
    host.paint({ op: 'undo' });
    await host.untilStill();
    assert.ok((await host.serverPixels()).equals(oneStroke));
  });

  test('a blank sheet whose paper takes several slices to make leaves too', async (t) => {
    const { server, host } = await smallRoom(t, ['--sheet-idle', '0']);
    await host.addSheet({ width: 2048, height: 1536 });
    await host.next('update', ({ sheet }) => sheet === host.sheet.id);
    await host.roundTrip({ type: 'open', sheet: HOME });
    await until(async () => (await server.metric('inkpond_loaded_sheets')) === 1);
  });

  test('events for a sheet that has left wait for it, and then land in order', async (t) => {
    const { host, id, open, leave } = await start(t);
    await leave();
    const events = [...pencil(80), ...pencil(120), FIX];
    await host.roundTrip({ type: 'events', sheet: id, first: host.number + 1, events });
    await leave();
    await open(id);
    const log = await host.log();
    assert.deepEqual(
      log.events.slice(12).map(({ op }) => op),
      events.map(({ op }) => op),
    );
    assert.equal((await replay(t, log.text)).state, log.state);
    assert.equal(host.last('refused'), undefined);
  });

  test('a timelapse of a sheet that has left ends on its picture', async (t) => {
    const { host, leave } = await start(t);
    const timelapse = await Timelapse.create(host, 3);
    await leave();
    const path = join(await scratch(t), 'timelapse.mp4');
    await writeFile(path, await timelapse.finished());
    const video = await playable(path);
    const [{ data }] = await decode(path, video, [video.frames - 1]);
    const lightOfRow = (y) => data.subarray(4 * video.width * y, 4 * video.width * (y + 1)).reduce((a, b) => a + b);
    assert.ok(Math.min(lightOfRow(39), lightOfRow(40)) < 0.95 * lightOfRow(120), 'the stroke is there');
    await leave();
  });

  test('each route answers for a sheet that has left as it does for one in memory', async (t) => {
    const { id, open, leave, get } = await start(t);
    for (const ending of ['.png', '.jsonl', '/track.jpg', '/field.npy', '/scene.jsonl', '/probes.csv', '/screen.csv']) {
      async function answer() {
        const response = await get(`sheets/${id}${ending}`);
        return [response.status, Buffer.from(await response.arrayBuffer())];
      }
      await leave();
      const whenLeft = await answer();
      await open(id);
      assert.deepEqual(whenLeft, await answer(), ending);
    }
  });

  test('each message that names a sheet can name one that has left', async (t) => {
    const { server, host, id, leave } = await start(t);
    const vectors = JSON.parse(await readFile(new URL('../../protocol/vectors.json', import.meta.url)));
    const messages = vectors.least_roles.map(({ message }) => message).filter(({ sheet }) => sheet);
    assert.ok(messages.length > 10);
    for (const message of messages.filter(({ type }) => type !== 'remove_sheet')) {
      await leave();
      await host.roundTrip({ ...message, sheet: id });
      assert.notEqual(host.last('refused')?.reason, 'limit', message.type);
      await until(() => host.last('job')?.state !== 'running');
      const added = host.last('sheets').sheets.filter((sheet) => sheet.id > id);
      await host.roundTrip(
        { type: 'gather', sheet: HOME },
        { type: 'end_replay' },
        ...added.map((sheet) => ({ type: 'remove_sheet', sheet: sheet.id })),
      );
    }
    assert.deepEqual(await server.stop(), { code: 0, signal: null });
  });

  test('a sheet stays in memory while its changes cannot be saved', async (t) => {
    const { server, host, id, rejoin, loaded, untilLoaded, open } = await start(t);
    const limitFiles = (size) => execFileSync('prlimit', [`--pid=${server.pid}`, `--fsize=${size}:`]);
    limitFiles(1);
    host.paint(...pencil(120), FIX);
    assert.equal((await host.next('storage')).ok, false);
    const picture = await host.serverPixels();
    await open(HOME);
    await sleep(300);
    assert.equal(await loaded(), 2);
    limitFiles('unlimited');
    await untilLoaded(1);
    await server.kill();
    await server.restart();
    const again = await rejoin();
    await again.roundTrip({ type: 'open', sheet: id });
    assert.ok((await again.serverPixels()).equals(picture));
  });

  test('a sheet whose keyframe is refused by the file stays in memory until another is saved', async (t) => {
    const { server, host, file, loaded, untilLoaded, open } = await start(t);
    const sql = (statement) => execFileSync('sqlite3', ['-cmd', '.timeout 9000', file, statement]);
    sql("CREATE TRIGGER no_space BEFORE INSERT ON plane BEGIN SELECT raise(FAIL, 'full'); END");
    await timeline(host);
    await open(HOME);
    await until(() => /keyframe\.dropped/.test(server.output));
    await sleep(300);
    assert.equal(await loaded(), 2);
    sql('DROP TRIGGER no_space');
    await untilLoaded(1);
  });

  test('a room opens without its unused sheets, which the overview and the export still show', async (t) => {
    const { server, host, id, rejoin, loaded, untilLoaded, leave, get } = await start(t);
    const png = Buffer.from(await (await host.download('png')).arrayBuffer());
    await host.addSheet();
    await leave();
    await server.restart(['--sheet-idle', '600']);
    const again = await rejoin();
    await again.roundTrip({ type: 'overview', on: true });
    const thumbnails = new Map();
    while (thumbnails.size < 3) {
      const { sheet, patches } = await again.next('thumbnail');
      thumbnails.set(sheet, patches[0].image);
    }
    assert.ok(thumbnails.get(id).length > thumbnails.get(id + 1).length, 'a stroke takes more bytes than blank paper');
    assert.equal(await loaded(), 1);

    const zip = join(await scratch(t), 'all.zip');
    await writeFile(zip, Buffer.from(await (await get('all.zip')).arrayBuffer()));
    assert.ok(execFileSync('unzip', ['-p', zip, '02*.png']).equals(png));
    await untilLoaded(3);

    const late = await WireClient.join(server, { key: server.hostKey, sheet: id });
    assert.equal(late.sheet.settings.flow, 0.25);
  });

  test('a damaged keyframe is found when its sheet is loaded, and a damaged log stops only that sheet', async (t) => {
    const { server, host, id, rejoin, sql, leave } = await start(t);
    const picture = await host.serverPixels();
    await leave();
    await server.stop();
    sql('UPDATE chunk SET bytes = substr(bytes, 2)');
    await server.restart();
    const again = await rejoin();
    await again.roundTrip({ type: 'open', sheet: id });
    assert.deepEqual([again.last('warning').code, again.last('warning').sheet], ['sheet_rebuilt', id]);
    assert.ok((await again.serverPixels()).equals(picture));

    await server.stop();
    sql('UPDATE chunk SET bytes = substr(bytes, 2); UPDATE batch SET lines = substr(lines, 1, 20)');
    await server.restart();
    const later = await rejoin();
    await assert.rejects((await Timelapse.create(later, 3, id)).finished(), /could not be loaded/);
    await later.roundTrip({ type: 'open', sheet: id });
    assert.deepEqual([later.last('warning').code, later.last('rights').barrier], ['sheet_unloadable', 'unloadable']);
  });

  test('a sheet that there is no memory to load is refused in plain words, and can be removed', async (t) => {
    const { server, id, rejoin, sql, leave, get } = await start(t);
    await leave();
    await server.stop();
    sql(`UPDATE sheet SET header = json_set(header, '$.width', 4096, '$.height', 4096) WHERE id = ${id}`);
    await server.restart(['--memory', '1500']);
    const again = await rejoin();
    const download = assertRefused(get(`sheets/${id}.png`), 503, /not have enough memory/);
    await again.roundTrip({ type: 'open', sheet: id });
    await download;
    await assert.rejects((await Timelapse.create(again, 3, id)).finished(), /not have enough memory/);
    assert.deepEqual([again.last('refused').code, again.sheet.id], ['no_memory', HOME]);
    await again.roundTrip({ type: 'remove_sheet', sheet: id });
    assert.equal(again.last('sheets').sheets.length, 1);
  });

  test('the limit of 128 sheets leaves out those that are not in memory', async (t) => {
    const { host, leave } = await start(t);
    const add = Array(70).fill({ type: 'add_sheet', width: 16, height: 16 });
    await host.roundTrip(...add);
    await leave();
    await host.roundTrip(...add);
    assert.equal(host.last('sheets').sheets.length, 142);
  });
});
