// What the instruments of a wave sheet have measured. The server sends only what is new, and this keeps the rest.
import { Signal } from '../../core/signal.js';

/** @typedef {import('../../core/math.js').Point} Point */
/** @typedef {{ time: number, value: number }} Sample */
/** @typedef {import('../../core/messages.js').MarkerStroke} MarkerStroke */
/** @typedef {import('../../core/messages.js').PackedGraph} PackedGraph */
/** @typedef {import('../../core/messages.js').Readings} ReadingsMessage */
/** @typedef {Pick<ReadingsMessage, (typeof AS_SENT)[number]> & Partial<Record<(typeof GRAPHS)[number], number[]>>} Latest */

/** Several times what a graph shows, so that its scale can remember a pulse while the echo goes by. */
const TRACE_SAMPLES = 3072;
/** A period is shown once this many in a row agree, to within this share. */
const PERIODS = 3;
const AGREEMENT = 0.05;
/** Rises through zero that are kept for a probe: enough to spare when the latest samples are sent again. */
const RISES = 256;

const GRAPHS = /** @type {const} */ (['screen', 'height', 'density', 'potential']);
const AS_SENT = /** @type {const} */ ([
  'time',
  'stopwatch',
  'hits',
  'energy',
  'remaining',
  'transmitted',
  'barrier',
  'outdated',
  'moving',
  'towed',
]);

const unpack = (/** @type {PackedGraph} */ { scale, values }) => values.map((value) => value * scale);

export class Readings {
  /** @type {Signal<ReadingsMessage>} With the message, whose members say what has changed. */
  changed = new Signal();
  /** @type {Latest} The newest of each member, with graphs as plain lists of numbers. */
  latest = {};
  /** @type {Map<number, Sample[]>} By the probe's id, oldest first. */
  traces = new Map();
  /** @type {Map<number, MarkerStroke>} */
  marks = new Map();
  /** @type {Map<number, number[]>} When each trace rose through zero. Slow waves need more time than a trace holds. */
  #rises = new Map();

  /** @param {ReadingsMessage} message */
  take(message) {
    if (message.whole) {
      this.latest = {};
      this.traces.clear();
      this.marks.clear();
      this.#rises.clear();
    }
    for (const name of AS_SENT) if (name in message) Object.assign(this.latest, { [name]: message[name] });
    for (const name of GRAPHS) if (message[name]) this.latest[name] = unpack(message[name]);
    for (const trace of message.traces ?? []) this.#extend(trace);
    if (message.samples) this.#forget(message.samples);
    if (message.marks) this.#updateMarks(message.marks);
    this.changed.emit(message);
  }

  /**
   * An object where it is now: a source or a boat with a speed has moved on since the scene was last told.
   * @type {(object: import('./geometry.js').SceneObject) => import('./geometry.js').SceneObject}
   */
  withPosition(object) {
    const place = object.speed > 0 && this.latest.moving?.find(([id]) => id === object.id);
    return place ? { ...object, x: place[1], y: place[2] } : object;
  }

  /** @param {{ id: number }} instrument whether what it shows belongs to the scene before a change */
  isOutdated({ id }) {
    return Boolean(this.latest.outdated?.includes(id));
  }

  /**
   * @param {number} id a probe's
   * @returns {number | null} null unless its last three periods agree, and the next is not overdue
   */
  periodOf(id) {
    const rises = (this.#rises.get(id) ?? []).slice(-PERIODS - 1);
    if (rises.length <= PERIODS) return null;
    const period = (rises[PERIODS] - rises[0]) / PERIODS;
    const waited = (this.traces.get(id)?.at(-1)?.time ?? Infinity) - rises[PERIODS];
    const agree = rises.slice(1).every((time, i) => Math.abs(time - rises[i] - period) < AGREEMENT * period);
    return agree && waited < (1 + AGREEMENT) * period ? period : null;
  }

  /** @param {PackedGraph & { id: number, from: number, to: number }} trace */
  #extend(trace) {
    const { id, from, to, values } = trace;
    const interval = (to - from) / Math.max(values.length - 1, 1);
    const kept = (this.traces.get(id) ?? []).filter(({ time }) => time < from);
    const added = unpack(trace).map((value, i) => ({ time: from + i * interval, value }));
    this.traces.set(id, [...kept, ...added].slice(-TRACE_SAMPLES));
    const joint = kept.slice(-1);
    const earlier = (this.#rises.get(id) ?? []).filter((time) => time <= (joint[0]?.time ?? -Infinity));
    this.#rises.set(id, [...earlier, ...risesOf([...joint, ...added])].slice(-RISES));
  }

  /** @param {[id: number, count: number][]} samples how many the sheet still has of each probe */
  #forget(samples) {
    this.#rises = new Map(
      samples.map(([id, count]) => {
        const trace = this.traces.get(id) ?? [];
        const start = count < trace.length ? (trace[trace.length - count]?.time ?? Infinity) : -Infinity;
        return [id, (this.#rises.get(id) ?? []).filter((time) => time > start)];
      }),
    );
    this.traces = new Map(samples.map(([id, count]) => [id, count ? (this.traces.get(id) ?? []).slice(-count) : []]));
  }

  /** @param {{ kept: number[], strokes?: MarkerStroke[] }} marks */
  #updateMarks({ kept, strokes = [] }) {
    for (const stroke of strokes) this.marks.set(stroke.number, stroke);
    for (const number of this.marks.keys()) if (!kept.includes(number)) this.marks.delete(number);
  }
}

/** @type {(samples: Sample[]) => number[]} the times at which they rise through zero */
function risesOf(samples) {
  return samples.slice(1).flatMap(({ time, value }, i) => {
    const before = samples[i];
    return before.value < 0 && value >= 0 ? [time - ((time - before.time) * value) / (value - before.value)] : [];
  });
}
