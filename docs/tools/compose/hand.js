// A scripted hand: it moves a tool along smooth paths at a person's pace, and writes down the events.
import { PAINTS as PALETTE } from '../../../client-web/kinds/ink/palette.js';

/** @typedef {number[]} Point x, y and, unless it is 1, pressure */
/** @typedef {{tool?: string, size?: number, color?: string, load?: number, water?: number}} Tool */

const PAINT_NAMES =
  'lemon gamboge ochre sienna vermilion rose violet ultramarine cerulean viridian sapGreen paynesGrey';
/** The page's colours, in the order of the manual's chart of paints. */
export const PAINTS = Object.fromEntries(PAINT_NAMES.split(' ').map((name) => [name, PALETTE[name]]));

const TICK_MS = 1000 / 60;
const STEPS = 24; // between two points of a path

const rounded = (value, places) => Number(value.toFixed(places));

/** A Catmull-Rom curve through the points, each with its distance from the start. */
export function curve(points) {
  const at = (i) => points[Math.min(Math.max(i, 0), points.length - 1)];
  const path = [];
  for (let step = 0; step <= (points.length - 1) * STEPS; step++) {
    const k = Math.floor(step / STEPS);
    const s = step / STEPS - k;
    const weights = [s * (s * (2 - s) - 1), s * s * (3 * s - 5) + 2, s * (s * (4 - 3 * s) + 1), s * s * (s - 1)];
    const [x, y, pressure] = [0, 1, 2].map((axis) =>
      weights.reduce((sum, weight, j) => sum + (weight * (at(k + j - 1)[axis] ?? 1)) / 2, 0),
    );
    const last = path.at(-1);
    path.push({ x, y, pressure, distance: last ? last.distance + Math.hypot(x - last.x, y - last.y) : 0 });
  }
  return path;
}

/** The place on a curve at a share of its length. */
export function along(path, share) {
  const distance = share * path.at(-1).distance;
  const next = Math.max(
    path.findIndex((place) => place.distance >= distance),
    1,
  );
  const [a, b] = [path[next - 1], path[next]];
  const t = (distance - a.distance) / (b.distance - a.distance || 1);
  const between = (key) => a[key] + t * (b[key] - a[key]);
  return [between('x'), between('y'), Math.min(Math.max(between('pressure'), 0), 1)];
}

export class Hand {
  #lines = [];
  #ms = 0;
  #random = 1;

  /**
   * @param {number} sampleMs between two samples of a stroke
   * @param {number} leastSize the `size` of the finest tool that it uses
   */
  constructor(width, height, sampleMs = TICK_MS, leastSize = 0) {
    this.leastSize = leastSize;
    this.height = height;
    this.sampleMs = sampleMs;
    this.#lines.push({ inkpond: 1, kind: 'ink', width, height, seed: 7 });
  }

  /** A repeatable number from `least` to `most`. */
  between(least, most) {
    this.#random = (this.#random * 48271) % 2147483647;
    return least + ((most - least) * this.#random) / 2147483647;
  }

  /** The `size` at which a tool is `scale` times its usual size on a sheet 1080 high. */
  size(scale) {
    const size = (1 + Math.log((scale * 1080) / this.height) / Math.log(3)) / 2;
    return rounded(Math.min(Math.max(size, this.leastSize), 1), 2);
  }

  /** A brush that is `radius` pixels at full pressure. */
  brush(radius, color, load, water) {
    return { tool: 'brush', size: this.size(radius / 80), color, load, water };
  }

  /** A pen, or the like, at `scale` times its usual size. */
  pen(scale, color, tool = 'pen') {
    return { tool, size: this.size(scale), color };
  }

  event(op, more = {}, afterMs = 0) {
    this.#lines.push({ tick: Math.round((this.#ms + afterMs) / TICK_MS), who: 1, op, ...more });
  }

  wait(seconds) {
    this.#ms += 1000 * seconds;
  }

  #play(tool, samples, durationMs) {
    samples.forEach(([x, y, pressure = 1], i) => {
      const ms = Math.round((i * durationMs) / (samples.length - 1));
      const sample = { x: rounded(x, 1), y: rounded(y, 1), pressure: rounded(pressure, 2), ms };
      this.event(i === 0 ? 'down' : 'move', i === 0 ? { ...tool, ...sample } : sample, ms);
    });
    this.event('up', { ms: Math.round(durationMs) }, Math.round(durationMs));
    this.#ms += durationMs + this.between(60, 110);
  }

  /** One stroke through the points at a mean of `speed` pixels a second, slower at its ends. */
  stroke(tool, speed, points) {
    const path = curve(points);
    const durationMs = Math.max((1000 * path.at(-1).distance) / speed, 80);
    const count = Math.ceil(durationMs / this.sampleMs);
    const eased = (t) => 0.5 * t + 0.5 * t * t * (3 - 2 * t);
    this.#play(
      tool,
      Array.from({ length: count + 1 }, (_, i) => along(path, eased(i / count))),
      durationMs,
    );
  }

  /** Touches one point and stays there. */
  dab(tool, point, seconds = 0.05) {
    this.#play(tool, Array(Math.ceil(seconds / 0.05) + 1).fill(point), 1000 * seconds);
  }

  /** The log, ending `seconds` after the last stroke. */
  log(seconds) {
    const end = { tick: Math.round((this.#ms + 1000 * seconds) / TICK_MS), op: 'end' };
    return [...this.#lines, end].map((line) => `${JSON.stringify(line)}\n`).join('');
  }
}
