// Strokes that were still waiting when a tablet changed hands. They are sent as the pupil who drew them.
import { Link } from './connection.js';
import { holdsStrokes, Outbox } from './outbox.js';
import { findLeftover, storeOutboxOf, takeOutbox } from './outbox-storage.js';
import { CODECS, VERSION } from './wire.js';

/** The close codes which say that the token will not serve. */
const TURNED_AWAY = [4003, 4010];

/** @type {Link | undefined} */
let link;

/**
 * Tries once, on a socket of its own. What has not landed by the end stays stored, for the next call.
 * @param {import('./session.js').Session} session
 */
export function sendLeftovers(session) {
  const record = link ? undefined : findLeftover(session.identity);
  if (!record) return;
  const outbox = takeOutbox(record);
  const own = (link = new Link(() => session.socketUrl()));
  own.opened.listen(() => {
    own.send({ type: 'hello', version: VERSION, codecs: CODECS, token: record.token, hand: record.hand });
  });
  own.received.listen((data) => {
    const message = typeof data === 'string' ? JSON.parse(data) : {};
    if (message.type === 'welcome') outbox.resume(message.applied, message.who);
    if (message.type === 'applied') outbox.noteApplied(message.event);
    if (message.type !== 'rights' && message.type !== 'applied') return;
    if (holdsStrokes(message.barrier)) return own.drop();
    for (const events of outbox.take(performance.now())) own.send(events);
    storeOutboxOf(record, outbox);
    if (outbox.waitingSince === Infinity) own.drop();
  });
  own.lost.listen(({ code }) => {
    link = undefined;
    if (outbox.waitingSince < Infinity && !TURNED_AWAY.includes(code)) return;
    storeOutboxOf(record, new Outbox());
    if (session.identity.visit?.token) sendLeftovers(session);
  });
  own.resume();
}
