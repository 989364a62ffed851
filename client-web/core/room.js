// The room as this page knows it, and everything that the page can ask of it. It knows nothing of how it is shown.
import { sendOrphanedStrokes } from './orphaned-strokes.js';
import { delaysStrokes, Outbox } from './outbox.js';
import { isTaken, recoverOutbox, storeOutbox } from './outbox-storage.js';
import { Picture } from './picture.js';
import { Session } from './session.js';
import { Signal, Value } from './signal.js';
import { readUpdate } from './wire.js';

/** @typedef {import('./wire.js').Message} Message */
/** @typedef {import('./wire.js').Sheet} Sheet */
/** @typedef {import('./wire.js').SheetEvent} SheetEvent */
/**
 * `known` says whether the room knew this person: `no longer` if the page had a token, which has since been ended.
 * @typedef {{ room: { id: string, code: string }, person: number, who: number, colors: string[],
 *   known: 'yes' | 'no' | 'no longer' }} Welcome
 */

/** Close codes. */
const BAD_MESSAGE = [4000, 4013];
/** Messages that only keep the page and the server in step. Nobody need be told if one is lost. */
const ROUTINE = [
  'ack',
  'away',
  'cursor',
  'view',
  'overview',
  'register',
  'readings',
  'timeline',
  'steer',
  'end_replay',
];
const OUTBOX_CHECK_MS = 500;
/** Strokes that take longer than this to land are said to be waiting. */
const LATE_MS = 1500;

export class Room {
  me = new Value(/** @type {Welcome | null} */ (null));
  /** `projector`, `viewer`, `painter` or `host`; '' until the room has said. */
  role = new Value('');
  /** What the hosts allow just now. */
  rules = new Value(/** @type {import('./wire.js').Rules} */ ({}));
  hands = new Value(/** @type {import('./wire.js').Hand[]} */ ([]));
  cursors = new Value(/** @type {import('./wire.js').Cursor[]} */ ([]));
  sheets = new Value(/** @type {import('./wire.js').SheetEntry[]} */ ([]));
  /** The kinds of sheet that a host can add. */
  kinds = new Value(/** @type {string[]} */ ([]));
  /** The sheet on show. A reconnection to the same one is no change. */
  sheet = new Value(/** @type {Sheet | null} */ (null));
  /** Its entry in `sheets`; for a replay, its source's. */
  sheetEntry = new Value(/** @type {import('./wire.js').SheetEntry | undefined} */ (undefined));
  /** The ops that this person may send to it. */
  ops = new Value(/** @type {string[]} */ ([]));
  /** Why there are none: a word of the protocol, and the server's own text. */
  blockReason = new Value(/** @type {{ barrier: string, text: string } | null} */ (null));
  /** The sheet on which this person belongs just now. */
  homeSheet = new Value(0);
  /** Whether some of this painter's strokes have been long on their way. */
  waiting = new Value(false);
  /** How hard the server works. Only hosts are told. */
  serverLoad = new Value(/** @type {import('./wire.js').Load | null} */ (null));
  settings = new Value(/** @type {import('./wire.js').Settings} */ ({}));
  /** The sample painting: `offered`, `playing` or `none`. */
  demo = new Value('none');
  /** Whether the picture in view equals the server's, pixel for pixel. */
  exact = new Value(false);
  /** The server's words while it cannot save or the room is short of space, or ''. */
  storageError = new Value('');
  /** @type {Signal<string>} The server would not do something, and says why. */
  refused = new Signal();
  /** Some of this painter's events will never land. */
  dropped = new Signal();
  /** @type {Signal<'offline' | 'doubtful'>} A request was not sent, or the link went before it was known to have arrived. */
  unsent = new Signal();
  drawn = new Signal();
  /** @type {Signal<Message>} Every text message, once the values above have taken it in. */
  heard = new Signal();

  picture = new Picture();
  outbox = new Outbox();
  session;
  connectionState;
  #identity;
  #connection;
  /** The outbox is shut from a welcome until the rights are known, and then while a barrier would refuse what it holds. */
  #holding = true;
  /** Counts requests, and the last of them that a pong has followed. */
  #requests = 0;
  #requestsArrived = 0;
  /** @type {Set<string>} The types of those whose answer is awaited. */
  #queries = new Set();
  /** Counts lost connections, so that an update still being decoded is not acknowledged on the next. */
  #generation = 0;
  #unacknowledged = 0;
  #unlisted = 0;
  #outboxChanged = false;
  #lastMessageWasBad = false;
  /** @type {Message | null} */
  #view = null;

  /** @param {import('./identity.js').Identity} identity */
  constructor(identity) {
    this.#identity = identity;
    this.session = new Session(identity);
    this.connectionState = this.session.state;
    this.#connection = this.session.connection;
    /** Whether this page is the projector's, which has no controls. It never changes. */
    this.projector = identity.projector;
  }

  join() {
    this.session.handChanged.listen(({ inherits }) => {
      this.outbox = inherits ? recoverOutbox(this.#identity) : new Outbox();
    });
    this.connectionState.watch(({ phase }) => {
      if (!['refused', 'removed', 'withdrawn', 'asking'].includes(phase)) return;
      this.role.set('');
      this.blockReason.set(null);
      this.ops.set([]);
    });
    this.#connection.received.listen((data) =>
      typeof data === 'string' ? this.#hear(JSON.parse(data)) : this.#show(data),
    );
    this.#connection.lost.listen((loss) => this.#lose(loss));
    document.addEventListener('visibilitychange', () => {
      this.send({ type: 'away', away: document.hidden });
      this.#acknowledge();
      this.#checkOutbox();
    });
    window.addEventListener('pagehide', () => this.#checkOutbox());
    setInterval(() => this.#checkOutbox(), OUTBOX_CHECK_MS);
    this.session.start();
  }

  get live() {
    return this.connectionState.get().phase === 'live';
  }

  get isHost() {
    return this.role.get() === 'host';
  }

  /** Whether this is a pupil who may take a name from the register. */
  get mayPickName() {
    return Boolean(this.rules.get().pick_names) && ['painter', 'viewer'].includes(this.role.get());
  }

  /** Whether this person may start and stop the sample painting. */
  get controlsDemo() {
    return this.isHost || (this.myself !== undefined && this.hands.get().every(({ role }) => role !== 'host'));
  }

  /** Everyone here but the projectors, each once, however many pages they have open. */
  get people() {
    const worstFirst = ['away', 'poor', 'good'];
    const hands = this.hands.get().filter(({ role }) => role !== 'projector');
    hands.sort((a, b) => worstFirst.indexOf(a.link) - worstFirst.indexOf(b.link));
    return [...new Map(hands.map((hand) => [hand.person, hand])).values()];
  }

  /** How many are here, counting those that a crowded room does not list to a pupil. */
  get headcount() {
    return this.people.length + this.#unlisted;
  }

  /** This page's own entry among the hands. */
  get myself() {
    return this.hands.get().find(({ who }) => who === this.me.get()?.who);
  }

  get sheetName() {
    return this.sheetEntry.get()?.name ?? '';
  }

  get hasLateStrokes() {
    return performance.now() - this.outbox.waitingSince >= (this.live ? LATE_MS : 0);
  }

  /** Strokes are welcome without a link too: they wait in the outbox. */
  get acceptsStrokes() {
    return this.ops.get().includes('down') && !this.outbox.full;
  }

  /**
   * Whether an op that is no part of a stroke can be sent now. An undo waits its turn behind the strokes, but a
   * `clear` must not wait, and land minutes later.
   * @param {string} op
   */
  allows(op) {
    return (this.live || op === 'undo' || op === 'redo') && this.ops.get().includes(op);
  }

  /**
   * Sends an event to a sheet, exactly once.
   * @type {(event: SheetEvent, sheet?: Sheet | null) => void}
   */
  sendEvent(event, sheet = this.sheet.get()) {
    if (!sheet) return;
    this.outbox.add(sheet.id, event, performance.now());
    this.#outboxChanged = true;
    queueMicrotask(() => this.#flush());
  }

  /**
   * Sends any request of the protocol. Without a link it is refused at once: by the time that one is back, the room may
   * no longer be what the user saw.
   * @param {Message} message
   */
  send(message) {
    const routine = ROUTINE.includes(message.type);
    if (this.live) this.#connection.send(message);
    if (this.live && !routine) this.#connection.send({ type: 'ping', at: ++this.#requests });
    else if (!routine) this.unsent.emit('offline');
  }

  /**
   * Sends a request that the server answers with a message of the same type.
   * @param {string} type
   * @returns {Promise<Message | undefined>} nothing if it is refused, if the link goes, or if it is a repeat of one that
   *   is still unanswered, as from a second tap
   */
  async request(type) {
    if (this.#queries.has(type)) return undefined;
    this.send({ type });
    if (!this.live) return undefined;
    this.#queries.add(type);
    const answer = await Promise.race([
      this.heard.next((message) => message.type === type || message.reason === 'role'),
      this.#connection.lost.next().then(() => undefined),
    ]);
    this.#queries.delete(type);
    return answer?.type === type ? answer : undefined;
  }

  /** @param {Partial<import('./wire.js').Rules>} changes */
  setRules(changes) {
    this.send({ type: 'rules', ...changes });
  }

  /** Ends this host's token. The page hangs up at once, so it waits for no pong. */
  signOut() {
    if (!this.live) return this.unsent.emit('offline');
    this.#connection.send({ type: 'sign_out' });
    if (!this.myself?.appointed) this.session.signOut();
  }

  /** @param {import('./viewport.js').Rect & { scale: number }} view */
  setView(view) {
    this.#view = { type: 'view', ...view };
    this.send(this.#view);
  }

  /**
   * Asks one of the room's HTTP routes, as this person.
   * @param {string} path below the room, as in `sheets/1.png`
   * @param {RequestInit} [init]
   * @throws {Error} with the server's words, if it refuses; a TypeError if it cannot be reached
   */
  async fetch(path, init = {}) {
    const headers = new Headers(init.headers);
    headers.set('Authorization', `Bearer ${this.#identity.visit?.token}`);
    const response = await fetch(this.session.url(path), { cache: 'no-store', ...init, headers });
    if (!response.ok) throw new Error((await response.text()).trim());
    return response;
  }

  #flush() {
    if (!this.live || this.#holding) return;
    for (const message of this.outbox.take(performance.now())) this.#connection.send(message);
  }

  #checkOutbox() {
    if (isTaken(this.outbox)) {
      this.outbox.handOver();
      this.#identity.changeHand();
      this.#connection.drop();
    }
    this.waiting.set(this.hasLateStrokes);
    if (this.#outboxChanged) storeOutbox(this.#identity, this.outbox);
    this.#outboxChanged = false;
  }

  /** @param {Message} message */
  #hear(message) {
    this.#takeIn(message);
    this.heard.emit(message);
  }

  /** @param {Message} message */
  #takeIn(message) {
    const aboutThisSheet = message.sheet === this.sheet.get()?.id;
    switch (message.type) {
      case 'welcome':
        return this.#enter(message);
      case 'sheets':
        this.kinds.set(message.kinds);
        this.picture.keepThumbnails(message.sheets);
        this.sheets.set(message.sheets);
        return this.#findEntry(this.sheetEntry.get()?.id);
      case 'replay':
        return this.#findEntry(message.source);
      case 'sheet':
        return this.#open(message);
      case 'rights':
        return this.#permit(message);
      case 'rules':
        if (message.code !== this.#identity.visit?.codes[0]) this.#identity.remember({ code: message.code });
        return this.rules.set(/** @type {any} */ (message));
      case 'load':
        return this.serverLoad.set(/** @type {any} */ (message));
      case 'status':
        return aboutThisSheet && this.#describe(message);
      case 'cursors':
        return aboutThisSheet && this.cursors.set(message.cursors);
      case 'people':
        this.#unlisted = message.count - message.people.length;
        this.hands.set(message.people);
        return (this.session.owner = this.myself);
      case 'applied':
        this.outbox.noteApplied(message.event);
        this.#outboxChanged = true;
        return this.#flush();
      case 'pong':
        return (this.#requestsArrived = message.at ?? this.#requestsArrived);
      case 'refused':
        this.outbox.noteRefused(message.event);
        return message.reason === 'barrier' ? this.dropped.emit() : this.refused.emit(message.text);
      case 'storage':
        return this.storageError.set(message.ok ? '' : message.text);
    }
  }

  /** @param {Message} welcome */
  #enter(welcome) {
    const { room, token, person, who, role, colors, applied } = welcome;
    const whole = this.outbox.resume(applied, who);
    if ((this.#lastMessageWasBad && this.outbox.discard()) || !whole) this.dropped.emit();
    this.#lastMessageWasBad = false;
    this.#holding = this.#outboxChanged = true;
    const had = this.#identity.visit?.token;
    this.me.set({ room, person, who, colors, known: had === token ? 'yes' : had ? 'no longer' : 'no' });
    this.role.set(role);
    this.session.enter(welcome);
    if (document.hidden) this.send({ type: 'away', away: true });
  }

  /** @param {Message} rights */
  #permit({ role, ops, barrier, text, home }) {
    this.#holding = delaysStrokes(barrier) && this.outbox.hasUnsentPaint;
    if (this.#holding) this.outbox.noteStrokeEnded();
    this.role.set(role);
    this.homeSheet.set(home);
    this.blockReason.set(barrier ? { barrier, text } : null);
    this.ops.set(ops);
    this.#flush();
    if (role === 'painter' && !delaysStrokes(barrier)) sendOrphanedStrokes(this.session);
  }

  /** @param {Message} message */
  #open(message) {
    const sheet = /** @type {Message & Sheet} */ (message);
    this.exact.set(false);
    this.cursors.set([]);
    if (sheet.id !== this.sheet.get()?.id) {
      this.#findEntry(sheet.id);
      this.picture.reset(sheet);
      this.sheet.set(sheet);
    } else if (this.#view) {
      this.send(this.#view);
    }
    this.#describe(message);
  }

  /** @param {number | undefined} sheet also the one to come back to */
  #findEntry(sheet) {
    const entry = this.sheets.get().find(({ id }) => id === sheet);
    if (entry && entry.id !== this.#identity.visit?.sheet) this.#identity.remember({ sheet });
    this.sheetEntry.set(entry);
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
      if (update.thumbnail || update.sheet !== this.sheet.get()?.id) return;
      this.outbox.confirm(update.shown, performance.now());
      this.exact.set(update.exact);
      this.drawn.emit();
    } catch (error) {
      // The picture now has a hole that the server does not know of. A new connection sends all of it again.
      console.error(error);
      if (generation === this.#generation) this.#connection.drop();
    }
  }

  /** A hidden page holds its acknowledgement back, which stops the stream until someone looks again. */
  #acknowledge() {
    if (document.hidden || !this.#unacknowledged) return;
    this.send({ type: 'ack', update: this.#unacknowledged });
    this.#unacknowledged = 0;
  }

  /** @param {import('./connection.js').Disconnect} loss */
  #lose({ code }) {
    this.#generation++;
    this.#unacknowledged = 0;
    this.#lastMessageWasBad ||= BAD_MESSAGE.includes(code);
    this.exact.set(false);
    this.cursors.set([]);
    this.serverLoad.set(null);
    this.storageError.set('');
    // A server that closes the socket has read what came before.
    if (this.#requestsArrived < this.#requests && code < 4000) this.unsent.emit('doubtful');
    this.#requestsArrived = this.#requests;
    this.#checkOutbox();
  }
}
