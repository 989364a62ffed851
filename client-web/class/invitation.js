// How to join this room: its code, link and QR, as the server makes them for the address that this page used.
import { Value, watchAll } from '../core/signal.js';
import { TEXT } from '../text/text.js';
import { element } from '../ui/dom.js';
import { qrImage } from '../ui/qr.js';

/** @typedef {{ code: string, link: string, front: string, reach: string, can_open_lan: boolean, qr: string[] }} Invitation */

const WORDS = TEXT.class.share;

/**
 * Keeps the invitation in step with the room's code and the server's address, for those who show it.
 * @param {import('../core/room.js').Room} room
 */
export function trackInvitation(room) {
  const invitation = new Value(/** @type {Invitation | null} */ (null));
  const path = `invitation?from=${encodeURIComponent(new URL('../../', location.href).href)}`;
  let knownLan = false;

  /** The computer may have joined another network since the last time. A failure waits for the next. */
  async function refresh() {
    const { lan } = room.rules.get();
    const answer = await room.fetch(path).then(
      (response) => response.json(),
      () => null,
    );
    if (answer?.code !== room.rules.get().code || lan !== room.rules.get().lan) return;
    knownLan = lan;
    invitation.set(answer);
  }

  watchAll([room.rules, room.role], () => {
    const { code, lan } = room.rules.get();
    if (!code || (code === invitation.get()?.code && lan === knownLan)) return;
    invitation.set(null);
    if (room.isHost || room.projector) refresh();
  });
  return { invitation, refresh };
}

/**
 * An address as it is typed. A browser supplies the rest.
 * @param {string} url
 */
export function shortUrl(url) {
  return url.replace(/^https?:\/\/|\/$/g, '');
}

/** @param {Invitation} invitation */
export function poster({ code, front, qr }) {
  return element(
    'div',
    { class: 'poster' },
    qrImage(qr, WORDS.qr),
    element(
      'div',
      {},
      element('p', {}, WORDS.scan),
      element('p', { class: 'address', translate: 'no' }, shortUrl(front)),
      element('p', {}, WORDS.andType),
      element('p', { class: 'code', translate: 'no' }, code),
    ),
  );
}
