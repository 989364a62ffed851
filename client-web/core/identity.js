// Who this page is to the room: what the link carried, and what this browser remembers.

/** @typedef {{ token?: string, sheet?: number }} Memory */

const HAND_BYTES = 12;

export class Identity {
  hand = newHand();
  /** The host key, if the link had one. */
  key;
  /** @type {Memory} */
  memory = {};
  #slot = `inkpond ${location.pathname}`;

  /** Takes the host key out of the address bar, where a projector would show it to the class. */
  constructor() {
    this.key = new URLSearchParams(location.hash.slice(1)).get('host') ?? undefined;
    history.replaceState(null, '', location.pathname + location.search);
    // A host link pasted over the painters' link changes only the fragment, which loads nothing.
    window.addEventListener('hashchange', () => location.reload());
    try {
      this.memory = { ...JSON.parse(localStorage.getItem(this.#slot) ?? '{}') };
    } catch {
      // Storage is switched off: every visit is a first one.
    }
  }

  renewHand() {
    this.hand = newHand();
  }

  /** @param {Memory} news */
  remember(news) {
    Object.assign(this.memory, news);
    try {
      localStorage.setItem(this.#slot, JSON.stringify(this.memory));
    } catch {
      // Storage is off or full: this page still remembers, for as long as it is open.
    }
  }
}

function newHand() {
  return Array.from(crypto.getRandomValues(new Uint8Array(HAND_BYTES)), (byte) =>
    byte.toString(16).padStart(2, '0'),
  ).join('');
}
