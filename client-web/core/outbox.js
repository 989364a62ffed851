// This hand's events on their way to the server. They are numbered as they leave and kept for a while afterwards,
// so that each lands exactly once whatever happens to the connection.
import { beginsStep, beginsStroke, continuesStroke, UndoSteps } from './undo-steps.js';
import { MAX_EVENTS_PER_MESSAGE } from './wire.js';

/** @typedef {import('./messages.js').SheetEvent} SheetEvent */
/**
 * @typedef {object} Entry
 * @property {number} sheet
 * @property {SheetEvent} event
 * @property {number} added when, in milliseconds
 * @property {boolean} [saved] whether `save` has given it out
 * @property {number} [stroke] as UndoSteps numbers them
 * @property {SheetEvent} [restart] the `down` to send first if the stroke must be continued from this event
 */
/**
 * What a later page needs to carry on. The first `sent` of the entries have had numbers, up to `lastNumber`.
 * @typedef {{ who?: number, lastNumber: number, sent: number, restart?: SheetEvent,
 *   entries: [sheet: number, event: SheetEvent, stroke?: number][], steps: UndoSteps['state'] }} SavedOutbox
 */

/** A server that crashes forgets its last second. This leaves a wide margin. */
const KEEP_MS = 15_000;
/** Minutes of drawing while offline. Past this the outbox is `full`, and no new stroke should begin. */
const MAX_WAITING = 20_000;
/** Far fewer than the server queues, so that it goes on reading our acknowledgements and pings. */
const MAX_IN_FLIGHT = 512;
/** A drawing's tiles are long, and this many stay well within the size of a message. */
const MAX_TILES_PER_MESSAGE = 100;
/** Waiting does not help with these block reasons: they apply to the current sheet alone, or never end. */
const PERMANENT_BLOCK_REASONS = [undefined, 'replay', 'private', 'unloadable'];

/**
 * Whether strokes that are on their way should wait until painting is no longer blocked for this reason.
 * @param {string | undefined} blockReason
 */
export function delaysStrokes(blockReason) {
  return !PERMANENT_BLOCK_REASONS.includes(blockReason);
}

export class Outbox {
  /** Distinguishes it from the outboxes of other pages. */
  id = Math.random();
  /** @type {Entry[]} */
  #waiting = [];
  /** @type {(Entry & { number: number, time: number })[]} */
  #sent = [];
  /** @type {WeakMap<SheetEvent, number>} */
  #numbers = new WeakMap();
  #steps = new UndoSteps();
  /** @type {number | undefined} The server's number for this hand. */
  #who;
  #lastNumber = 0;
  #applied = 0;
  #shown = 0;
  /** @type {SheetEvent | undefined} */
  #restart;
  /** @type {SheetEvent | undefined} The `down` of the stroke that the server has open. */
  #open;

  /** @param {SavedOutbox} [saved] */
  constructor(saved) {
    if (saved) this.#load(saved);
  }

  get full() {
    return this.#waiting.length >= MAX_WAITING;
  }

  /** Whether some paint has not even been sent. */
  get hasUnsentPaint() {
    return this.#waiting.some(({ event }) => !endsStroke(event));
  }

  /** Whether the server has applied or refused every event. */
  get settled() {
    return this.#waiting.length === 0 && this.#applied >= this.#lastNumber;
  }

  /** When the oldest paint that the server has yet to apply was made. Infinity if there is none. */
  get waitingSince() {
    return this.#unapplied().find(({ event }) => !endsStroke(event))?.added ?? Infinity;
  }

  /** @type {(sheet: number, event: SheetEvent, now?: number) => void} */
  add(sheet, event, now = 0) {
    this.#queue({ sheet, event, added: now, stroke: this.#steps.record(sheet, event.op) });
  }

  /**
   * Numbers as much of what waits as the server has room for, and returns it as `events` messages.
   * @param {number} now in milliseconds
   */
  take(now) {
    /** @type {import('./messages.js').ClientMessage<'events'>[]} */
    const messages = [];
    /** @param {Entry} entry */
    const append = (entry) => {
      const number = ++this.#lastNumber;
      let message = messages.at(-1);
      const most = entry.event.op === 'drawing_tile' ? MAX_TILES_PER_MESSAGE : MAX_EVENTS_PER_MESSAGE;
      if (message?.sheet !== entry.sheet || message.events.length >= most) {
        message = { type: 'events', sheet: entry.sheet, first: number, events: [] };
        messages.push(message);
      }
      message.events.push(this.#trackStroke(entry.event));
      this.#sent.push({ ...entry, number, time: now });
    };

    for (const entry of this.#waiting.splice(0, MAX_IN_FLIGHT - (this.#lastNumber - this.#applied))) {
      const { event, restart, stroke } = entry;
      // The server ends a stroke when its connection is lost. If the stroke goes on, start a new one from there.
      if (!this.#open && continuesStroke(event.op) && restart) {
        append({ ...entry, event: restart });
        this.#steps.addPieces(stroke, 1);
      }
      if (event.op === 'undo' || event.op === 'redo') {
        for (let left = this.#steps.piecesOf(stroke); left > 0; left--) append({ ...entry, stroke: undefined });
      } else if (this.#open || !endsStroke(event)) {
        append(entry);
      }
      this.#numbers.set(event, this.#lastNumber);
    }
    return messages;
  }

  /** @param {number} number up to which the server has applied or refused the events */
  noteApplied(number) {
    this.#applied = Math.max(this.#applied, number);
  }

  /** @param {number} number of an event that the server has refused */
  noteRefused(number) {
    const entry = this.#sent.find((sent) => sent.number === number);
    if (entry && beginsStep(entry.event.op)) this.#steps.addPieces(entry.stroke, -1);
  }

  /** The server has ended the stroke that was under way. */
  noteStrokeEnded() {
    this.#open = undefined;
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
    return this.numberOf(event) <= this.#shown;
  }

  /**
   * Infinity until the event has been sent.
   * @param {SheetEvent} event
   */
  numberOf(event) {
    return this.#numbers.get(event) ?? Infinity;
  }

  /**
   * Starts again on a new connection, whose server has the events up to `applied`.
   * @param {number} applied
   * @param {number} [who] the hand that the server takes this for. A new one has numbers and an undo of its own
   * @returns {boolean} false if some that it lacks are no longer kept
   */
  resume(applied, who) {
    const sameHand = this.#who === undefined || who === this.#who;
    const landed = sameHand ? applied : this.#applied;
    const lacking = this.#sent.filter((entry) => entry.number > landed);
    const whole = lacking.length >= this.#lastNumber - landed;
    for (const { event } of lacking) this.#numbers.delete(event);
    this.#sent.length = sameHand ? this.#sent.length - lacking.length : 0;
    this.#waiting = [...lacking, ...this.#waiting];
    if (!sameHand) this.#steps.state = { ...new UndoSteps().state, count: this.#steps.state.count };
    this.#who = who;
    this.#lastNumber = this.#applied = applied;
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

  /** Leaves what has been saved to another page, and keeps the rest for a new hand. */
  handOver() {
    const entries = this.#unapplied();
    for (const { event, saved } of entries) if (saved) this.#numbers.set(event, 0);
    this.#waiting = entries.filter(({ saved }) => !saved);
    this.#sent = [];
    this.#applied = this.#lastNumber;
    this.id = Math.random();
  }

  /** @returns {SavedOutbox | undefined} nothing if a new outbox would do as well */
  save() {
    const entries = this.#unapplied();
    if (this.waitingSince === Infinity && !this.#steps.hasSplitStrokes) return undefined;
    for (const entry of entries) entry.saved = true;
    return {
      who: this.#who,
      lastNumber: this.#lastNumber,
      sent: entries.length - this.#waiting.length,
      restart: entries[0]?.restart,
      entries: entries.map(({ sheet, event, stroke }) => [sheet, event, stroke]),
      steps: this.#steps.state,
    };
  }

  /** @param {SavedOutbox} saved */
  #load({ who, lastNumber, sent, restart, entries, steps }) {
    this.#who = who;
    this.#lastNumber = lastNumber;
    this.#applied = lastNumber - sent;
    this.#restart = restart;
    this.#steps.state = steps;
    for (const [sheet, event, stroke] of entries) this.#queue({ sheet, event, stroke, added: 0 });
    this.#sent = this.#waiting
      .splice(0, sent)
      .map((entry, i) => ({ ...entry, number: this.#applied + 1 + i, time: 0 }));
    // The page went away in mid-stroke.
    const [sheet, last] = entries.at(-1) ?? [];
    if (sheet && last && (beginsStroke(last.op) || continuesStroke(last.op))) this.add(sheet, { op: 'up' });
  }

  /** @param {Entry} entry */
  #queue(entry) {
    const { event } = entry;
    this.#waiting.push({ ...entry, restart: this.#restart });
    if (event.op === 'drawing') this.#restart = event;
    if (event.op === 'down' || event.op === 'move') {
      this.#restart = { ...(event.op === 'move' && this.#restart), ...event, op: 'down' };
    }
  }

  /** @returns {Entry[]} */
  #unapplied() {
    return [...this.#sent.filter(({ number }) => number > this.#applied), ...this.#waiting];
  }

  /**
   * Tracks the server's open stroke, and counts `ms` from its `down`.
   * @param {SheetEvent} event
   */
  #trackStroke(event) {
    if (beginsStroke(event.op)) this.#open = event;
    const start = Number(this.#open?.ms);
    if (endsStroke(event)) this.#open = undefined;
    return start > 0 && 'ms' in event ? { ...event, ms: Number(event.ms) - start } : event;
  }
}

/** @param {SheetEvent} event */
function endsStroke({ op }) {
  return op === 'up' || op === 'cancel';
}
