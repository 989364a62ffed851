// usage: node tests/bench/timelapse.js [MINUTES] [serve flags]
// Measures how long each timelapse of a long drawing session on a full-HD sheet takes (docs/history.md). Its log is
// uploaded first, which takes far longer. In it four people draw without a pause, and one lays a wash each minute.
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { WireClient } from '../support/wire-client.js';
import { sendAndAwait, logOf, upload } from '../support/history.js';
import { Server } from '../support/server.js';
import { Timelapse } from '../support/timelapse.js';
import { playable } from '../support/video.js';

const [WIDTH, HEIGHT, PAINTERS] = [1920, 1080, 4];
const [STROKE_TICKS, SAMPLE_TICKS, MINUTE] = [120, 4, 3600];
const PAINTS = ['#aa5d36', '#e46342', '#78559b', '#446bb8', '#3e897a'];
const PATIENCE_MS = 3_600_000;

let seed = 1;
const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;

function* stroke(start, who, tool) {
  let [x, y, heading] = [random() * WIDTH, random() * HEIGHT, random() * 2 * Math.PI];
  const place = () => ({ x: Math.round(x), y: Math.round(y) });
  yield { tick: start, who, op: 'down', ...place(), color: PAINTS[seed % PAINTS.length], ...tool };
  for (let tick = start + SAMPLE_TICKS; tick < start + STROKE_TICKS; tick += SAMPLE_TICKS) {
    heading += random() - 0.4;
    [x, y] = [x + 14 * Math.cos(heading), y + 14 * Math.sin(heading)];
    yield { tick, who, op: 'move', ...place() };
  }
  yield { tick: start + STROKE_TICKS - 1, who, op: 'up' };
}

function drawingLog(minutes) {
  const parts = [logOf({ inkpond: 1, width: WIDTH, height: HEIGHT })];
  for (let tick = 0; tick < minutes * MINUTE; tick += STROKE_TICKS) {
    const tool = (who) => (who === 0 && tick % MINUTE === 0 ? { tool: 'brush', load: 0.4 } : { tool: 'pencil' });
    const events = Array.from({ length: PAINTERS }, (_, who) => [...stroke(tick, who, tool(who))]).flat();
    if (tick % (20 * MINUTE) === 0) events.unshift({ tick, op: 'clear' });
    parts.push(logOf(...events.sort((a, b) => a.tick - b.tick)));
  }
  return parts.join('');
}

/** The processor time of a process and its finished children, which other load on the machine does not inflate. */
async function cpuSeconds(pid) {
  const hundredths = (await readFile(`/proc/${pid}/stat`, 'utf8')).split(') ')[1].split(' ').slice(11, 15);
  return hundredths.reduce((sum, each) => sum + Number(each), 0) / 100;
}

async function measure(server, minutes) {
  const host = await WireClient.join(server, { key: server.hostKey, acknowledges: false });
  const job = await upload(host, drawingLog(minutes));
  let news;
  do news = await host.next('job', (heard) => heard.job === job);
  while (news.state === 'running');
  if (news.state !== 'done') throw new Error(news.text);
  await sendAndAwait(host, { type: 'open', sheet: news.sheet }, 'sheet');

  for (const seconds of [60, 30, 15]) {
    const [start, used] = [performance.now(), await cpuSeconds(server.pid)];
    const bytes = await (await Timelapse.create(host, seconds)).finished(PATIENCE_MS);
    const took_s = Math.round(performance.now() - start) / 1000;
    const cpu_s = Math.round((await cpuSeconds(server.pid)) - used);
    const path = join(server.data, 'timelapse.mp4');
    await writeFile(path, bytes);
    console.log(JSON.stringify({ minutes, seconds, took_s, cpu_s, mb: bytes.length / 1e6, ...(await playable(path)) }));
  }
}

const [minutes = '120', ...flags] = process.argv.slice(2);
if (!(Number(minutes) > 0)) {
  console.error('usage: node tests/bench/timelapse.js [MINUTES] [serve flags]');
  process.exit(2);
}
const server = await Server.start(flags);
try {
  await measure(server, Number(minutes));
} finally {
  await server.close();
}
