// Strokes that were still waiting when someone else took over the device. They are sent as the pupil who drew them.
import { Connection } from './connection.js';
import { delaysStrokes, Outbox } from './outbox.js';
import { findOrphanedOutbox, storeOutboxOf, takeOutbox } from './outbox-storage.js';
import { CODECS, VERSION } from './wire.js';

/** The close codes which say that the token is refused. */
const TOKEN_REFUSED = [4003, 4010];

/** @type {Connection | undefined} */
let active;

/**
 * Tries once, on a socket of its own. What has not landed by the end stays stored, for the next call.
 * @param {import('./session.js').Session} session
 */
export function sendOrphanedStrokes(session) {
  const record = active ? undefined : findOrphanedOutbox(session.identity);
  if (!record) return;
  const outbox = takeOutbox(record);
  const connection = (active = new Connection(() => session.socketUrl()));
  connection.opened.listen(() => {
    connection.send({ type: 'hello', version: VERSION, codecs: CODECS, token: record.token, hand: record.hand });
  });
  connection.received.listen((data) => {
    if (typeof data !== 'string') return;
    /** @type {import('./messages.js').ServerMessage} */
    const message = JSON.parse(data);
    if (message.type === 'welcome') outbox.resume(message.applied, message.who);
    if (message.type === 'applied') outbox.noteApplied(message.event);
    if (message.type !== 'rights' && message.type !== 'applied') return;
    if (message.type === 'rights' && delaysStrokes(message.barrier)) return connection.drop();
    for (const events of outbox.take(performance.now())) connection.send(events);
    storeOutboxOf(record, outbox);
    if (outbox.waitingSince === Infinity) connection.drop();
  });
  connection.lost.listen(({ code }) => {
    active = undefined;
    if (outbox.waitingSince < Infinity && !TOKEN_REFUSED.includes(code)) return;
    storeOutboxOf(record, new Outbox());
    if (session.identity.visit?.token) sendOrphanedStrokes(session);
  });
  connection.resume();
}
