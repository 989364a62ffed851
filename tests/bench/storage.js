// usage: node tests/bench/storage.js [MINUTES] [serve flags]
// Measures what a lesson of thirty painters on a full-HD sheet leaves behind (docs/storage.md). The lesson is
// uploaded, so it is simulated and recorded in full but streamed to nobody. Its last seconds are painted live.
import { execFileSync } from 'node:child_process';
import { openAsBlob } from 'node:fs';
import { appendFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { WireClient } from '../support/wire-client.js';
import { logOf, Replay, upload } from '../support/history.js';
import { Server } from '../support/server.js';

const [WIDTH, HEIGHT, PAINTERS, SAMPLE_MS] = [1920, 1080, 30, 16];
const [LIVE_S, SEEKS] = [20, 12];
const PAINTS = ['#f7dd54', '#f3b53d', '#aa5d36', '#e46342', '#cc567c', '#78559b', '#446bb8', '#3e897a', '#77903d'];

/** One painter of the benchmark's `class` scene: an event, or nothing, for each sample. */
function* hand(index) {
  let seed = index + 1;
  const between = (low, high) => low + ((high - low) * (seed = (seed * 48271) % 2147483647)) / 2147483647;
  const [left, top] = [((WIDTH - 1280) * (index % 6)) / 5, ((HEIGHT - 720) * (index % 5)) / 4];
  for (;;) {
    for (let rest = between(400, 1200); rest > 0; rest -= SAMPLE_MS) yield undefined;
    let [x, y, heading] = [between(30, 1250), between(30, 690), between(0, 2 * Math.PI)];
    const place = () => ({ x: +(left + x).toFixed(2), y: +(top + y).toFixed(2), pressure: 0.5 });
    const [length, step] = [between(600, 1800), (between(100, 350) * SAMPLE_MS) / 1000];
    const brush = between(0, 1) < 0.4 && { tool: 'brush', color: PAINTS[Math.floor(between(0, PAINTS.length))] };
    yield { op: 'down', ...place(), size: +between(0.25, 0.55).toFixed(3), load: 0.2, ms: 0, ...brush };
    for (let ms = SAMPLE_MS; ms < length; ms += SAMPLE_MS) {
      if (x < 30 || y < 30 || x > 1250 || y > 690) heading = Math.atan2(360 - y, 640 - x);
      heading += between(-0.1, 0.15);
      x += step * Math.cos(heading);
      y += step * Math.sin(heading);
      yield { op: 'move', ...place(), ms };
    }
    yield { op: 'up' };
  }
}

const hands = Array.from({ length: PAINTERS }, (_, index) => hand(index));

async function writeLog(path, minutes) {
  let text = logOf({ inkpond: 1, kind: 'ink', width: WIDTH, height: HEIGHT, seed: 1 });
  for (let ms = 0; ms < minutes * 60_000; ms += SAMPLE_MS) {
    for (const [who, { value }] of hands.map((each) => each.next()).entries())
      if (value) text += logOf({ tick: Math.floor(ms * 0.06), who, ...value });
    if (text.length < 1e6) continue;
    await appendFile(path, text);
    text = '';
  }
  await appendFile(path, text);
}

async function simulate(host, path) {
  const job = await upload(host, await openAsBlob(path), 'Lesson');
  for (let percent = 0; ;) {
    const heard = await host.next('job', (message) => message.job === job);
    if (heard.state === 'done') return heard.sheet;
    if (heard.state !== 'running') throw new Error(heard.text);
    if (heard.progress * 100 >= percent + 10) console.error(`${(percent += 10)}%`);
  }
}

async function paintLive(server, sheet) {
  const pupils = await Promise.all(hands.map(() => WireClient.join(server, { sheet, acknowledges: false })));
  const start = performance.now();
  for (let ms = 0; ms < LIVE_S * 1000; ms += SAMPLE_MS) {
    for (const [index, { value }] of hands.map((each) => each.next()).entries()) if (value) pupils[index].paint(value);
    await sleep(Math.max(0, start + ms - performance.now()));
  }
}

async function seconds(work) {
  const start = performance.now();
  await work();
  return +((performance.now() - start) / 1000).toFixed(2);
}

/** From starting the process to the sheet's first pixels. */
async function reopen(server, sheet) {
  await server.restart();
  const host = await WireClient.join(server, { key: server.hostKey, sheet });
  await host.next('update', (update) => update.sheet === sheet && update.patches.length > 0);
  return host;
}

/** From each request to the first pixels of that moment, sorted. */
async function timeSeeks(host) {
  const player = await Replay.open(host);
  const times = [];
  for (let i = 1; i <= SEEKS; i++) {
    const tick = Math.floor(player.first.end * ((i * 0.618) % 1));
    const shown = () => host.next('update', (update) => update.tick === tick && update.patches.length > 0);
    times.push(await seconds(() => Promise.all([player.steer({ tick }), shown()])));
    await sleep(100 * i); // so that some arrive while the exact state is being prepared
  }
  await player.close();
  return times.sort((a, b) => a - b);
}

async function measureFile(file) {
  const query = (sql) => Number(execFileSync('sqlite3', [file, sql]));
  const table = (name) => query(`SELECT round(sum(pgsize) / 1e6, 1) FROM dbstat WHERE name = '${name}'`);
  return {
    file_mb: +((await stat(file)).size / 1e6).toFixed(1),
    log_mb: table('batch'),
    track_mb: table('strip'),
    keyframes_mb: table('chunk'),
    keyframes: query('SELECT count(*) FROM keyframe'),
  };
}

async function measure(server, minutes) {
  const figures = { minutes };
  const path = join(server.data, 'lesson.jsonl');
  await writeLog(path, minutes);
  let host = await WireClient.join(server, { key: server.hostKey });
  let sheet;
  figures.simulate_s = await seconds(async () => (sheet = await simulate(host, path)));
  host.send({ type: 'gather', sheet });
  await host.next('sheet');
  await paintLive(server, sheet);
  await server.kill();
  figures.open_after_kill_s = await seconds(() => reopen(server, sheet));
  await server.stop();
  figures.open_after_stop_s = await seconds(async () => (host = await reopen(server, sheet)));
  const seeks = await timeSeeks(host);
  Object.assign(figures, { seek_median_s: seeks[SEEKS / 2], seek_worst_s: seeks.at(-1) });
  await server.stop();
  return { ...figures, ...(await measureFile(join(server.data, `${host.welcome.room.id}.room`))) };
}

const [minutes = '1', ...flags] = process.argv.slice(2);
if (!(Number(minutes) > 0)) {
  console.error('usage: node tests/bench/storage.js [MINUTES] [serve flags]');
  process.exit(2);
}
const server = await Server.start(flags);
try {
  console.log(JSON.stringify(await measure(server, Number(minutes)), null, 2));
} finally {
  await server.close();
}
