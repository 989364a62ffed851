// Keeps each hand's outbox in the browser, so that strokes which have not landed outlive the page that drew them.
import { Outbox } from './outbox.js';
import { readStored, store } from './storage.js';

/** @typedef {import('./identity.js').Identity} Identity */
/** @typedef {{ hand: string, token: string, time: number, outbox: import('./outbox.js').SavedOutbox }} Record */

const SLOT = 'inkpond outboxes';
/** Longer than any school holiday. */
const KEEP_MS = 100 * 24 * 3_600_000;

/** @type {(identity: Identity, outbox: Outbox) => void} */
export function storeOutbox({ hand, visit }, outbox) {
  const [saved, time, records] = [outbox.save(), Date.now(), read()];
  const kept = records.filter((record) => record.hand !== hand && time - record.time < KEEP_MS);
  if (saved && visit?.token) store(SLOT, [...kept, { hand, token: visit.token, time, outbox: saved }]);
  else if (kept.length < records.length) store(SLOT, kept);
}

/**
 * The outbox that this tab had before a reload, or else one in which a closed tab of the same person left strokes.
 * The identity then takes that tab's hand.
 * @param {Identity} identity
 */
export function recoverOutbox(identity) {
  const records = read().filter(({ token }) => token === identity.visit?.token);
  const record =
    records.find(({ hand }) => hand === identity.hand) ?? records.find(({ outbox }) => outbox.entries.length > 0);
  if (record) identity.changeHand(record.hand);
  return new Outbox(record?.outbox);
}

/** @returns {Record[]} */
function read() {
  return readStored(SLOT) ?? [];
}
