// usage: node tests/bench/remove-marks.js [SECONDS [PUPILS [calm|wild [serve flags]]]]
// A class paints for that long. The host then removes the first pupil's marks while the others paint on, and this
// measures for how long their events were held up (docs/history.md). It fails if an event is lost, or if the new version's
// log does not replay to its live hash. INKPOND names another binary.
import { setTimeout as sleep } from 'node:timers/promises';
import { replay } from '../support/command.js';
import { sendAndAwait } from '../support/history.js';
import { Server } from '../support/server.js';
import { WireClient, WASH } from '../support/wire-client.js';

const [seconds = '180', pupilCount = '30', manner = 'calm', ...flags] = process.argv.slice(2);
const [SAMPLE_MS, STROKE_SAMPLES, AFTER_S] = [16, 90, 2];
const LIMIT_S = 60 + 12 * Number(seconds);
/** `speed` is in pixels a second, and `rest` is the number of samples between strokes. */
const { speed, rest, tool } = {
  calm: { speed: 250, rest: 90, tool: { ...WASH, size: 0.3 } },
  wild: { speed: 1500, rest: 0, tool: WASH },
}[manner];

/** Paints strokes round a figure of eight, and stops while it is told that it may not, as a page does. */
class Pupil {
  refused = 0;
  /** The longest time for which it could not paint, or for which the server dealt with none of its waiting events. */
  longestWaitMs = 0;
  /** The numbers and times of the events that the server has yet to deal with. */
  #waiting = [];
  #progressedAt = 0;
  #blockedAt = null;
  #open = false;

  constructor(client, index) {
    Object.assign(this, { client, phase: index, samples: 37 * index });
    client.on('received', () => client.received.splice(0).forEach((message) => this.#hear(message)));
  }

  get settled() {
    return this.#waiting.length === 0;
  }

  sample() {
    const step = this.samples++ % (STROKE_SAMPLES + rest);
    const angle = this.phase + (this.samples * SAMPLE_MS * speed) / 1000 / 800;
    const place = { x: 960 + 850 * Math.sin(angle), y: 540 + 450 * Math.sin(2 * angle + this.phase), pressure: 0.7 };
    if (this.#blockedAt !== null || (step > 0 && !this.#open)) return;
    this.#open = step < STROKE_SAMPLES - 1;
    if (!this.#open) this.client.paint({ op: 'up' });
    else this.client.paint({ ...(step ? { op: 'move' } : { op: 'down', ...tool }), ...place, ms: step * SAMPLE_MS });
    this.#waiting.push({ number: this.client.number, time: performance.now() });
  }

  #hear({ type, event, barrier }) {
    const now = performance.now();
    if (type === 'refused') this.refused++;
    if (type === 'rights') {
      if (this.#blockedAt !== null) this.#noteWait(now - this.#blockedAt);
      this.#blockedAt = barrier ? (this.#blockedAt ?? now) : null;
      if (barrier) this.#open = false;
    }
    if (type === 'applied' && !this.settled) {
      this.#noteWait(now - Math.max(this.#waiting[0].time, this.#progressedAt));
      this.#progressedAt = now;
      this.#waiting = this.#waiting.filter(({ number }) => number > event);
    }
  }

  #noteWait(ms) {
    this.longestWaitMs = Math.max(this.longestWaitMs, ms);
  }
}

async function paintUntil(pupils, isOver) {
  const start = performance.now();
  for (let sample = 0; !isOver(sample * SAMPLE_MS) && sample * SAMPLE_MS < LIMIT_S * 1000; sample++) {
    await sleep(Math.max(0, start + sample * SAMPLE_MS - performance.now()));
    for (const pupil of pupils) pupil.sample();
  }
}

const tenths = (ms) => Math.round(ms / 100) / 10;
const countBy = (events, { client }) => events.filter(({ who }) => who === client.welcome.who).length;

const server = await Server.start(flags);
const cleanups = [];
try {
  const host = await WireClient.join(server, { key: server.hostKey });
  const pupils = [];
  for (let i = 0; i < Number(pupilCount); i++) pupils.push(new Pupil(await WireClient.join(server), i));
  const [vandal, ...others] = pupils;
  await paintUntil(pupils, (ms) => ms >= Number(seconds) * 1000);

  let endedAt = Infinity;
  const painting = paintUntil(pupils, () => performance.now() > endedAt + AFTER_S * 1000);
  const estimate = await sendAndAwait(host, { type: 'estimate_removal' }, 'removal_estimate');
  const busy = await server.metric('inkpond_busy_ratio');
  for (const pupil of others) pupil.longestWaitMs = 0;
  const startedAt = performance.now();
  await sendAndAwait(host, { type: 'remove_marks', person: vandal.client.welcome.person }, 'job');
  let paused = false;
  while (host.last('job').state === 'running' && performance.now() < startedAt + LIMIT_S * 1000) {
    paused ||= host.last('job').paused;
    host.pruneReceived();
    await sleep(20);
  }
  endedAt = performance.now();
  await painting;
  while (!pupils.every(({ settled }) => settled) && performance.now() < endedAt + LIMIT_S * 1000) await sleep(20);

  const { text, events, state } = await host.log();
  const lost = others.reduce((sum, pupil) => sum + Math.max(0, pupil.client.number - countBy(events, pupil)), 0);
  const replays = (await replay({ after: (cleanup) => cleanups.push(cleanup) }, text)).state === state;
  console.log({
    outcome: host.last('job').state,
    busy,
    estimated_s: estimate.seconds,
    took_s: tenths(endedAt - startedAt),
    estimated_pause_s: estimate.pause_seconds,
    frozen_s: tenths(Math.max(...others.map(({ longestWaitMs }) => longestWaitMs))),
    pause_announced: paused,
    refusals: others.reduce((sum, { refused }) => sum + refused, 0),
    lost,
    replays,
  });
  process.exitCode = Number(host.last('job').state !== 'done' || lost > 0 || !replays);
} finally {
  await server.close();
  for (const cleanup of cleanups) await cleanup();
}
