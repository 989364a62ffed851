// This page's session in a room: signing in, the connection, and what to do when the server closes it.
import { Connection } from './connection.js';
import { withoutCode } from './server-text.js';
import { hasHostKeyRole, signIn } from './sign-in.js';
import { Signal, Value } from './signal.js';
import { CODECS, VERSION } from './wire.js';

/** @typedef {import('./messages.js').ServerText} ServerText */
/** @typedef {import('./sign-in.js').TokenOwner} TokenOwner */
/**
 * While the phase is `asking`, the user must say whether they are the person of that `name`.
 * @typedef {{ phase: 'connecting' | 'asking' | 'live' | 'lost' | 'blocked' | 'refused' | 'removed' | 'keyless'
 *   | 'withdrawn', reason?: ServerText, name?: string }} SessionState
 */

/** Close codes. */
const FORBIDDEN = 4003;
const REMOVED = 4010;
const REFUSALS = [1007, 4001, FORBIDDEN, 4004, REMOVED, 4012];
const TOO_MANY_GUESSES = 4029;
const OVER_LIMIT = [4008, TOO_MANY_GUESSES];
const HAND_TAKEN = 4009;
const NOW_SOMEONE_ELSE = 4011;
/** The server forgives one wrong code in this time. */
const GUESS_PAUSE_MS = 5000;
/** Between attempts after a refusal that the host may lift. */
const REFUSED_PAUSE_MS = 3000;
const PRESENCE_CHECK_MS = 5000;

export class Session {
  state = new Value(/** @type {SessionState} */ ({ phase: 'connecting' }));
  /** @type {Signal<{ inherits: boolean }>} The page has a new hand. It `inherits` if an earlier page may have left it strokes. */
  handChanged = new Signal();
  connection = new Connection(() => this.socketUrl(this.#byAddress));
  identity;
  /** @type {TokenOwner | undefined} Who this page is, as the room last said. */
  owner;
  /** Whether the token has been refused, so that the page must join by the code in its address. */
  #byAddress = false;
  #welcomed = false;
  /** @type {ServerText | undefined} Why the server is about to close this connection. */
  #closing;

  /** @param {import('./identity.js').Identity} identity */
  constructor(identity) {
    this.identity = identity;
    this.connection.opened.listen(() => {
      this.connection.send({ type: 'hello', version: VERSION, codecs: CODECS, ...identity.credentials });
    });
    this.connection.lost.listen((loss) => this.#onDisconnect(loss));
  }

  get live() {
    return this.state.get().phase === 'live';
  }

  async start() {
    if (this.identity.keyless) return this.state.set({ phase: 'keyless' });
    this.connection.start();
    document.addEventListener('visibilitychange', () => this.#checkPresence());
    setInterval(() => this.#checkPresence(), PRESENCE_CHECK_MS);
    await this.#signIn();
  }

  /**
   * Goes by the room's id once that is known, since it outlives a code.
   * @type {(path: string, protocol?: string, byAddress?: boolean) => URL}
   */
  url(path, protocol = location.protocol, byAddress = false) {
    const { id, token } = this.identity.visit ?? {};
    const room = token && !byAddress ? `../${id}/` : '';
    return new URL(room + path, `${protocol}//${location.host}${location.pathname}`);
  }

  socketUrl(byAddress = false) {
    return this.url('ws', location.protocol.replace('http', 'ws'), byAddress);
  }

  /** @param {import('./messages.js').ServerMessages['welcome']} welcome */
  onWelcome({ room, token, person }) {
    // A reconnection is no sign that the same pupil is there.
    this.identity.remember({ id: room.id, code: room.code, token, person, ...(!this.#welcomed && now()) });
    this.identity.dropKeys();
    this.#byAddress = false;
    this.#welcomed = true;
    this.state.set({ phase: 'live' });
  }

  /** Joins, as the person that the page already is. */
  resume() {
    if (this.identity.visit) this.identity.remember(now());
    this.state.set({ phase: 'connecting' });
    this.connection.resume();
  }

  /** Leaves this person's name and sheet to them, and joins as a newcomer. */
  becomeSomeoneElse() {
    this.#disconnect();
    this.identity.forget();
    this.handChanged.emit({ inherits: false });
    this.resume();
  }

  /** After the server has ended a host's token: goes back to whoever the device was before, or to a newcomer. */
  async signOut() {
    this.#disconnect();
    const { guest, visit } = this.identity;
    this.identity.forget();
    if (guest && visit) this.identity.recall(visit.id);
    await this.#signIn();
  }

  async #signIn() {
    const remembered = await signIn(this.identity);
    this.handChanged.emit({ inherits: true });
    if (remembered) this.state.set({ phase: 'asking', name: remembered.name });
    else this.resume();
  }

  #disconnect() {
    this.connection.stop();
    this.#welcomed = false;
    this.connection.drop();
    this.owner = undefined;
  }

  /** A shared tablet may be put away with its page open, and be picked up by someone else. */
  #checkPresence() {
    const { identity, owner } = this;
    if (!this.#welcomed || !owner || identity.projector) return;
    if (!identity.afterBreak || (hasHostKeyRole(owner) && !identity.guest)) {
      if (!document.hidden) identity.remember(now());
      return;
    }
    this.#disconnect();
    if (identity.guest) this.#signIn();
    else this.state.set({ phase: 'asking', name: owner.name });
  }

  /** @param {ServerText} reason */
  onClosing(reason) {
    this.#closing = reason;
  }

  /** @param {import('./connection.js').Disconnect} loss */
  #onDisconnect({ code, reason: text, blocked }) {
    const reason = this.#closing ?? (text ? withoutCode(text) : undefined);
    this.#closing = undefined;
    const { identity, connection } = this;
    if (code === HAND_TAKEN) {
      identity.changeHand();
      this.handChanged.emit({ inherits: false });
    }
    if (code === NOW_SOMEONE_ELSE) identity.remember({ sheet: undefined });
    if (code === TOO_MANY_GUESSES) connection.pause(GUESS_PAUSE_MS);
    const mayJoinByCode = !identity.projector && !identity.hasHostKey;
    if (code === FORBIDDEN && mayJoinByCode && identity.guest) {
      this.state.set({ phase: 'connecting' });
      this.signOut();
    } else if (code === FORBIDDEN && mayJoinByCode && identity.visit?.token && !this.#byAddress) {
      this.#byAddress = true;
      // A host who slipped in as a pupil would be given a sheet, and the device would remember that pupil.
      const wasHost = this.owner !== undefined && hasHostKeyRole(this.owner);
      if (wasHost) connection.stop();
      this.state.set({ phase: wasHost ? 'withdrawn' : 'connecting' });
    } else if (REFUSALS.includes(code)) {
      if (mayJoinByCode && (code === FORBIDDEN || code === REMOVED)) connection.pause(REFUSED_PAUSE_MS);
      else connection.stop();
      this.state.set({ phase: code === REMOVED ? 'removed' : 'refused', reason });
    } else {
      const phase = this.#welcomed && code !== NOW_SOMEONE_ELSE ? 'lost' : 'connecting';
      this.state.set({ phase: blocked ? 'blocked' : phase, reason: OVER_LIMIT.includes(code) ? reason : undefined });
    }
  }
}

function now() {
  return { seen: Date.now() };
}
