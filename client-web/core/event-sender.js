// Sends this page's events from its outbox when the server can take them, and keeps the outbox stored meanwhile.

import { sendOrphanedStrokes } from './orphaned-strokes.js';
import { delaysStrokes, Outbox } from './outbox.js';
import { isTaken, recoverOutbox, storeOutbox } from './outbox-storage.js';
import { Signal, Value } from './signal.js';
import { beginsStep } from './undo-steps.js';

/** @typedef {import('./messages.js').ServerMessages} ServerMessages */

/** The close codes for a malformed message and for one that is too long. */
const BAD_MESSAGE = [4000, 4013];
const OUTBOX_CHECK_MS = 500;
/** Strokes that take longer than this to be applied are said to be waiting. */
const LATE_MS = 1500;

export class EventSender {
  outbox = new Outbox();
  /** Whether some strokes have waited long enough to tell the user. */
  waiting = new Value(false);
  /** Some events will never be applied. */
  dropped = new Signal();
  /** @type {Map<number, string>} For each sheet, the op of the last step that this page made or took back there. */
  lastSteps = new Map();

  #session;
  /** Nothing is sent from a `welcome` until the rights are known, nor while the server would refuse what waits. */
  #paused = true;
  #unsaved = false;
  #lastMessageWasBad = false;
  #settled = new Signal();

  /** @param {import('./session.js').Session} session */
  constructor(session) {
    this.#session = session;
  }

  start() {
    const { handChanged, connection, identity } = this.#session;
    handChanged.listen(({ inherits }) => (this.outbox = inherits ? recoverOutbox(identity) : new Outbox()));
    connection.lost.listen(({ code }) => {
      this.#lastMessageWasBad ||= BAD_MESSAGE.includes(code);
      this.#checkOutbox();
    });
    document.addEventListener('visibilitychange', () => this.#checkOutbox());
    window.addEventListener('pagehide', () => this.#checkOutbox());
    setInterval(() => this.#checkOutbox(), OUTBOX_CHECK_MS);
  }

  get hasLateStrokes() {
    return performance.now() - this.outbox.waitingSince >= (this.#session.live ? LATE_MS : 0);
  }

  /** @type {(sheet: number, event: import('./messages.js').SheetEvent) => void} */
  send(sheet, event) {
    this.outbox.add(sheet, event, performance.now());
    if (beginsStep(event.op) || ['undo', 'clear'].includes(event.op)) this.lastSteps.set(sheet, event.op);
    this.#unsaved = true;
    queueMicrotask(() => this.#flush());
  }

  /**
   * Waits until the outbox has settled. Other messages do not queue behind it.
   * @returns {Promise<boolean>} false if some events were dropped meanwhile
   */
  untilApplied() {
    return new Promise((resolve) => {
      if (this.outbox.settled) return resolve(true);
      const stops = [this.#settled.listen(() => finish(true)), this.dropped.listen(() => finish(false))];
      /** @param {boolean} whole */
      function finish(whole) {
        for (const stop of stops) stop();
        resolve(whole);
      }
    });
  }

  /** @param {ServerMessages['welcome']} welcome */
  onWelcome({ applied, who }) {
    const whole = this.outbox.resume(applied, who);
    if ((this.#lastMessageWasBad && this.outbox.discard()) || !whole) this.dropped.emit();
    this.#lastMessageWasBad = false;
    this.#paused = this.#unsaved = true;
  }

  /** @param {ServerMessages['rights']} rights */
  onRights({ role, barrier }) {
    this.#paused = delaysStrokes(barrier) && this.outbox.hasUnsentPaint;
    if (this.#paused) this.outbox.noteStrokeEnded();
    this.#flush();
    if (role === 'painter' && !delaysStrokes(barrier)) sendOrphanedStrokes(this.#session);
  }

  /** @param {ServerMessages['applied']} applied */
  onApplied({ event }) {
    this.outbox.noteApplied(event);
    this.#unsaved = true;
    this.#flush();
  }

  /** @param {ServerMessages['refused']} refusal */
  onRefused({ event, reason }) {
    if (event !== undefined) this.outbox.noteRefused(event);
    if (reason === 'barrier') this.dropped.emit();
  }

  #flush() {
    if (!this.#session.live || this.#paused) return;
    for (const message of this.outbox.take(performance.now())) this.#session.connection.send(message);
    if (this.outbox.settled) this.#settled.emit();
  }

  #checkOutbox() {
    const { identity, connection } = this.#session;
    if (isTaken(this.outbox)) {
      this.outbox.handOver();
      identity.changeHand();
      connection.drop();
    }
    this.waiting.set(this.hasLateStrokes);
    if (this.#unsaved) storeOutbox(identity, this.outbox);
    this.#unsaved = false;
  }
}
