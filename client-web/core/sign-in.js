// Decides who this page is before it joins, so that nobody takes a classmate's place, or a host's, by accident.
import { sleep } from './sleep.js';

/** @typedef {import('./identity.js').Identity} Identity */
/** @typedef {{ name: string, role: string, appointed?: boolean }} TokenOwner Whom a token stands for. */

const RETRY_MS = 1000;
const TIMEOUT_MS = 10_000;
/** The server, or a proxy, cannot answer just now. */
const TRY_LATER = [429, 502, 503, 504];

/**
 * Whether the host key let them in. A co-host is a pupil on a pupil's device.
 * @param {TokenOwner} owner
 */
export function hasHostKeyRole({ role, appointed }) {
  return role === 'host' && !appointed;
}

/**
 * @param {Identity} identity
 * @returns {Promise<TokenOwner | undefined>} the pupil whom the device remembers, if the user must confirm being them
 */
export async function signIn(identity) {
  // An unknown code may be a known room's new one.
  if (!identity.visit && identity.knowsRooms) {
    const { room } = await lookUp(identity);
    if (room) identity.recall(room);
  }
  // A guest whose key was refused goes back to the remembered pupil.
  if (identity.guest && identity.visit && !identity.visit.token && !identity.hasHostKey)
    identity.recall(identity.visit.id);
  if (!identity.visit?.token || identity.projector) return undefined;
  if (identity.hasHostKey) return useHostKey(identity);
  if (identity.guest && identity.afterBreak) identity.recall(identity.visit.id);
  if (!identity.afterBreak) return undefined;
  const { me } = await lookUp(identity);
  return me && !hasHostKeyRole(me) ? me : undefined;
}

/**
 * The key never promotes the pupil whom the device remembers. A host has no need of it, and theirs may be an old one.
 * @type {(identity: Identity) => Promise<undefined>}
 */
async function useHostKey(identity) {
  const { me } = await lookUp(identity);
  if (me && hasHostKeyRole(me)) {
    identity.dropKeys();
  } else if (me && !identity.guest) {
    identity.becomeGuest();
    return useHostKey(identity);
  } else if (me) {
    identity.forget(); // a guest whom another host has since made a pupil
  }
  return undefined;
}

/**
 * Tries until the server answers. A refusal gives nothing: the socket will be told the reason.
 * @type {(identity: Identity) => Promise<{ room?: string, me?: TokenOwner }>}
 */
async function lookUp({ visit }) {
  for (; ; await sleep(RETRY_MS)) {
    const abort = new AbortController();
    setTimeout(() => abort.abort(), TIMEOUT_MS);
    const headers = new Headers(visit?.token ? { Authorization: `Bearer ${visit.token}` } : {});
    try {
      const response = await fetch(visit ? `../${visit.id}/me` : 'me', { headers, signal: abort.signal });
      if (response.ok) return await response.json();
      if (!TRY_LATER.includes(response.status)) return {};
    } catch {
      // There is no network just now.
    }
  }
}
