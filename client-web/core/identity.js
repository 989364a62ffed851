// Who this page is to the room: what the link carried, and what this browser remembers.

/**
 * `codes` are all that this browser has known the room by, the present one first: an old bookmark still leads there.
 * @typedef {{ id: string, codes: string[], token: string, sheet?: number }} Visit
 */

const HAND_BYTES = 12;
/** A teacher's laptop may know a room for every class in the school. */
const ROOMS_REMEMBERED = 100;

export class Identity {
  hand = newHand();
  /** Whether this is the projector's page. It is a person of its own, even in the host's browser. */
  projector;
  /** @type {Visit | undefined} The last visit to this room, once it is known which room this is. */
  visit;
  /** The keys that the link carried. */
  #keys;
  #slot;

  /** Takes the keys out of the address bar, where a projector would show them to the class. */
  constructor() {
    const fragment = new URLSearchParams(location.hash.slice(1));
    this.#keys = { key: fragment.get('host') ?? undefined, projector: fragment.get('projector') ?? undefined };
    this.projector = fragment.has('projector') || (!fragment.has('host') && location.search === '?projector');
    this.#slot = `inkpond ${this.projector ? 'projector' : 'rooms'} ${new URL('..', location.href).pathname}`;
    this.#showAddress('./');
    // A host link pasted over the painters' link changes only the fragment, which loads nothing.
    window.addEventListener('hashchange', () => location.reload());

    const named = location.pathname.split('/').at(-2)?.toUpperCase() ?? '';
    this.visit = this.#visits().find(({ id, codes }) => codes.includes(named) || id.toUpperCase() === named);
  }

  /**
   * What `hello` says of this page. An unknown code may be a known room's new one, so the latest token is worth a try:
   * another room ignores it.
   */
  get credentials() {
    const { token } = this.visit ?? this.#visits()[0] ?? {};
    return { hand: this.hand, ...this.#keys, token, sheet: this.visit?.sheet };
  }

  /** The projector's address, copied from its address bar to another browser. By the code alone it would be a painter. */
  get keyless() {
    return this.projector && !this.#keys.projector && !this.visit;
  }

  renewHand() {
    this.hand = newHand();
  }

  /** @param {Partial<Visit> & { code?: string }} news the first must have the id, the code and the token */
  remember({ code, ...news }) {
    const codes = [...new Set([...(code ? [code] : []), ...(this.visit?.codes ?? [])])];
    const visit = /** @type {Visit} */ ({ ...this.visit, ...news, codes });
    this.visit = visit;
    // That key dies with the code, and the token does not.
    this.#keys.projector = undefined;
    if (code) this.#showAddress(`../${code}/`);
    const visits = [visit, ...this.#visits().filter(({ id }) => id !== visit.id)];
    try {
      localStorage.setItem(this.#slot, JSON.stringify(visits.slice(0, ROOMS_REMEMBERED)));
    } catch {
      // Storage is off or full: this page still remembers, for as long as it is open.
    }
  }

  /** @returns {Visit[]} the latest first */
  #visits() {
    try {
      return JSON.parse(localStorage.getItem(this.#slot) ?? '[]');
    } catch {
      return []; // Storage is switched off: every visit is a first one.
    }
  }

  /** @param {string} path */
  #showAddress(path) {
    history.replaceState(null, '', this.projector ? `${path}?projector` : path);
  }
}

function newHand() {
  return Array.from(crypto.getRandomValues(new Uint8Array(HAND_BYTES)), (byte) =>
    byte.toString(16).padStart(2, '0'),
  ).join('');
}
