// Turns what a device reports into a pressure worth painting with.
import { clamp, mix } from '../core/math.js';

/**
 * The pressure that a tool simulates for a device with no sensor: what it lands with, and what it tends to when slow and when fast.
 * @typedef {{ landing: number, slow: number, fast: number }} PressureCurve
 */

/** Two distinct readings may be a constant and a spike; three are a sensor. */
const READINGS_TO_TRUST = 3;
/** Hand speed, in screen pixels a millisecond, that is halfway between slow and fast. */
const HALFWAY_SPEED = 0.9;
const SPEED_EASE_MS = 30;
/** Simulated pressure eases over both time and travel, so that a flick and a crawl both swell from a point. */
const EASE_MS = 170;
const EASE_PIXELS = 70;
/** A pen that grazes the glass still leaves a line. */
const LIGHTEST = 0.05;

/** Remembers, across strokes, whether one kind of pointer has a pressure sensor. */
export class PressureSensor {
  /** @type {Set<number>} */
  #readings = new Set();

  get varies() {
    return this.#readings.size >= READINGS_TO_TRUST;
  }

  /** @param {number} reading */
  note(reading) {
    if (!this.varies) this.#readings.add(reading);
  }
}

/** The pressure along one stroke. */
export class Pressure {
  #sensor;
  #pressureCurve;
  /** @type {number | undefined} */
  #speed;
  #simulated;
  /** The last three readings. Their median drops a lone spike. */
  #recent;

  /**
   * @param {PressureSensor} sensor
   * @param {PressureCurve} pressureCurve
   * @param {number} reading at touch-down, which has no neighbours to vouch for it
   */
  constructor(sensor, pressureCurve, reading) {
    const landing = Math.min(reading, pressureCurve.landing);
    sensor.note(reading);
    this.#sensor = sensor;
    this.#pressureCurve = pressureCurve;
    this.#simulated = pressureCurve.landing;
    this.#recent = [landing, landing, reading];
  }

  get value() {
    if (!this.#sensor.varies) return this.#simulated;
    const [, median] = [...this.#recent].sort((a, b) => a - b);
    return clamp(median, LIGHTEST, 1);
  }

  /**
   * @param {number} reading the device's own, 0 to 1
   * @param {number} pixels travelled on the screen since the last sample
   * @param {number} ms since the last sample, above 0
   */
  advance(reading, pixels, ms) {
    this.#sensor.note(reading);
    this.#recent = [...this.#recent.slice(1), reading];
    this.#speed = mix(this.#speed ?? pixels / ms, pixels / ms, 1 - Math.exp(-ms / SPEED_EASE_MS));
    const target = mix(
      this.#pressureCurve.fast,
      this.#pressureCurve.slow,
      1 / (1 + (this.#speed / HALFWAY_SPEED) ** 2),
    );
    this.#simulated = mix(this.#simulated, target, 1 - Math.exp(-ms / EASE_MS - pixels / EASE_PIXELS));
  }
}
