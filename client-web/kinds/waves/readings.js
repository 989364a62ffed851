// What the instruments of a wave sheet have measured. The server sends only what is new, and this keeps the rest.
import { Signal } from '../../core/signal.js';

/** @typedef {import('../../core/math.js').Point} Point */
/** @typedef {{ time: number, value: number }} Sample */
/** @typedef {{ color: string, points: number[] }} Mark */
/** @typedef {{ scale: number, values: number[] }} Graph */

/** Several times what a graph shows, so that its scale can remember a pulse while the echo goes by. */
const TRACE_SAMPLES = 3072;

const GRAPHS = ['screen', 'density', 'potential'];
const AS_SENT = ['time', 'stopwatch', 'hits', 'energy', 'remaining', 'transmitted', 'moving', 'towed'];

const unpack = (/** @type {Graph} */ { scale, values }) => values.map((value) => value * scale);

export class Readings {
  /** @type {Signal<Record<string, unknown>>} With the message, whose members say what has changed. */
  changed = new Signal();
  /** @type {Record<string, any>} The newest of each member, with graphs as plain lists of numbers. */
  latest = {};
  /** @type {Map<number, Sample[]>} By the probe's id, oldest first. */
  traces = new Map();
  /** @type {Map<number, Mark>} */
  marks = new Map();

  /** @param {Record<string, any>} message */
  take(message) {
    if (message.whole) {
      this.latest = {};
      this.traces.clear();
      this.marks.clear();
    }
    for (const name of AS_SENT) if (name in message) this.latest[name] = message[name];
    for (const name of GRAPHS) if (name in message) this.latest[name] = unpack(message[name]);
    for (const trace of message.traces ?? []) this.#extend(trace);
    if (message.samples) this.#forget(message.samples);
    if (message.marks) this.#mark(message.marks);
    this.changed.emit(message);
  }

  /**
   * An object where it is now: a source or a boat with a speed has moved on since the scene was last told.
   * @type {(thing: import('./geometry.js').Thing) => import('./geometry.js').Thing}
   */
  follow(thing) {
    const place = thing.speed > 0 && this.latest.moving?.find((/** @type {number[]} */ [id]) => id === thing.id);
    return place ? { ...thing, x: place[1], y: place[2] } : thing;
  }

  /** @param {Graph & { id: number, from: number, to: number }} trace */
  #extend(trace) {
    const { id, from, to, values } = trace;
    const interval = (to - from) / Math.max(values.length - 1, 1);
    const kept = (this.traces.get(id) ?? []).filter(({ time }) => time < from);
    const added = unpack(trace).map((value, i) => ({ time: from + i * interval, value }));
    this.traces.set(id, [...kept, ...added].slice(-TRACE_SAMPLES));
  }

  /** @param {[id: number, count: number][]} samples how many the sheet still has of each probe */
  #forget(samples) {
    this.traces = new Map(samples.map(([id, count]) => [id, count ? (this.traces.get(id) ?? []).slice(-count) : []]));
  }

  /** @param {{ kept: number[], strokes?: (Mark & { number: number })[] }} marks */
  #mark({ kept, strokes = [] }) {
    for (const stroke of strokes) this.marks.set(stroke.number, stroke);
    for (const number of this.marks.keys()) if (!kept.includes(number)) this.marks.delete(number);
  }
}

/**
 * The period of a trace, from the times at which it rises through zero.
 * @param {Sample[]} samples
 * @returns {number | null} null unless the last three periods agree
 */
export function periodOf(samples) {
  const AGREEMENT = 0.05;
  const rises = samples.slice(1).flatMap(({ time, value }, i) => {
    const before = samples[i];
    return before.value < 0 && value >= 0 ? [time - ((time - before.time) * value) / (value - before.value)] : [];
  });
  if (rises.length < 4) return null;
  const last = rises.slice(-4);
  const period = (last[3] - last[0]) / 3;
  return last.slice(1).every((time, i) => Math.abs(time - last[i] - period) < AGREEMENT * period) ? period : null;
}
