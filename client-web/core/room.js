// The room's state as the server has reported it, in values that the interface watches. The interface also reaches the
// server through it: `send` and `on` for messages, `sendEvent` for a sheet's events, and `fetch` for HTTP.

import { Channel } from './message-channel.js';
import { EventSender } from './event-sender.js';
import { Picture } from './picture.js';
import { readRefusal, RefusedError } from './server-text.js';
import { Session } from './session.js';
import { Signal, Value } from './signal.js';
import { UpdateReceiver } from './update-receiver.js';

/** @typedef {import('./messages.js').ServerMessages} ServerMessages */
/** @typedef {import('./messages.js').Sheet} Sheet */
/** @typedef {import('./messages.js').SheetEvent} SheetEvent */
/**
 * `known` says whether the room knew this person: `no longer` if the page had a token, which has since been ended.
 * @typedef {{ room: { id: string, code: string }, person: number, who: number, colors: string[],
 *   known: 'yes' | 'no' | 'no longer' }} Me
 */

export class Room {
  me = new Value(/** @type {Me | null} */ (null));
  /** `projector`, `viewer`, `painter` or `host`; '' until the room has said. */
  role = new Value('');
  /** What the hosts allow just now. */
  rules = new Value(/** @type {import('./messages.js').Rules} */ ({}));
  hands = new Value(/** @type {import('./messages.js').Hand[]} */ ([]));
  cursors = new Value(/** @type {import('./messages.js').Cursor[]} */ ([]));
  sheets = new Value(/** @type {import('./messages.js').SheetEntry[]} */ ([]));
  /** The kinds of sheet that a host can add. */
  kinds = new Value(/** @type {string[]} */ ([]));
  /** The current sheet: the one that the page shows. A reconnection to the same one is no change. */
  sheet = new Value(/** @type {Sheet | null} */ (null));
  /** Its entry in `sheets`; for a replay, its source's. */
  sheetEntry = new Value(/** @type {import('./messages.js').SheetEntry | undefined} */ (undefined));
  /** The ops that this person may send to it. */
  ops = new Value(/** @type {string[]} */ ([]));
  /** While there are none, the message whose `barrier` and `text` say why. */
  blockReason = new Value(/** @type {ServerMessages['rights'] | null} */ (null));
  /** The sheet on which this person belongs just now. */
  homeSheet = new Value(0);
  /** How hard the server works. Only hosts are told. */
  serverLoad = new Value(/** @type {import('./messages.js').Load | null} */ (null));
  settings = new Value(/** @type {import('./messages.js').Settings} */ ({}));
  /** The sample painting: `offered`, `playing` or `none`. */
  demo = new Value('none');
  /** Whether the picture in view equals the server's, pixel for pixel. */
  exact = new Value(false);
  /** Set while the server cannot save, or the room is short of space. */
  storageError = new Value(/** @type {ServerMessages['storage'] | null} */ (null));
  /** An update of the current sheet has been drawn. */
  drawn = new Signal();

  picture = new Picture();
  session;
  connectionState;
  channel;
  events;
  #updates;
  /** The pages that a crowded room does not list to a pupil. */
  #unlisted = 0;
  /** @type {import('./messages.js').ClientMessage<'view'> | null} */
  #view = null;
  #local = false;

  /**
   * @param {import('./identity.js').Identity} identity
   * @param {(name: string) => string} localName puts a name that the server made up into the page's language
   */
  constructor(identity, localName) {
    this.session = new Session(identity);
    this.connectionState = this.session.state;
    this.channel = new Channel(this.session, localName);
    this.events = new EventSender(this.session);
    this.#updates = new UpdateReceiver(this.session.connection, this.channel, this.picture);
    /** Whether this page is the projector's, which has no controls. It never changes. */
    this.projector = identity.projector;
    // This listener comes before any other, so the values above are up to date by the time that a handler runs.
    this.channel.received.listen((message) => this.#apply(message));
  }

  join() {
    this.connectionState.watch(({ phase }) => {
      if (!['refused', 'removed', 'withdrawn', 'asking'].includes(phase)) return;
      this.role.set('');
      this.blockReason.set(null);
      this.ops.set([]);
    });
    this.session.connection.lost.listen(() => {
      this.exact.set(false);
      this.cursors.set([]);
      this.serverLoad.set(null);
      this.storageError.set(null);
    });
    this.#updates.drawn.listen((update) => this.#onDrawn(update));
    document.addEventListener('visibilitychange', () => this.send({ type: 'away', away: document.hidden }));
    this.picture.video.wanted.watch(() => this.#sendView());
    this.#updates.start();
    this.events.start();
    this.session.start();
  }

  get live() {
    return this.session.live;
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

  /** How many are here, listed or not. */
  get headcount() {
    return this.people.length + this.#unlisted;
  }

  /** This page's own entry among the hands. */
  get myself() {
    return this.hands.get().find(({ who }) => who === this.me.get()?.who);
  }

  /** The id of the current sheet, or 0 before there is one. */
  get sheetId() {
    return this.sheet.get()?.id ?? 0;
  }

  get sheetName() {
    return this.sheetEntry.get()?.name ?? '';
  }

  /** Strokes are accepted while offline too: they wait in the outbox. */
  get acceptsStrokes() {
    return this.ops.get().includes('down') && !this.events.outbox.full;
  }

  /**
   * Whether an op that is no part of a stroke can be sent now. An undo can wait behind the strokes, but a `clear` must
   * not be applied minutes after it was asked for.
   * @param {string} op
   */
  allows(op) {
    return (this.live || op === 'undo' || op === 'redo') && this.ops.get().includes(op);
  }

  /** @type {Channel['send']} */
  send = (message) => this.channel.send(message);

  /** @type {Channel['on']} */
  on = (types, handler) => this.channel.on(types, handler);

  /** @type {Channel['request']} */
  request = (type) => this.channel.request(type);

  /**
   * Sends an event to a sheet, exactly once, even across a reconnection.
   * @type {(event: SheetEvent, sheet?: Sheet | null) => void}
   */
  sendEvent(event, sheet = this.sheet.get()) {
    if (sheet) this.events.send(sheet.id, event);
  }

  /** @param {import('./messages.js').ClientMessages['rules']} changes */
  setRules(changes) {
    this.send({ type: 'rules', ...changes });
  }

  /** @param {import('./messages.js').ClientMessages['view']} view the part of the sheet that is visible */
  setView(view) {
    this.#view = { type: 'view', ...view };
    this.#sendView();
  }

  /** Ends this host's token. The page disconnects at once, so it waits for no pong. */
  signOut() {
    if (!this.live) return this.channel.unsent.emit('offline');
    this.session.connection.send({ type: 'sign_out' });
    if (!this.myself?.appointed) this.session.signOut();
  }

  /** The header that makes a request this person's. */
  get authorization() {
    return `Bearer ${this.session.identity.visit?.token}`;
  }

  /**
   * Makes a request to one of the room's HTTP routes, as this person.
   * @param {string} path below the room, as in `sheets/1.png`
   * @param {RequestInit} [init]
   * @throws {RefusedError} if the server refuses; a TypeError if it cannot be reached
   */
  async fetch(path, init = {}) {
    const headers = new Headers(init.headers);
    headers.set('Authorization', this.authorization);
    const response = await fetch(this.session.url(path), { cache: 'no-store', ...init, headers });
    if (!response.ok) throw new RefusedError(await readRefusal(response));
    return response;
  }

  /** @param {import('./messages.js').ServerMessage} message */
  #apply(message) {
    const { identity } = this.session;
    switch (message.type) {
      case 'welcome':
        return this.#onWelcome(message);
      case 'closing':
        return this.session.onClosing(message);
      case 'sheets':
        this.kinds.set(message.kinds);
        this.picture.keepThumbnails(message.sheets);
        this.sheets.set(message.sheets);
        return this.#selectEntry(this.sheetEntry.get()?.id);
      case 'replay':
        return this.#selectEntry(message.source);
      case 'sheet':
        return this.#onSheet(message);
      case 'rights':
        return this.#onRights(message);
      case 'rules':
        if (message.code !== identity.visit?.codes[0]) identity.remember({ code: message.code });
        return this.rules.set(message);
      case 'load':
        return this.serverLoad.set(message);
      case 'status':
        return message.sheet === this.sheetId && this.#onStatus(message);
      case 'scene':
        return message.sheet === this.sheetId && this.settings.set(message.settings ?? {});
      case 'cursors':
        return message.sheet === this.sheetId && this.cursors.set(message.cursors);
      case 'people':
        this.#unlisted = message.count - message.people.length;
        this.hands.set(message.people);
        return (this.session.owner = this.myself);
      case 'applied':
        return this.events.onApplied(message);
      case 'refused':
        return this.events.onRefused(message);
      case 'storage':
        return this.storageError.set(message.ok ? null : message);
    }
  }

  /** A presenter on the server's own machine needs no network, so it takes the best picture and no video. */
  #sendView() {
    const best = this.#local && (this.isHost || this.projector);
    if (this.#view && this.live) this.send({ ...this.#view, best, video: this.picture.video.wanted.get() && !best });
  }

  /** @param {ServerMessages['welcome']} welcome */
  #onWelcome(welcome) {
    const { room, token, person, who, role, colors } = welcome;
    this.#local = welcome.local;
    this.events.onWelcome(welcome);
    const had = this.session.identity.visit?.token;
    this.me.set({ room, person, who, colors, known: had === token ? 'yes' : had ? 'no longer' : 'no' });
    this.role.set(role);
    this.session.onWelcome(welcome);
    if (document.hidden) this.send({ type: 'away', away: true });
  }

  /** @param {ServerMessages['rights']} rights */
  #onRights(rights) {
    // First, since a change of `ops` ends the stroke under way, which adds to the outbox.
    this.events.onRights(rights);
    this.role.set(rights.role);
    this.homeSheet.set(rights.home);
    this.blockReason.set(rights.barrier ? rights : null);
    this.ops.set(rights.ops);
  }

  /** @param {ServerMessages['sheet']} sheet */
  #onSheet(sheet) {
    this.exact.set(false);
    this.cursors.set([]);
    if (sheet.id !== this.sheetId) {
      this.#selectEntry(sheet.id);
      this.picture.reset(sheet);
      this.sheet.set(sheet);
    } else {
      this.#sendView();
    }
    this.#onStatus(sheet);
  }

  /** @param {import('./messages.js').SheetStatus} status */
  #onStatus({ settings, demo }) {
    this.settings.set(settings);
    this.demo.set(demo);
  }

  /** @param {import('./wire.js').Update} update */
  #onDrawn({ thumbnail, sheet, shown, exact }) {
    if (thumbnail || sheet !== this.sheetId) return;
    this.events.outbox.confirm(shown, performance.now());
    this.exact.set(exact);
    this.drawn.emit();
  }

  /** @param {number | undefined} sheet also the one to come back to after a reload */
  #selectEntry(sheet) {
    const { identity } = this.session;
    const entry = this.sheets.get().find(({ id }) => id === sheet);
    if (entry && entry.id !== identity.visit?.sheet) identity.remember({ sheet });
    this.sheetEntry.set(entry);
  }
}
