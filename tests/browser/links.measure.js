// Measures what Chromium shows of a busy sheet behind slow links and on a slow tablet, and what a crowd that
// joins costs those who paint. It is timed, so it is no test: run it on a quiet machine, as docs/performance.md says.
import { setTimeout as sleep } from 'node:timers/promises';
import { browserTest } from './harness.js';

const PAINTERS = 12;
const SAMPLE_MS = 16;
const [WARM_UP_MS, MEASURED_MS] = [4000, 8000];
const SHEET = { width: 1920, height: 1080 };
const PAINTS = ['#f3b53d', '#aa5d36', '#cc567c', '#446bb8', '#3e897a', '#000000'];
const CASES = [{ mbit: 20 }, { mbit: 2 }, { mbit: 0.5 }, { mbit: 20, slowdown: 4 }];

const p95 = (values) => [...values].sort((a, b) => a - b)[Math.floor(values.length * 0.95)];

/** Loops over the sheet, with the pen down for 60 samples of each 100. Every third stroke is a brush. */
function eventOf(seed, sample) {
  const [stroke, part] = [Math.floor(sample / 100), sample % 100];
  const place = {
    x: SHEET.width * (0.5 + 0.45 * Math.sin(sample / (300 + 17 * seed) + 2 * seed)),
    y: SHEET.height * (0.5 + 0.45 * Math.sin(sample / (150 + 11 * seed) + 5 * seed)),
    pressure: 0.5,
    ms: part * SAMPLE_MS,
  };
  const tool = (stroke + seed) % 3 ? 'pen' : 'brush';
  if (part === 0) return { op: 'down', tool, color: PAINTS[(stroke * 5 + seed) % 6], size: 0.4, load: 0.2, ...place };
  return part < 60 ? { op: 'move', ...place } : part === 60 && { op: 'up' };
}

/** Keeps painters at work. Gives when each tick first reached one of them, and how long their strokes took. */
async function paint(harness) {
  const lesson = { tickTimes: [], latencies: [] };
  const bots = await Promise.all(Array.from({ length: PAINTERS }, () => harness.bot()));
  const timers = bots.map((bot, seed) => {
    const unshown = [];
    bot.on('received', () => {
      const { tick = -1, shown = 0 } = bot.received.pop();
      while (lesson.tickTimes.length <= tick) lesson.tickTimes.push(Date.now());
      while (unshown[0]?.number <= shown) lesson.latencies.push(Date.now() - unshown.shift().at);
    });
    let sample = 8 * seed;
    return setInterval(() => {
      const event = eventOf(seed, sample++);
      if (!event) return;
      bot.paint(event);
      unshown.push({ number: bot.number, at: Date.now() });
    }, SAMPLE_MS);
  });
  return { ...lesson, stop: () => timers.forEach(clearInterval) };
}

/** Runs in the page: notes each update, and when it had been drawn. */
function listen() {
  const updates = new Map();
  window.updates = updates;
  window.WebSocket = class extends WebSocket {
    constructor(...parts) {
      super(...parts);
      window.dialledAt = Date.now();
      this.addEventListener('message', ({ data }) => {
        if (typeof data === 'string') return;
        const view = new DataView(data);
        updates.set(view.getUint32(4, true), { tick: view.getUint32(12, true), bytes: data.byteLength });
      });
    }

    send(text) {
      const { type, update } = JSON.parse(text);
      if (type === 'ack') updates.get(update).drawnAt = Date.now();
      super.send(text);
    }
  };
}

/** Runs in the page: resolves to the time from dialling until no cell of the picture is as it was made. */
async function timeJoin() {
  const small = Object.assign(document.createElement('canvas'), { width: 120, height: 67 }).getContext('2d');
  small.imageSmoothingEnabled = false;
  for (;;) {
    await new Promise((resolve) => setTimeout(resolve, 100));
    const canvas = document.querySelector('.sheet canvas');
    if (!canvas || window.updates.size === 0) continue;
    small.drawImage(canvas, 0, 0, 120, 67);
    const pixels = new Uint32Array(small.getImageData(0, 0, 120, 67).data.buffer);
    if (pixels.filter((pixel) => pixel === 0xffecf5f8).length < pixels.length / 100)
      return Date.now() - window.dialledAt;
  }
}

function psnr(a, b) {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += (a[i] - b[i]) ** 2;
  return 10 * Math.log10(255 ** 2 / (sum / (0.75 * a.length)));
}

async function watch(harness, lesson, { mbit, slowdown = 1 }) {
  const relay = await harness.relay();
  relay.bytesPerSecond = (mbit * 1e6) / 8;
  const window = await harness.visit('/healthz', { viewport: { width: 1280, height: 800 } });
  const { page } = window;
  await page.addInitScript(listen);
  await (await page.context().newCDPSession(page)).send('Emulation.setCPUThrottlingRate', { rate: slowdown });
  await page.goto(`http://classroom:${relay.port}/r/${harness.server.code}/`);
  const joinMs = await page.evaluate(timeJoin);
  await sleep(WARM_UP_MS);
  await page.evaluate(() => globalThis.updates.forEach((update) => (update.early = true)));
  await sleep(MEASURED_MS);
  const updates = (await page.evaluate(() => [...globalThis.updates.values()])).filter(({ early }) => !early);
  const [seen, truth] = await Promise.all([window.picture(), harness.picture()]);
  await page.close();
  const lags = updates.filter(({ drawnAt }) => drawnAt).map(({ tick, drawnAt }) => drawnAt - lesson.tickTimes[tick]);
  return {
    link_mbit: mbit,
    slowdown,
    picture_after_ms: joinMs,
    mbit: Number(((updates.reduce((sum, { bytes }) => sum + bytes, 0) * 8) / MEASURED_MS / 1000).toFixed(2)),
    psnr_db: Number(psnr(seen.data, truth.data).toFixed(1)),
    lag_p95_ms: p95(lags.filter(Number.isFinite)),
  };
}

async function crowdIn(harness, lesson) {
  const longest = async (action) => {
    lesson.latencies.length = 0;
    await Promise.all([action?.(), sleep(2000)]);
    return Math.max(...lesson.latencies);
  };
  return {
    longest_latency_ms: await longest(),
    while_30_join_ms: await longest(() => Promise.all(Array.from({ length: 30 }, () => harness.bot()))),
  };
}

browserTest('slow links, a slow tablet and a crowd', async (harness) => {
  const lesson = await paint(harness);
  try {
    await sleep(10_000);
    for (const conditions of CASES) console.log(JSON.stringify(await watch(harness, lesson, conditions)));
    console.log(JSON.stringify(await crowdIn(harness, lesson)));
  } finally {
    lesson.stop();
  }
});
