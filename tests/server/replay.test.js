// Replays in a room, seeking and the track.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { PNG } from 'pngjs';
import { replay, scratch } from '../support/command.js';
import { line, WireClient, WASH } from '../support/wire-client.js';
import { sendAndAwait, difference, logOf, openLog, Replay, smallRoom, timeline } from '../support/history.js';
import { Relay } from '../support/relay.js';
import { until } from '../support/server.js';

const END = 240;
const at = (tick, events) => events.map((event, i) => ({ tick: tick + 3 * i, ...event }));
const SCENES = {
  ink: [...at(10, line([10, 20], [120, 40], { size: 1 })), ...at(90, line([64, 0], [64, 64], { ...WASH, load: 1 }))],
  ripple: [{ tick: 10, op: 'source', id: 1, x: 30, y: 30 }, ...at(90, line([90, 10], [100, 50]))],
  water: [...at(10, line([90, 10], [100, 50])), { tick: 90, op: 'boat', id: 1, x: 30, y: 30 }],
  quantum: [
    { tick: 10, op: 'packet', x: 30, y: 30, sigma: 6, kx: 0.5 },
    { tick: 90, op: 'packet', x: 90, y: 30, sigma: 6, kx: -0.5 },
  ],
};
const sceneLog = (kind) =>
  logOf({ inkpond: 1, kind, width: 128, height: 64 }, ...SCENES[kind], { tick: END, op: 'end' });

/** RGBA of the track's picture at a tick, at full size. */
async function trackPixels(painter, tick = 2 ** 32 - 1) {
  const { server, sheet, welcome } = painter;
  const path = `r/${server.code}/sheets/${sheet.id}/track.jpg?until=${tick}&height=${sheet.picture_height}`;
  const input = Buffer.from(await (await server.fetch(path, { secret: welcome.token })).arrayBuffer());
  const decoder = spawn('ffmpeg', ['-v', 'error', '-f', 'mjpeg', '-i', '-', '-f', 'rawvideo', '-pix_fmt', 'rgba', '-']);
  decoder.stdin.end(input);
  return buffer(decoder.stdout);
}

test('seeking equals playing through', async (t) => {
  const { server, host, sql } = await smallRoom(t);
  for (const kind of Object.keys(SCENES)) {
    await t.test(kind, async () => {
      await openLog(host, sceneLog(kind));
      const keyframe = await until(() =>
        Number(sql(`SELECT max(tick) FROM keyframe JOIN branch ON branch = id WHERE sheet = ${host.sheet.id}`)),
      );
      await sendAndAwait(host, { type: 'open' }, 'sheet');
      host.paint(...line([20, 50], [100, 50]));
      await host.untilShown();
      const { text } = await host.log();
      const player = await Replay.open(host);
      assert.ok(player.first.end > keyframe);
      // Forwards, backwards, in mid-stroke, and on both sides of a keyframe.
      for (const tick of [100, player.first.end, 20, keyframe - 1])
        assert.equal(await player.stateAt(tick), (await replay(t, text, ['--until', String(tick)])).state);
      const played = await player.steer({ playing: true }, ({ playing, hash }) => !playing && hash);
      assert.equal(played.hash, (await replay(t, text, ['--until', String(played.tick)])).state.split(' ')[3]);
      assert.equal(played.tick, player.first.end);

      const picture = join(await scratch(t), 'end.png');
      await replay(t, text, ['--until', String(END), '--png', picture]);
      const exact = PNG.sync.read(await readFile(picture)).data;
      const near = difference(await trackPixels(host, END), exact);
      const far = difference(await trackPixels(host, 0), exact);
      assert.ok(near < 4 && near < far / 2, `the track is off by ${near}, and its first picture by ${far}`);
      await player.close();
    });
  }
  assert.equal((await server.stop()).code, 0, server.output);
});

test('a GPU that fails leaves no black picture in the track of waves', async (t) => {
  const { server, host, rejoin, sql } = await smallRoom(t, ['--backend', 'gl'], { INKPOND_GL_FAULT: '2000' });
  await openLog(host, sceneLog('ripple'));
  await until(() => /backend\.failed[^]*room\.closed/.test(server.output));
  const last = Number(sql('SELECT max(tick) FROM strip'));
  const page = await rejoin();
  const pixels = await trackPixels(page, last);
  const brightest = pixels.reduce((most, level, i) => (i % 4 < 3 ? Math.max(most, level) : most), 0);
  assert.ok(brightest > 50, `the brightest level is ${brightest}`);

  const { text, state } = await page.log();
  assert.equal((await replay(t, text)).state, state);
  assert.equal((await server.stop()).code, 0, server.output);
});

test('live, replayed and sought states have one hash, under jitter', async (t) => {
  const { server, host } = await smallRoom(t);
  const relay = await Relay.start(server.port);
  t.after(() => relay.close());
  const far = { code: server.code, origin: `http://127.0.0.1:${relay.port}` };
  const pupils = await Promise.all([0, 1, 2].map(() => WireClient.join(far)));
  const live = [];
  const strokes = pupils.map((_, i) => line([20, 30 + 60 * i], [300, 170 - 60 * i], i ? WASH : {}));
  for (let step = 0; step < 10; step++) {
    for (const [i, pupil] of pupils.entries()) {
      relay.delayMs = (step * 37 + i * 53) % 120;
      pupil.paint(strokes[i][step]);
      await sleep(10);
    }
    if (step === 6) live.push((await host.log()).state);
  }
  await Promise.all(pupils.map((pupil) => pupil.untilShown()));
  const { text, state, events } = await host.log();
  assert.equal(events.length, 30);
  const player = await Replay.open(host);
  for (const seen of [state, ...live]) {
    const tick = seen.split(' ')[1];
    assert.equal((await replay(t, text, ['--until', tick])).state, seen);
    assert.equal(await player.stateAt(Number(tick)), seen);
  }
});

test('replays', async (t) => {
  const { server, host, sql } = await smallRoom(t);
  await openLog(host, sceneLog('ink'));
  const source = host.sheet.id;
  const enter = async (hello) => {
    const painter = await WireClient.join(server, hello);
    await sendAndAwait(painter, { type: 'open', sheet: source }, 'sheet');
    return painter;
  };

  await t.test('at speed 1 the simulation shows, and faster the track', async () => {
    const player = await Replay.open(await enter());
    await player.steer({ playing: true }, ({ exact, playing, tick }) => exact && playing && tick > 0);
    const fast = await player.steer({ tick: 0, speed: 16 });
    assert.deepEqual([fast.exact, fast.speed], [false, 16]);
    await player.steer({}, ({ playing, exact, tick }) => !playing && exact && tick === player.first.end);
    assert.equal((await player.close()).id, source);
  });

  await t.test("one says which tick its picture is of, since the track's is older than the playhead", async () => {
    const player = await Replay.open(await enter());
    const soft = await player.steer({ tick: 95 });
    assert.deepEqual([soft.exact, soft.tick], [false, 95]);
    const strips = `SELECT max(tick) FROM strip JOIN branch ON branch = branch.id WHERE sheet = ${source} AND tick <= 95`;
    assert.equal(soft.pictured, Number(sql(strips)));
    assert.ok(soft.pictured < 95);
    assert.equal((await player.steer({}, ({ exact }) => exact)).pictured, 95);
    await player.close();
  });

  await t.test('one shows the past pixel for pixel while others paint on, and takes no paint itself', async () => {
    const pupil = await enter();
    const player = await Replay.open(pupil);
    await player.stateAt(60);
    host.paint(...line([10, 55], [120, 55]));
    await host.untilShown();
    const picture = join(await scratch(t), 'past.png');
    await replay(t, sceneLog('ink'), ['--until', '60', '--png', picture]);
    const expected = PNG.sync.read(await readFile(picture)).data;
    await until(() => pupil.pixels().equals(expected));
    pupil.paint({ op: 'fix' });
    assert.match((await pupil.next('refused')).text, /replay/);
    assert.ok(pupil.received.every(({ sheets }) => !sheets?.some(({ id }) => id === player.first.sheet)));
    pupil.socket.close();
  });

  await t.test('the projector shows it until its owner leaves', async () => {
    const owner = await enter({ key: server.hostKey });
    const projector = await WireClient.join(server, { projector: (await owner.next('rules')).projector_key });
    const { first } = await Replay.open(owner, { tick: 50 });
    owner.send({ type: 'rules', projected: first.sheet });
    assert.equal((await projector.next('replay')).tick, 50);
    await projector.next('update', ({ sheet, patches }) => sheet === first.sheet && patches.length > 0);
    owner.socket.close();
    await until(() => projector.sheet.id === source);
  });

  await t.test('their number is bounded, with room left for a host, and they end with their source', async () => {
    const pupils = await Promise.all(Array.from({ length: 17 }, () => enter()));
    for (const pupil of pupils.slice(1)) await Replay.open(pupil);
    assert.equal((await sendAndAwait(pupils[0], { type: 'replay' }, 'refused')).reason, 'limit');
    await Replay.open(host);
    host.send({ type: 'remove_sheet', sheet: source });
    await until(() => [host, ...pupils].every(({ sheet }) => sheet.id < source));
    assert.equal((await server.stop()).code, 0, server.output);
  });
});

test('the track follows a sheet that nobody is looking at', async (t) => {
  const { host } = await smallRoom(t);
  const unseen = host.sheet.id;
  await host.addSheet();
  host.send({ type: 'events', sheet: unseen, first: 1, events: line([20, 20], [300, 150], { ...WASH, load: 1 }) });
  const absent = { server: host.server, welcome: host.welcome, sheet: { ...host.sheet, id: unseen } };
  const blank = await host.serverPixels();
  await until(async () => difference(await trackPixels(absent), blank) > 5);
  assert.ok((await sendAndAwait(host, { type: 'timeline', sheet: unseen }, 'timeline')).end > 0);
  assert.equal((await timeline(host)).end, 0);
});
