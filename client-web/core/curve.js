// The smooth curve through a stroke's samples, as the server draws it (protocol/ink.md). Each span starts in the
// direction in which the previous span ended, and ends along the circle through the last three samples. A span can
// therefore be drawn as soon as its own sample arrives.
import { clamp, distance, mix } from './math.js';

/** @typedef {import('./math.js').Point} Point */
/** @typedef {Point & { radius: number }} Dot */

/** A sharper turn between two chords is a corner. */
const CORNER_COSINE = 0.1;
/** Sheet pixels. Bounds the bulge between samples that are far apart. */
const LONGEST_HANDLE = 90;
const STEP = 6;

export class Curve {
  #last;
  #chord = { x: 0, y: 0 };
  #chordLength = 0;
  #heading = this.#chord;

  /** @param {Dot} start */
  constructor(start) {
    this.#last = start;
  }

  /**
   * @param {Dot} to
   * @returns {Dot[]} the span from the last sample to this one, both included
   */
  extend(to) {
    const from = this.#last;
    const length = distance(from, to);
    this.#last = to;
    if (length === 0) return [from, to];

    const chord = { x: (to.x - from.x) / length, y: (to.y - from.y) / length };
    const corner = chord.x * this.#chord.x + chord.y * this.#chord.y < CORNER_COSINE;
    // The direction of a very short chord is mostly jitter.
    const trust = corner ? 0 : clamp(this.#chordLength / Math.max(0.3 * length, 3), 0, 1);
    const leaving = turn(chord, this.#heading, trust);
    const arriving = turn(chord, this.#chord, (-trust * length) / (length + this.#chordLength));
    this.#heading = arriving;
    this.#chord = chord;
    this.#chordLength = length;

    const handle = Math.min(length, LONGEST_HANDLE);
    const steps = Math.ceil(handle / STEP);
    return Array.from({ length: steps + 1 }, (_, step) => {
      const t = step / steps;
      /** @param {'x' | 'y'} axis */
      const hermite = (axis) =>
        mix(from[axis], to[axis], t * t * (3 - 2 * t)) +
        handle * t * (1 - t) * ((1 - t) * leaving[axis] - t * arriving[axis]);
      return { x: hermite('x'), y: hermite('y'), radius: mix(from.radius, to.radius, t) };
    });
  }
}

/**
 * The unit vector `share` of the way from one direction to another.
 * @type {(from: Point, to: Point, share: number) => Point}
 */
function turn(from, to, share) {
  const [x, y] = [mix(from.x, to.x, share), mix(from.y, to.y, share)];
  const length = Math.hypot(x, y);
  return length > 0 ? { x: x / length, y: y / length } : to;
}
