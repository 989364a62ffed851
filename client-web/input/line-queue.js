// Several pointers can draw at once, but the server takes one stroke at a time from a page. So lines take turns.
import { distance } from '../core/math.js';
import { Signal } from '../core/signal.js';

/** @typedef {import('../core/math.js').Point} Point */
/** @typedef {import('../core/messages.js').SheetEvent} SheetEvent */
/** @typedef {{ line: Line, event: SheetEvent }} LineEvent */

/** Screen pixels. A finger that means to stay still wanders less than this. */
const SLOP = 24;

/** What one pointer draws between landing and lifting. */
export class Line {
  /** Whether the pointer has left the place where it landed. */
  moved = false;
  ended = false;
  /** @type {SheetEvent[]} The events that the server has not been given. */
  unsent = [];
  #start;

  /**
   * @param {PointerEvent} landing
   * @param {import('./touch.js').Contact[]} allowedContacts what it may do, besides moving, to leave a mark
   */
  constructor({ pointerType, timeStamp, clientX: x, clientY: y }, allowedContacts) {
    this.touch = pointerType === 'touch';
    this.startTime = timeStamp;
    this.allowedContacts = allowedContacts;
    /** Where the pointer is on the screen. */
    this.place = this.#start = { x, y };
  }

  /** @param {Point} place */
  follow(place) {
    this.place = place;
    this.moved ||= distance(this.#start, place) > SLOP;
  }
}

/**
 * The lines that are intentional, unlike a palm or a pinch, in the order in which that became clear. The first line's
 * events are sent as they happen. Each other line keeps its events until the lines before it have ended.
 */
export class LineQueue {
  /** @type {Signal<LineEvent>} */
  sent = new Signal();
  /** @type {Set<Line>} */
  #lines = new Set();

  /** @param {Line} line */
  has(line) {
    return this.#lines.has(line);
  }

  /**
   * Call it after each of the line's events.
   * @param {Line} line
   */
  push(line) {
    this.#lines.add(line);
    for (const first of this.#lines) {
      const events = first.unsent.splice(0);
      const unseen = events[0]?.op === 'down' && events.at(-1)?.op === 'cancel';
      if (!unseen) for (const event of events) this.sent.emit({ line: first, event });
      if (!first.ended) return;
      this.#lines.delete(first);
    }
  }
}
