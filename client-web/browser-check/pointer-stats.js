// What one type of pointer has reported while it drew, judged as a room's page would judge it.
import { PressureSensor } from '../input/pressure.js';
import { leanOf } from '../input/stylus-lean.js';
import { isPalm } from '../input/touch.js';

/** A longer gap between two moves is a hand that stopped, and says nothing of the rate. */
const LONGEST_GAP_MS = 100;

class Range {
  now = 0;
  least = Infinity;
  most = -Infinity;

  /** @param {number} value */
  note(value) {
    this.now = value;
    this.least = Math.min(this.least, value);
    this.most = Math.max(this.most, value);
  }
}

export class PointerStats {
  sensor = new PressureSensor();
  pressure = new Range();
  /** In degrees from upright. */
  tilt = new Range();
  /** The longer side of the contact, in CSS pixels. */
  width = new Range();
  /** Whether the newest reading is a palm's. */
  palmNow = false;
  strokes = 0;
  /** Of the strokes: those with a palm's width at some time, and those that the system broke off. */
  palms = 0;
  cancelled = 0;
  mostAtOnce = 0;
  /** Every bit of `PointerEvent.buttons` that has been set. */
  buttons = 0;

  /** @type {Map<number, { time: number, palm: boolean }>} The pointers that are down, by id. */
  #down = new Map();
  #moving = { ms: 0, events: 0, samples: 0 };

  /** Events a second while it moves, and samples a second with those that the browser merged. 0 until it has moved. */
  get rates() {
    const { ms, events, samples } = this.#moving;
    const perSecond = (/** @type {number} */ count) => (ms > 0 ? Math.round((1000 * count) / ms) : 0);
    return { events: perSecond(events), samples: perSecond(samples) };
  }

  /** @param {PointerEvent} event */
  begin(event) {
    this.strokes++;
    this.#down.set(event.pointerId, { time: -Infinity, palm: false });
    this.mostAtOnce = Math.max(this.mostAtOnce, this.#down.size);
    this.#read(event, event);
  }

  /** @type {(event: PointerEvent, samples: PointerEvent[]) => void} */
  move(event, samples) {
    const contact = this.#down.get(event.pointerId);
    if (!contact) return;
    const gap = event.timeStamp - contact.time;
    contact.time = event.timeStamp;
    if (gap <= LONGEST_GAP_MS) {
      this.#moving.ms += gap;
      this.#moving.events++;
      this.#moving.samples += samples.length;
    }
    for (const sample of samples) this.#read(event, sample);
  }

  /** @param {PointerEvent} event whose own pressure is always 0 */
  end(event) {
    if (this.#down.delete(event.pointerId) && event.type === 'pointercancel') this.cancelled++;
  }

  /** @type {(event: PointerEvent, sample: PointerEvent) => void} */
  #read(event, sample) {
    const lean = leanOf(sample);
    this.sensor.note(sample.pressure);
    this.pressure.note(sample.pressure);
    this.tilt.note((Math.asin(Math.min(1, Math.hypot(lean.x, lean.y))) * 180) / Math.PI);
    this.width.note(Math.max(event.width, event.height));
    this.buttons |= event.buttons;
    this.palmNow = event.pointerType === 'touch' && isPalm(event);
    const contact = this.#down.get(event.pointerId);
    if (!contact || contact.palm || !this.palmNow) return;
    contact.palm = true;
    this.palms++;
  }
}
