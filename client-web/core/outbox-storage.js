// Keeps each hand's outbox in the browser, so that strokes which have not landed outlive the page that drew them.
import { Outbox } from './outbox.js';
import { readStored, store } from './storage.js';

/** @typedef {import('./identity.js').Identity} Identity */
/** @typedef {{ room: string, token: string, hand: string }} Owner */
/** @typedef {Owner & { id: number, time: number, outbox: import('./outbox.js').SavedOutbox }} StoredOutbox */

const STORAGE_KEY = 'inkpond outboxes';
/** The ids of outboxes whose strokes another page has undertaken to send. Their own page may still be open. */
const TAKEN_STORAGE_KEY = 'inkpond outboxes taken';
const TAKEN_REMEMBERED = 100;
/** Longer than any school holiday. */
const KEEP_MS = 100 * 24 * 3_600_000;

/** @type {(identity: Identity, outbox: Outbox) => void} */
export function storeOutbox({ hand, visit }, outbox) {
  if (visit?.token) storeOutboxOf({ room: visit.id, token: visit.token, hand }, outbox);
}

/** @type {(owner: Owner, outbox: Outbox) => void} */
export function storeOutboxOf({ room, token, hand }, outbox) {
  const [saved, time, records] = [outbox.save(), Date.now(), read()];
  const kept = records.filter((record) => record.hand !== hand && time - record.time < KEEP_MS);
  if (saved) store(STORAGE_KEY, [...kept, { room, token, hand, id: outbox.id, time, outbox: saved }]);
  else if (kept.length < records.length) store(STORAGE_KEY, kept);
}

/**
 * The outbox that this tab had before a reload, or else one in which another tab of the same person left strokes.
 * The identity then takes that tab's hand.
 * @param {Identity} identity
 */
export function recoverOutbox(identity) {
  const records = read().filter(({ token }) => token === identity.visit?.token);
  const record = records.find(({ hand }) => hand === identity.hand) ?? records.find(hasEvents);
  if (!record) return new Outbox();
  identity.changeHand(record.hand);
  return takeOutbox(record);
}

/**
 * A record in which someone who had this device earlier left strokes for the same room.
 * @param {Identity} identity
 */
export function findOrphanedOutbox({ visit }) {
  return read().find((record) => record.room === visit?.id && record.token !== visit.token && hasEvents(record));
}

/**
 * Makes this page the one that sends a record's strokes.
 * @param {StoredOutbox} record
 */
export function takeOutbox(record) {
  const outbox = new Outbox(record.outbox);
  store(TAKEN_STORAGE_KEY, [record.id, ...(readStored(TAKEN_STORAGE_KEY) ?? [])].slice(0, TAKEN_REMEMBERED));
  storeOutboxOf(record, outbox);
  return outbox;
}

/** @param {Outbox} outbox */
export function isTaken({ id }) {
  return Boolean(readStored(TAKEN_STORAGE_KEY)?.includes(id));
}

/** @param {StoredOutbox} record */
function hasEvents({ outbox }) {
  return outbox.entries.length > 0;
}

/** @returns {StoredOutbox[]} */
function read() {
  return readStored(STORAGE_KEY) ?? [];
}
