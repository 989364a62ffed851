// The replay that this page watches, and the steering of it. It knows nothing of how it is shown.
import { clamp } from '../core/math.js';
import { hasText } from '../core/server-text.js';
import { Signal, Value } from '../core/signal.js';
import { throttle } from '../core/throttle.js';
import { saveView } from './saved-view.js';

/** @typedef {{ tick?: number, speed?: number, playing?: boolean }} Steering */
/**
 * `mine` if this page steers it. `pictured` is the tick of the picture shown.
 * @typedef {Required<Steering> & { id: number, source: number, pictured: number, end: number, mine: boolean,
 *   error?: import('../core/messages.js').ServerText }} State
 */

export const SPEEDS = [0.25, 0.5, 1, 2, 4, 8, 16];
/** Any tick past the end means the end. */
const END = 2 ** 32 - 1;
const STEER_MS = 80;

export class Replay {
  /** As this page has steered it, which while scrubbing is ahead of the picture. Null on a live sheet. */
  state = new Value(/** @type {State | null} */ (null));
  /** The page has asked to move between a sheet and its replay. */
  switching = new Signal();
  #room;
  /** @type {Steering | null} */
  #unsent = null;
  #sent = 0;
  /** What the projector showed before it showed this replay. */
  #projectedBefore = 0;
  /** @type {(() => void) | null} Shows the replay's source again, while offline. */
  #goBack = null;
  /** The page has asked to leave, and the server has not answered. */
  #closing = false;

  /** @param {import('../core/room.js').Room} room */
  constructor(room) {
    this.#room = room;
    room.on('replay', (message) => this.#onReplay(message));
    room.on('welcome', () => this.#resume());
    room.on('sheet', ({ id }) => id !== this.state.get()?.id && this.#leave());
    room.connectionState.watch(() => !room.live && this.#closing && this.close());
  }

  /** The id of the current sheet, or of the one that it is a replay of. */
  get source() {
    return this.state.get()?.source ?? this.#room.sheetId;
  }

  get projected() {
    const state = this.state.get();
    return state !== null && this.#room.rules.get().projected === state.id;
  }

  /** Opens paused. At the end, the default, the picture stays as it is. */
  open(tick = END) {
    if (!this.state.get()) this.#goBack = saveView(this.#room);
    this.switching.emit();
    this.#room.send({ type: 'replay', sheet: this.source, tick });
  }

  /** A replay ends with its connection, so without one there is nothing to ask for. */
  close() {
    this.#closing = this.#room.live;
    if (this.#room.live) {
      this.switching.emit();
      return this.#end();
    }
    this.state.set(null);
    this.#goBack?.();
    this.#goBack = null;
  }

  #end() {
    this.project(false);
    this.#room.send({ type: 'end_replay' });
  }

  /** @param {number} tick */
  seek(tick) {
    this.steer({ tick: clamp(Math.round(tick), 0, this.state.get()?.end ?? 0) });
  }

  /** @param {Steering} change */
  steer(change) {
    const state = this.state.get();
    if (!state?.mine || !this.#room.live) return;
    this.#unsent = { ...this.#unsent, ...change };
    this.state.set({ ...state, ...change, pictured: change.tick ?? state.pictured });
    this.#send();
  }

  /** @param {boolean} on */
  project(on) {
    if (on === this.projected || !this.#room.isHost) return;
    if (on) this.#projectedBefore = this.#room.rules.get().projected ?? 0;
    const inView = { projected: this.state.get()?.id, overview: false, blank: false, inviting: false };
    this.#room.setRules(on ? inView : { projected: this.#projectedBefore });
  }

  #send = throttle(STEER_MS, () => {
    if (!this.#unsent) return;
    this.#room.send({ type: 'steer', ...this.#unsent });
    this.#unsent = null;
    this.#sent++;
  });

  /** @param {import('../core/messages.js').ServerMessages['replay']} message */
  #onReplay(message) {
    const { sheet: id, source, who, steered, tick, pictured, end, speed, playing } = message;
    const error = hasText(message) ? message : undefined;
    if (id !== this.#room.sheetId) return;
    if (id !== this.state.get()?.id) [this.#sent, this.#unsent] = [steered, null];
    if (!error && (this.#unsent || steered < this.#sent)) return;
    const mine = who === this.#room.me.get()?.who;
    this.state.set({ id, source, tick, pictured, end, speed, playing, error, mine });
  }

  /** A replay ends with its connection, so a new connection opens it again where it was. */
  #resume() {
    const state = this.state.get();
    this.state.set(null);
    if (state?.mine) this.#room.send({ type: 'replay', sheet: state.source, tick: state.tick, speed: state.speed });
  }

  /** The page has been moved. A replay that it has left behind would play on with no controls. */
  #leave() {
    const listed = this.#room.sheets.get().some(({ id }) => id === this.#room.sheetId);
    if (listed && this.state.get()?.mine) this.#end();
    if (listed && this.state.get()) this.#goBack = null; // but not on the way through a reconnection
    this.#closing = false;
    this.state.set(null);
  }
}
