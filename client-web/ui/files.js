// Files on their way out of the page and into it.
import { RefusedError } from '../core/server-text.js';
import { serverText } from '../text/server.js';
import { fillIn, TEXT } from '../text/text.js';
import { element } from './dom.js';

/** Safari reads a download's blob some time after the click. */
const BLOB_LIFE_MS = 60_000;

/**
 * The browser replaces whatever its file system does not allow in a name.
 * @type {(name: string, blob: Blob) => void}
 */
export function saveFile(name, blob) {
  const href = URL.createObjectURL(blob);
  element('a', { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), BLOB_LIFE_MS);
}

/** @type {(name: string, response: Response) => Promise<void>} Only a whole file is saved. */
export async function saveResponse(name, response) {
  saveFile(name, await response.blob().catch(() => Promise.reject(new Error(fillIn(TEXT.cutOff, { name })))));
}

/**
 * Saves what one of the room's routes gives, or says why not.
 * @param {{ room: import('../core/room.js').Room, notify: import('./notifications.js').Notify }} parts
 * @param {string} path
 * @param {string} name of the file
 */
export async function download({ room, notify }, path, name) {
  // If the server cuts a download off, its refusal says why, and may come before the cut or after it.
  let explained = false;
  const stopListening = room.on('refused', ({ reason }) => (explained ||= reason === 'download'));
  try {
    await saveResponse(name, await room.fetch(path));
  } catch (error) {
    if (!explained) notify(errorText(error), { long: true });
  } finally {
    stopListening();
  }
}

/**
 * Words for what `Room.fetch` threw.
 * @param {unknown} error
 */
export function errorText(error) {
  if (error instanceof RefusedError) return serverText(error.sentence);
  return error instanceof Error && !(error instanceof TypeError) ? error.message : TEXT.unreachable;
}

/** @type {HTMLInputElement | undefined} It stays in the page, or iOS may collect it while the chooser is open. */
let chooser;

/**
 * Opens the browser's file chooser. Call it from a click.
 * @param {'' | 'image/*'} accept never an extension: iOS greys out the files of any that it does not know
 * @param {(file: File) => void} onPick
 */
export function pickFile(accept, onPick) {
  const change = () => input.files?.[0] && onPick(input.files[0]);
  const input = element('input', { type: 'file', accept, hidden: true, change });
  chooser?.remove();
  chooser = document.body.appendChild(input);
  input.click();
}
