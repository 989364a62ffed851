// The server's routes for rooms as a whole (protocol/http.md). Both pages that use them are at its root.
import { readRefusal } from '../core/server-text.js';
import { serverText } from '../text/server.js';
import { TEXT } from '../text/text.js';

/**
 * @typedef {object} Entry
 * @property {string} id
 * @property {string} code
 * @property {string} name
 * @property {string} key
 * @property {number} used Unix time
 * @property {number} bytes
 * @property {number} people
 * @property {string} [problem]
 * @property {string} [problem_code]
 * @property {object} [problem_args]
 */

export const BASE_URL = new URL('.', location.href).href;

/** Its message is fit to show. Its status is 0 if the server did not answer. */
export class Refusal extends Error {
  /**
   * @param {string} message
   * @param {number} status
   */
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

/**
 * @param {string} method
 * @param {string} path
 * @param {{ key?: string, name?: string }} [options]
 * @throws {Refusal}
 */
export async function request(method, path, { key, name } = {}) {
  const response = await fetch(path, {
    method,
    headers: key ? { authorization: `Bearer ${key}` } : {},
    body: name && JSON.stringify({ name }),
  }).catch(() => null);
  if (response?.ok) return response;
  // Anything else is a page, such as a proxy's error page.
  const explained = response?.headers.get('content-type')?.startsWith('text/plain');
  const message = response && explained ? serverText(await readRefusal(response)) : TEXT.home.unreachable;
  throw new Refusal(message, response?.status ?? 0);
}

/** @type {(name: string, key?: string) => Promise<Entry>} */
export async function makeRoom(name, key) {
  return (await request('POST', 'rooms', { key, name })).json();
}

/**
 * By id, so that it outlives the room's code.
 * @type {(entry: Entry, baseUrl?: string) => string}
 */
export function hostLink({ id, key }, baseUrl = BASE_URL) {
  return `${baseUrl}r/${id}/#host=${key}`;
}
