// Measures the time from a pupil's touch on a running ripple tank to the frame that shows it, with video and with
// JPEG. It is timed, so it is no test: run it on a quiet machine, as docs/performance.md says.
import { setTimeout as sleep } from 'node:timers/promises';
import { browserTest } from './harness.js';
import { fitted } from './wave-helpers.js';

const TOUCHES = 40;
const WARM_UP_MS = 3000;
const GAP_MS = 410;

const percentile = (values, share) => Math.round(values.toSorted((a, b) => a - b)[Math.floor(values.length * share)]);

/** Runs in the page: notes each touch, and when each update arrived and was drawn. */
function listen() {
  const [touches, frames, updates] = [[], [], []];
  Object.assign(window, { touches, frames, updates });
  addEventListener('pointerdown', ({ timeStamp }) => touches.push({ at: timeStamp }), true);
  window.WebSocket = class extends WebSocket {
    constructor(...parts) {
      super(...parts);
      this.addEventListener('message', ({ data }) => {
        if (typeof data === 'string') return;
        const view = new DataView(data);
        const [count, number, shown] = [view.getUint16(2, true), view.getUint32(4, true), view.getUint32(16, true)];
        const isVideo = count > 0 && view.getUint8(20) === 3;
        updates.push({ number, shown, isVideo, bytes: data.byteLength, at: performance.now() });
        if (isVideo) frames.push(...Array(count).fill(updates.at(-1)));
      });
    }

    send(text) {
      const { type, update, first } = JSON.parse(text);
      if (type === 'events' && touches.length > 0) touches.at(-1).event ??= first;
      const acknowledged = type === 'ack' && updates.findLast(({ number }) => number === update);
      if (acknowledged && !acknowledged.isVideo) acknowledged.drawnAt = performance.now();
      super.send(text);
    }
  };
  const request = HTMLVideoElement.prototype.requestVideoFrameCallback;
  HTMLVideoElement.prototype.requestVideoFrameCallback = function (callback) {
    return request.call(this, (now, frame) => {
      callback(now, frame);
      frames[Math.round(frame.mediaTime * 30)].drawnAt = performance.now();
    });
  };
}

async function measure(harness, video) {
  const window = await harness.visit('/healthz', { viewport: { width: 1024, height: 768 } });
  const { page } = window;
  await page.addInitScript(listen);
  if (!video) await page.addInitScript(() => delete globalThis.MediaSource);
  await page.goto(`http://classroom:${harness.server.port}/r/${harness.server.code}/`);
  await page.locator('#stage[data-kind]').waitFor();
  await fitted(window);
  await sleep(WARM_UP_MS);
  for (let i = 0; i < TOUCHES; i++) {
    await window.stroke([{ x: 100 + 7 * i, y: 60 + 3 * i }]);
    await sleep(GAP_MS);
  }
  const { touches, updates } = await page.evaluate(() => ({
    touches: globalThis.touches,
    updates: globalThis.updates,
  }));
  await page.close();
  const measured = updates.filter(({ at }) => at > touches[0].at);
  const drawn = measured.filter(({ drawnAt }) => drawnAt);
  const delays = touches.map(({ at, event }) => drawn.find(({ shown }) => shown >= event).drawnAt - at);
  const waits = drawn.map(({ at, drawnAt }) => drawnAt - at);
  const seconds = (measured.at(-1).at - measured[0].at) / 1000;
  return {
    video_share: Number((measured.filter(({ isVideo }) => isVideo).length / measured.length).toFixed(2)),
    drawn_per_s: Math.round(drawn.length / seconds),
    mbit: Number(((measured.reduce((sum, { bytes }) => sum + bytes, 0) * 8e-6) / seconds).toFixed(2)),
    arrival_to_screen_ms: [percentile(waits, 0.5), percentile(waits, 0.95)],
    touch_to_screen_ms: [percentile(delays, 0.5), percentile(delays, 0.95)],
  };
}

browserTest('from a touch to the screen, as a median and a 95th percentile', async (harness) => {
  const host = await harness.bot({ key: harness.server.hostKey, acknowledges: false });
  await host.roundTrip({ type: 'preset', name: 'two-sources' });
  const { id } = await host.next('sheet', ({ kind }) => kind === 'ripple');
  await host.roundTrip({ type: 'gather', sheet: id });
  for (const video of [true, false]) console.log(JSON.stringify(await measure(harness, video)));
});
