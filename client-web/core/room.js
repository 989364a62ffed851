// The room as this page knows it, and everything that the page can ask of it. It knows nothing of how it is shown.
import { Link } from './link.js';
import { Outbox } from './outbox.js';
import { Picture } from './picture.js';
import { Signal, Value } from './signal.js';
import { CODECS, readUpdate, VERSION } from './wire.js';

/** @typedef {import('./wire.js').Message} Message */
/** @typedef {import('./wire.js').Sheet} Sheet */
/** @typedef {import('./wire.js').SheetEvent} SheetEvent */
/** @typedef {{ phase: 'connecting' | 'live' | 'lost' | 'blocked' | 'refused', reason?: string }} Connection */
/** @typedef {{ room: { id: string, code: string }, person: number, who: number, role: string }} Welcome */

/** Close codes. No retry mends a final one. */
const FINAL = [1007, 4001, 4003, 4004];
const BAD_MESSAGE = [4000, 4013];
const OVER_LIMIT = 4008;
const HAND_TAKEN = 4009;

export class Room {
  connection = new Value(/** @type {Connection} */ ({ phase: 'connecting' }));
  me = new Value(/** @type {Welcome | null} */ (null));
  hands = new Value(/** @type {import('./wire.js').Hand[]} */ ([]));
  cursors = new Value(/** @type {import('./wire.js').Cursor[]} */ ([]));
  sheets = new Value(/** @type {import('./wire.js').SheetEntry[]} */ ([]));
  /** The kinds of sheet that a host can add. */
  kinds = new Value(/** @type {string[]} */ ([]));
  /** The sheet on show. A reconnection to the same one is no change. */
  sheet = new Value(/** @type {Sheet | null} */ (null));
  /** The ops that this person may send to it. */
  ops = new Value(/** @type {string[]} */ ([]));
  settings = new Value(/** @type {import('./wire.js').Settings} */ ({}));
  /** The sample painting: `offered`, `playing` or `none`. */
  demo = new Value('none');
  /** Whether the picture in view equals the server's, pixel for pixel. */
  exact = new Value(false);
  /** The server's words while it cannot save, or ''. */
  storageFault = new Value('');
  /** @type {Signal<string>} The server would not do something, and says why. */
  refused = new Signal();
  /** Some of this painter's events will never land. */
  dropped = new Signal();
  drawn = new Signal();

  picture = new Picture();
  outbox = new Outbox();
  #identity;
  #link = new Link(() => this.#url('ws', location.protocol.replace('http', 'ws')));
  /** Counts lost connections, so that an update still being decoded is not acknowledged on the next. */
  #generation = 0;
  #unacknowledged = 0;
  #lastMessageWasBad = false;
  /** @type {Message | null} */
  #view = null;

  /** @param {import('./identity.js').Identity} identity */
  constructor(identity) {
    this.#identity = identity;
  }

  join() {
    this.#link.opened.listen(() => {
      const { hand, key, memory } = this.#identity;
      this.#link.send({ type: 'hello', version: VERSION, codecs: CODECS, hand, key, ...memory });
    });
    this.#link.received.listen((data) => (typeof data === 'string' ? this.#hear(JSON.parse(data)) : this.#show(data)));
    this.#link.lost.listen((loss) => this.#lose(loss));
    document.addEventListener('visibilitychange', () => this.#acknowledge());
    this.#link.start();
  }

  get live() {
    return this.connection.get().phase === 'live';
  }

  get sheetName() {
    return this.sheets.get().find(({ id }) => id === this.sheet.get()?.id)?.name ?? '';
  }

  /** Strokes are welcome without a link too: they wait in the outbox. */
  get takesStrokes() {
    return this.ops.get().includes('down') && !this.outbox.full && this.connection.get().phase !== 'refused';
  }

  /**
   * Whether an op that is no part of a stroke can be sent now. A `clear` must not wait, and land minutes later.
   * @param {string} op
   */
  allows(op) {
    return this.live && this.ops.get().includes(op);
  }

  /**
   * Sends an event to a sheet, exactly once.
   * @type {(event: SheetEvent, sheet?: Sheet | null) => void}
   */
  post(event, sheet = this.sheet.get()) {
    if (!sheet) return;
    this.outbox.add(sheet.id, event);
    queueMicrotask(() => this.#flush());
  }

  /** @param {Message} message any request of the protocol; dropped while there is no link */
  ask(message) {
    if (this.live) this.#link.send(message);
  }

  /** @param {import('./viewport.js').Rect & { scale: number }} view */
  look(view) {
    this.#view = { type: 'view', ...view };
    this.ask(this.#view);
  }

  /**
   * @param {string} extension `png` for the picture, `jsonl` for the log
   * @returns {Promise<Blob>}
   */
  async download(extension) {
    const headers = { Authorization: `Bearer ${this.#identity.memory.token}` };
    const response = await fetch(this.#url(`sheets/${this.sheet.get()?.id}.${extension}`), {
      headers,
      cache: 'no-store',
    });
    if (!response.ok) throw new Error(await response.text());
    return response.blob();
  }

  /**
   * Goes by the room's id once that is known, since it outlives a code.
   * @type {(path: string, protocol?: string) => URL}
   */
  #url(path, protocol = location.protocol) {
    const id = this.me.get()?.room.id;
    return new URL(id ? `../${id}/${path}` : path, `${protocol}//${location.host}${location.pathname}`);
  }

  #flush() {
    if (this.live) for (const message of this.outbox.take(performance.now())) this.#link.send(message);
  }

  /** @param {Message} message */
  #hear(message) {
    const aboutThisSheet = message.sheet === this.sheet.get()?.id;
    switch (message.type) {
      case 'welcome':
        return this.#enter(message);
      case 'sheets':
        this.kinds.set(message.kinds);
        return this.sheets.set(message.sheets);
      case 'sheet':
        return this.#open(message);
      case 'status':
        return aboutThisSheet && this.#describe(message);
      case 'cursors':
        return aboutThisSheet && this.cursors.set(message.cursors);
      case 'people':
        return this.hands.set(message.people);
      case 'refused':
        return this.refused.emit(message.text);
      case 'storage':
        return this.storageFault.set(message.ok ? '' : message.text);
    }
  }

  /** @param {Message} welcome */
  #enter({ room, token, person, who, role, applied }) {
    this.#identity.remember({ token });
    const whole = this.outbox.resume(applied);
    if ((this.#lastMessageWasBad && this.outbox.discard()) || !whole) this.dropped.emit();
    this.#lastMessageWasBad = false;
    this.me.set({ room, person, who, role });
    this.connection.set({ phase: 'live' });
    this.#flush();
  }

  /** @param {Message} message */
  #open(message) {
    const sheet = /** @type {Message & Sheet} */ (message);
    this.exact.set(false);
    this.cursors.set([]);
    if (sheet.id !== this.sheet.get()?.id) {
      this.#identity.remember({ sheet: sheet.id });
      this.picture.reset(sheet);
      this.sheet.set(sheet);
    } else if (this.#view) {
      this.ask(this.#view);
    }
    this.ops.set(sheet.ops);
    this.#describe(message);
  }

  /** @param {Message} status */
  #describe({ settings, demo }) {
    this.settings.set(settings);
    this.demo.set(demo);
  }

  /** @param {ArrayBuffer} buffer */
  async #show(buffer) {
    const generation = this.#generation;
    try {
      const update = readUpdate(buffer);
      if (!update) return;
      await this.picture.draw(update);
      if (generation !== this.#generation) return;
      this.#unacknowledged = update.update;
      this.#acknowledge();
      if (update.sheet !== this.sheet.get()?.id) return;
      this.outbox.confirm(update.shown, performance.now());
      this.exact.set(update.exact);
      this.drawn.emit();
    } catch (error) {
      // The picture now has a hole that the server does not know of. A new connection sends all of it again.
      console.error(error);
      if (generation === this.#generation) this.#link.drop();
    }
  }

  /** A hidden page holds its acknowledgement back, which stops the stream until someone looks again. */
  #acknowledge() {
    if (document.hidden || !this.#unacknowledged) return;
    this.ask({ type: 'ack', update: this.#unacknowledged });
    this.#unacknowledged = 0;
  }

  /** @param {import('./link.js').Loss} loss */
  #lose({ code, reason, blocked }) {
    this.#generation++;
    this.#unacknowledged = 0;
    this.#lastMessageWasBad ||= BAD_MESSAGE.includes(code);
    this.exact.set(false);
    this.cursors.set([]);
    if (code === HAND_TAKEN) {
      this.#identity.renewHand();
      this.outbox = new Outbox();
    }
    if (FINAL.includes(code)) {
      this.#link.stop();
      this.connection.set({ phase: 'refused', reason });
    } else {
      const phase = this.me.get() ? 'lost' : 'connecting';
      this.connection.set({ phase: blocked ? 'blocked' : phase, reason: code === OVER_LIMIT ? reason : '' });
    }
  }
}
