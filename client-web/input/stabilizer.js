// Removes jitter without lag. Each sample is drawn towards where the hand's motion predicts it, but never by more
// than about the device's own error, so corners stay sharp and a fast line is not cut short.
import { mix } from '../core/math.js';

/** @typedef {import('../core/math.js').Point} Point */

/** Screen pixels. A mouse rounds to whole ones. */
const MAX_CORRECTION = 0.8;
/** The share of the prediction error that is treated as noise. */
const NOISE_SHARE = 0.6;
/** How fast the velocity follows; with NOISE_SHARE this is close to critical damping. */
const VELOCITY_GAIN = 0.3;

export class Stabilizer {
  #position;
  #velocity = { x: 0, y: 0 };

  /** @param {Point} start */
  constructor({ x, y }) {
    this.#position = { x, y };
  }

  /**
   * @param {Point} sample on the screen
   * @param {number} ms since the last one, above 0
   * @returns {Point}
   */
  advance(sample, ms) {
    const last = this.#position;
    const missX = last.x + this.#velocity.x * ms - sample.x;
    const missY = last.y + this.#velocity.y * ms - sample.y;
    const pull = Math.min(NOISE_SHARE, MAX_CORRECTION / Math.hypot(missX, missY));
    this.#position = { x: sample.x + pull * missX, y: sample.y + pull * missY };
    const gain = pull < NOISE_SHARE ? 1 : VELOCITY_GAIN;
    this.#velocity = {
      x: mix(this.#velocity.x, (this.#position.x - last.x) / ms, gain),
      y: mix(this.#velocity.y, (this.#position.y - last.y) / ms, gain),
    };
    return this.#position;
  }
}
