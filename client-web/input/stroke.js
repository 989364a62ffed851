// One stroke: pointer readings in, the log's `down`, `move` and `up` events out.
import { distance, round } from '../core/math.js';
import { UPRIGHT } from './stylus-lean.js';
import { Pressure } from './pressure.js';
import { Stabilizer } from './stabilizer.js';

/** @typedef {import('../core/math.js').Point} Point */
/** @typedef {import('../core/messages.js').SheetEvent} SheetEvent */
/** @typedef {Point & { pressure: number, lean?: Point, time: number }} Reading A screen position, with its time in milliseconds. */
/**
 * The selected tool: the keys that its `down` event carries, how its pressure follows speed, and whether a stylus's
 * lean matters to it.
 * @typedef {{ keys: Record<string, string | number>, pressureCurve: import('./pressure.js').PressureCurve,
 *   leans?: boolean }} Tool
 */

/** The server pools ink only as samples say, so a resting pointer repeats itself this often. */
export const REST_MS = 50;
/** A reading can reach the page a frame after its time, so a repeat is dated that much earlier and stays behind it. */
const DELIVERY_MS = 16;
/** 250 samples a second are plenty; a gaming mouse sends 1000. */
const SHORTEST_GAP_MS = 4;
/** Share of the pressure left at the tip of a stroke that lifts while moving. */
const LIFT_TAPER = 0.65;
/** Screen pixels. A shorter last step is the hand letting go, not a tail. */
const SHORTEST_TAIL = 3;
/** A smaller change of lean, about two degrees, is jitter. */
const LEAST_LEAN_CHANGE = 0.03;

export class Stroke {
  #startTime;
  #toSheet;
  #emit;
  #pressure;
  #stabilizer;
  /** The newest reading, the newest that became a sample, and where that sample was put. */
  #latest;
  #sampled;
  /** @type {Point} */
  #drawn;
  /** @type {Point | null} The last lean sent, which the server holds. Null for a tool that takes none. */
  #lean;

  /**
   * @param {Reading} reading
   * @param {object} parts
   * @param {Tool} parts.tool
   * @param {import('./pressure.js').PressureSensor} parts.sensor
   * @param {(point: Point) => Point} parts.toSheet
   * @param {(event: SheetEvent) => void} parts.emit
   */
  constructor(reading, { tool, sensor, toSheet, emit }) {
    this.#startTime = reading.time;
    this.#toSheet = toSheet;
    this.#emit = emit;
    this.#lean = tool.leans ? UPRIGHT : null;
    this.#pressure = new Pressure(sensor, tool.pressureCurve, reading.pressure);
    this.#stabilizer = new Stabilizer(reading);
    this.#latest = this.#sampled = this.#drawn = reading;
    emit({ op: 'down', ...tool.keys, ...this.#sample(this.#pressure.value) });
  }

  /** @param {Reading} reading */
  move(reading) {
    this.#latest = reading;
    const ms = reading.time - this.#sampled.time;
    if (ms >= SHORTEST_GAP_MS) this.#advance(reading, this.#stabilizer.advance(reading, ms));
  }

  /**
   * Call a few times in every REST_MS. Repeats the last position if the pointer has been still that long.
   * @param {number} time
   */
  rest(time) {
    if (time - DELIVERY_MS - this.#sampled.time < REST_MS) return;
    const reading = { ...this.#latest, time: time - DELIVERY_MS };
    // The repeat is exact: the least step aside would be a corner, and a slow device's curves would be polygons.
    const place = distance(this.#sampled, reading) === 0 ? this.#drawn : reading;
    this.#stabilizer = new Stabilizer(place);
    this.#advance(reading, place);
  }

  /**
   * Ends the line exactly at `lift`. An interrupted stroke has no such point, and ends at its last reading.
   * @param {Point & { time: number }} [lift]
   */
  end(lift = this.#latest) {
    const tail = distance(this.#drawn, lift);
    this.#sampled = { ...this.#latest, time: Math.max(lift.time, this.#sampled.time + 1) };
    this.#drawn = lift;
    if (tail > 0) {
      this.#emit({ op: 'move', ...this.#sample(this.#pressure.value * (tail < SHORTEST_TAIL ? 1 : LIFT_TAPER)) });
    }
    this.#emit({ op: 'up', ms: this.#ms });
  }

  cancel() {
    this.#emit({ op: 'cancel' });
  }

  get #ms() {
    return Math.round(this.#sampled.time - this.#startTime);
  }

  /** @type {(reading: Reading, drawn: Point) => void} */
  #advance(reading, drawn) {
    const pixels = distance(this.#sampled, reading);
    this.#pressure.advance(reading.pressure, pixels, reading.time - this.#sampled.time);
    this.#sampled = reading;
    this.#drawn = drawn;
    this.#emit({ op: 'move', ...this.#sample(this.#pressure.value) });
  }

  /** @param {number} pressure */
  #sample(pressure) {
    const { x, y } = this.#toSheet(this.#drawn);
    return { x: round(x, 2), y: round(y, 2), pressure: round(pressure, 3), ms: this.#ms, ...this.#changedLean() };
  }

  #changedLean() {
    const { lean } = this.#sampled;
    if (!lean || !this.#lean || distance(lean, this.#lean) < LEAST_LEAN_CHANGE) return undefined;
    this.#lean = lean;
    return { lean_x: round(lean.x, 2), lean_y: round(lean.y, 2) };
  }
}
