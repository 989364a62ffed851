// usage: node tests/bench/scribble.js [SECONDS [serve flags]]
// Thirty pupils scribble fast with the largest brush, beside one pen in another room (docs/performance.md). It fails if
// anyone is closed or an event is lost. INKPOND names another binary.
import { setTimeout as sleep } from 'node:timers/promises';
import { WireClient, WASH } from '../support/wire-client.js';
import { Server } from '../support/server.js';

const [seconds = '180', ...flags] = process.argv.slice(2);
const [PUPILS, SAMPLE_MS, STROKE_SAMPLES, ALONE_S, FREEZE_GAP_S, DRAIN_S] = [30, 16, 120, 5, 2, 900];
/** In pixels a second. */
const [SCRIBBLE_SPEED, PEN_SPEED] = [1500, 250];

/** A painter who moves round a figure of eight, sends each sample as it falls due, and keeps only counts. */
class Scribbler {
  refused = 0;
  /** From sending each sample until an update showed it. */
  latencies = [];
  #unshown = [];
  #samples = 0;

  constructor(painter, { tool, speed, phase = 0 }) {
    Object.assign(this, { painter, tool, speed, phase });
    painter.closed.then((closure) => (this.closure = closure));
    painter.on('received', () => this.#hear(painter.received.splice(0)));
  }

  get dealtWith() {
    return this.closure || this.#unshown.length === 0;
  }

  sample() {
    const step = this.#samples % STROKE_SAMPLES;
    const angle = this.phase + (this.#samples++ * SAMPLE_MS * this.speed) / 1000 / 800;
    const place = { x: 960 + 850 * Math.sin(angle), y: 540 + 450 * Math.sin(2 * angle + this.phase), pressure: 1 };
    if (step === STROKE_SAMPLES - 1) this.painter.paint({ op: 'up' });
    else
      this.painter.paint({ ...(step ? { op: 'move' } : { op: 'down', ...this.tool }), ...place, ms: step * SAMPLE_MS });
    this.#unshown.push({ number: this.painter.number, time: performance.now() });
  }

  #hear(messages) {
    for (const { type, shown } of messages) {
      if (type === 'refused') this.refused++;
      while (type === 'update' && this.#unshown[0]?.number <= shown)
        this.latencies.push(performance.now() - this.#unshown.shift().time);
    }
  }
}

async function draw(hands, forSeconds) {
  const start = performance.now();
  for (let sample = 0; sample * SAMPLE_MS < forSeconds * 1000; sample++) {
    await sleep(Math.max(0, start + sample * SAMPLE_MS - performance.now()));
    for (const hand of hands) if (!hand.closure) hand.sample();
  }
}

async function settle(hands) {
  const start = performance.now();
  while (!hands.every((hand) => hand.dealtWith) && performance.now() < start + DRAIN_S * 1000) await sleep(20);
  return (performance.now() - start) / 1000;
}

/**
 * The times from a host's Freeze switch until a pupil's page hears of it. It is switched from off to off, which takes
 * the same path and refuses no stroke.
 */
async function timeFreezes(host, onlooker, forSeconds) {
  const times = [];
  await onlooker.next('rules');
  for (const end = performance.now() + forSeconds * 1000; performance.now() < end; await sleep(FREEZE_GAP_S * 1000)) {
    const start = performance.now();
    host.send({ type: 'rules', frozen: false });
    const heard = await onlooker.next('rules').catch(() => null);
    times.push(heard ? performance.now() - start : Infinity);
  }
  return times;
}

const p95 = (values) => Math.round(values.sort((a, b) => a - b)[Math.floor(0.95 * values.length)]);
const sum = (hands, count) => hands.reduce((total, hand) => total + count(hand), 0);

const server = await Server.start(flags);
try {
  const room = (await server.createRoom('Next door')).code;
  const pen = new Scribbler(await WireClient.join(server, { room }), { tool: { tool: 'pen' }, speed: PEN_SPEED });
  await draw([pen], ALONE_S);
  await settle([pen]);
  const alone = pen.latencies.splice(0);

  const host = await WireClient.join(server, { key: server.hostKey, acknowledges: false });
  const onlooker = await WireClient.join(server, { acknowledges: false });
  const pupils = [];
  for (let i = 0; i < PUPILS; i++)
    pupils.push(new Scribbler(await WireClient.join(server), { tool: WASH, speed: SCRIBBLE_SPEED, phase: i }));
  const hands = [pen, ...pupils];
  const [freezes] = await Promise.all([timeFreezes(host, onlooker, Number(seconds)), draw(hands, Number(seconds))]);
  const drainS = await settle(hands);

  const sent = sum(hands, ({ painter }) => painter.number);
  const lost = sent - (await server.metric('inkpond_events_total'));
  const closed = hands.filter(({ closure }) => closure).length;
  console.log({
    sent,
    lost,
    refusals: sum(hands, ({ refused }) => refused),
    closed,
    pen_alone_p95_ms: p95(alone),
    pen_beside_p95_ms: p95(pen.latencies),
    freeze_p95_ms: p95(freezes),
    last_stroke_late_s: Math.round(drainS),
  });
  process.exitCode = Number(lost !== 0 || closed > 0);
} finally {
  await server.close();
}
