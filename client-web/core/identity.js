// Who this page is to the room: what the link carried, and what this tab and this browser remember.
//
// A tab keeps its visit in its history entry, which outlives a reload and needs no permission. The browser keeps the
// last visit to each room, for the next tab.
import { keepInTab, readStored, store } from './storage.js';

/**
 * @typedef {object} Visit
 * @property {string} id of the room
 * @property {string[]} codes all that this browser has known it by, the present one first: an old bookmark still leads there
 * @property {string} [token]
 * @property {number} [person]
 * @property {number} [sheet]
 * @property {number} [seen] when the page was last in sight, by the wall clock
 * @property {string} [guestToken] of a host who has signed in here while the browser remembered a pupil
 */

const HAND_BYTES = 12;
/** A teacher's laptop may know a room for every class in the school. */
const ROOMS_REMEMBERED = 100;
/** After this long out of sight, someone else may have the device. */
const BREAK_MS = 10 * 60_000;
/** A guest may be a teacher on their own laptop, who should outlast a lunch break. */
const GUEST_BREAK_MS = 120 * 60_000;

export class Identity {
  hand = newHand();
  /** Whether this is the projector's page. It is a person of its own, even in the host's browser. */
  projector;
  /** @type {Visit | undefined} The last visit to this room, once it is known which room this is. */
  visit;
  /** Whether this tab is a host's, in a browser that otherwise remembers a pupil. */
  guest = false;
  /** False once the browser has refused to store the visit. */
  stored = true;
  /** The keys that the link carried. */
  #keys;
  #storageKey;

  /** Takes the keys out of the address bar, where a projector would show them to the class. */
  constructor() {
    const fragment = new URLSearchParams(location.hash.slice(1));
    this.#keys = { key: fragment.get('host') ?? undefined, projector: fragment.get('projector') ?? undefined };
    this.projector = fragment.has('projector') || (!fragment.has('host') && location.search === '?projector');
    this.#storageKey = storageKeyOf(this.projector);
    // A host link pasted over the painters' link changes only the fragment, which loads nothing.
    window.addEventListener('hashchange', () => location.reload());

    const tab = history.state;
    const named = location.pathname.split('/').at(-2)?.toUpperCase() ?? '';
    if (tab?.visit) [this.visit, this.guest, this.hand] = [tab.visit, tab.guest, tab.hand];
    else this.visit = this.#visits().find(({ id, codes }) => codes.includes(named) || id.toUpperCase() === named);
    this.#saveTab('./');
  }

  /** What `hello` says of this page. */
  get credentials() {
    return { hand: this.hand, ...this.#keys, token: this.visit?.token, sheet: this.visit?.sheet };
  }

  /** The projector's address, copied from its address bar to another browser. By the code alone it would be a painter. */
  get keyless() {
    return this.projector && !this.#keys.projector && !this.visit;
  }

  get hasHostKey() {
    return this.#keys.key !== undefined;
  }

  /** Whether the browser has been in any room, which may be this one under an earlier code. */
  get knowsRooms() {
    return this.#visits().length > 0;
  }

  /** Whether the page has been closed or out of sight for so long that someone else may be holding the device. */
  get afterBreak() {
    return Math.abs(Date.now() - (this.visit?.seen ?? 0)) > (this.guest ? GUEST_BREAK_MS : BREAK_MS);
  }

  /** The projector that this browser has opened for the room, if any. */
  get ownProjector() {
    return readVisits(storageKeyOf(true)).find(({ id }) => id === this.visit?.id)?.person;
  }

  /** @param {string} [hand] one that an earlier page had */
  changeHand(hand = newHand()) {
    this.hand = hand;
    this.#saveTab();
  }

  /** A token outlives the key that earned it. */
  dropKeys() {
    this.#keys = { key: undefined, projector: undefined };
  }

  /**
   * Becomes whoever the browser remembers in that room.
   * @param {string} room its id
   * @returns {boolean} whether it has been there
   */
  recall(room) {
    const visit = this.#visits().find(({ id }) => id === room);
    this.#become(visit ?? (this.visit && { id: room, codes: this.visit.codes }), false);
    return visit !== undefined;
  }

  /** Sets the remembered pupil aside, for this tab alone. */
  becomeGuest() {
    const { id, codes } = /** @type {Visit} */ (this.visit);
    this.#become({ id, codes, token: this.#visits().find((visit) => visit.id === id)?.guestToken }, true);
  }

  /** Gives up this person's token, so that the next `hello` is a newcomer's. */
  forget() {
    this.remember({ token: undefined, person: undefined, sheet: undefined });
    this.changeHand();
  }

  /** @param {Partial<Visit> & { code?: string }} changes the first must have the id, the code and the token */
  remember({ code, ...changes }) {
    const before = this.visit;
    const codes = [...new Set([...(code ? [code] : []), ...(before?.codes ?? [])])];
    const visit = /** @type {Visit} */ ({ ...before, ...changes, codes });
    this.visit = visit;
    this.#saveTab(code && `../${code}/`);

    const visits = this.#visits();
    const kept = visits.find(({ id }) => id === visit.id);
    // Another tab may have given the device to someone else since.
    const outdated = kept?.token !== undefined && kept.token !== before?.token && visit.token === before?.token;
    const own = this.guest ? { guestToken: visit.token } : outdated ? {} : { ...visit, guestToken: kept?.guestToken };
    const others = visits.filter((other) => other !== kept);
    this.stored = store(
      this.#storageKey,
      [{ ...kept, ...own, id: visit.id, codes }, ...others].slice(0, ROOMS_REMEMBERED),
    );
  }

  /** @type {(visit: Visit | undefined, guest: boolean) => void} */
  #become(visit, guest) {
    this.visit = visit;
    this.guest = guest;
    this.changeHand();
  }

  #visits() {
    return readVisits(this.#storageKey);
  }

  /** @param {string} [path] to show in the address bar */
  #saveTab(path) {
    const { visit, guest, hand } = this;
    keepInTab({ visit, guest, hand }, path && (this.projector ? `${path}?projector` : path));
  }
}

/** @param {boolean} projector */
function storageKeyOf(projector) {
  return `inkpond ${projector ? 'projector' : 'rooms'} ${new URL('..', location.href).pathname}`;
}

/** @type {(storageKey: string) => Visit[]} the latest first */
function readVisits(storageKey) {
  const visits = readStored(storageKey);
  return Array.isArray(visits) ? visits : [];
}

function newHand() {
  return Array.from(crypto.getRandomValues(new Uint8Array(HAND_BYTES)), (byte) =>
    byte.toString(16).padStart(2, '0'),
  ).join('');
}
