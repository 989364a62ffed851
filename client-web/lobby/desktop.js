// For a teacher who has started inkpond from the desktop, and so has neither a terminal nor the links that it prints.
import { TEXT } from '../text/text.js';
import { askToConfirm, closeButton, showDialog } from '../ui/dialog.js';
import { element } from '../ui/dom.js';
import { request } from './api.js';

/** @typedef {{ key: string, canStop: boolean }} Owner */

/** In `sessionStorage`, so that it follows this tab between the owner's page and the rooms, and goes with it. */
const STORAGE_KEY = 'inkpond owner';

/** @returns {Owner | undefined} */
export function readOwner() {
  try {
    return JSON.parse(sessionStorage.getItem(STORAGE_KEY) ?? '');
  } catch {
    return undefined;
  }
}

/**
 * @param {Owner | undefined} owner
 * @returns {boolean} whether the browser took it
 */
export function saveOwner(owner) {
  try {
    if (owner) sessionStorage.setItem(STORAGE_KEY, JSON.stringify(owner));
    else sessionStorage.removeItem(STORAGE_KEY);
    return true;
  } catch {
    return false;
  }
}

/** @type {(baseUrl: URL | string, key: string, notify: (text: string) => void) => Promise<void>} It asks first. */
export async function stopServer(baseUrl, key, notify) {
  if (!(await askToConfirm(TEXT.owner.stopQuestion))) return;
  try {
    await request('POST', `${baseUrl}stop`, { key });
    showDialog(TEXT.owner.stopped.title, 'question stopped', closeButton(), element('p', {}, TEXT.owner.stopped.detail));
  } catch (refusal) {
    notify(/** @type {Error} */ (refusal).message);
  }
}

/** Takes away the word that the server has stopped, once it runs again. */
export function closeStoppedDialog() {
  /** @type {HTMLDialogElement | null} */ (document.querySelector('dialog.stopped'))?.close();
}
