// This hand's events on their way to the server. They are numbered as they leave and kept for a while afterwards,
// so that each lands exactly once whatever happens to the link.
import { MAX_EVENTS_PER_MESSAGE } from './wire.js';

/** @typedef {import('./wire.js').SheetEvent} SheetEvent */
/**
 * `restart` is the `down` that would pick the stroke up just before this event.
 * @typedef {{ sheet: number, event: SheetEvent, restart?: SheetEvent }} Entry
 */

/** A server that crashes forgets its last second. This leaves a wide margin. */
const KEEP_MS = 15_000;
/** Minutes of drawing without a link. Past this the outbox is `full`, and no new stroke should begin. */
const MAX_WAITING = 20_000;

export class Outbox {
  /** @type {Entry[]} */
  #waiting = [];
  /** @type {(Entry & { number: number, time: number })[]} */
  #sent = [];
  /** @type {WeakMap<SheetEvent, number>} */
  #numbers = new WeakMap();
  #lastNumber = 0;
  #shown = 0;
  /** @type {SheetEvent | undefined} */
  #restart;
  /** @type {SheetEvent | undefined} The `down` of the stroke that the server has open. */
  #open;

  get full() {
    return this.#waiting.length >= MAX_WAITING;
  }

  /** @type {(sheet: number, event: SheetEvent) => void} */
  add(sheet, event) {
    this.#waiting.push({ sheet, event, restart: this.#restart });
    if (event.op === 'down' || event.op === 'move') {
      this.#restart = { ...(event.op === 'move' && this.#restart), ...event, op: 'down' };
    }
  }

  /**
   * Numbers all that waits, and returns it as `events` messages.
   * @param {number} now in milliseconds
   */
  take(now) {
    /** @type {{ type: 'events', sheet: number, first: number, events: SheetEvent[] }[]} */
    const messages = [];
    /** @param {Entry} entry */
    const post = (entry) => {
      const number = ++this.#lastNumber;
      let message = messages.at(-1);
      if (message?.sheet !== entry.sheet || message.events.length === MAX_EVENTS_PER_MESSAGE) {
        message = { type: 'events', sheet: entry.sheet, first: number, events: [] };
        messages.push(message);
      }
      message.events.push(this.#follow(entry.event));
      this.#sent.push({ ...entry, number, time: now });
    };

    for (const entry of this.#waiting.splice(0)) {
      const { sheet, event, restart } = entry;
      // The server ends a stroke when its link goes: pick it up again, or leave it ended.
      if (!this.#open && event.op === 'move' && restart) post({ sheet, event: restart });
      if (this.#open || !endsStroke(event)) post(entry);
      this.#numbers.set(event, this.#lastNumber);
    }
    return messages;
  }

  /**
   * The picture now has every event up to `number` in it.
   * @type {(number: number, now: number) => void}
   */
  confirm(number, now) {
    this.#shown = number;
    const kept = this.#sent.findIndex((entry) => entry.number > number || now - entry.time < KEEP_MS);
    this.#sent.splice(0, kept < 0 ? this.#sent.length : kept);
  }

  /** @param {SheetEvent} event */
  isShown(event) {
    return (this.#numbers.get(event) ?? Infinity) <= this.#shown;
  }

  /**
   * Starts again on a new connection, whose server has the events up to `applied`.
   * @param {number} applied
   * @returns {boolean} false if some that it lacks are no longer kept
   */
  resume(applied) {
    const lacking = this.#sent.filter((entry) => entry.number > applied);
    const whole = lacking.length >= this.#lastNumber - applied;
    for (const { event } of lacking) this.#numbers.delete(event);
    this.#sent.length -= lacking.length;
    this.#waiting = [...lacking, ...this.#waiting];
    this.#lastNumber = applied;
    this.#shown = Math.min(this.#shown, applied);
    this.#open = undefined;
    return whole;
  }

  /**
   * Gives up on all that waits.
   * @returns {boolean} whether there was anything
   */
  discard() {
    const dropped = this.#waiting.splice(0);
    for (const { event } of dropped) this.#numbers.set(event, 0);
    return dropped.length > 0;
  }

  /**
   * Tracks the server's open stroke, and counts `ms` from its `down`.
   * @param {SheetEvent} event
   */
  #follow(event) {
    if (event.op === 'down') this.#open = event;
    const start = Number(this.#open?.ms);
    if (endsStroke(event)) this.#open = undefined;
    return start > 0 && 'ms' in event ? { ...event, ms: Number(event.ms) - start } : event;
  }
}

/** @param {SheetEvent} event */
function endsStroke({ op }) {
  return op === 'up' || op === 'cancel';
}
