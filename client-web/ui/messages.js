// What the page has to say, over the top of the sheet: a warning that stays while its cause does, and passing notes.
import { element } from './dom.js';
import { TEXT } from './text.js';

const NOTE_MS = 4000;
/** A first connection that takes less than this needs no comment. */
const PATIENCE_MS = 1500;

/** @param {import('../core/room.js').Room} room */
export function messages(room) {
  const warnings = element('div', { role: 'alert' });
  const notes = element('div', { role: 'status' });
  let patient = true;
  let noteTimer = 0;

  function warning() {
    const { phase, reason } = room.connection.get();
    if (phase === 'live') return room.storageFault.get();
    if (phase === 'connecting' && patient) return '';
    if (phase === 'refused') return TEXT.link.refusedBecause(reason ?? '');
    return reason ? TEXT.link.busy(reason) : TEXT.link[phase];
  }

  function refresh() {
    const text = warning();
    if (text === warnings.textContent) return;
    warnings.replaceChildren(text && element('p', { class: 'message warning' }, text));
  }

  /** @param {string} text */
  function say(text) {
    notes.replaceChildren(element('p', { class: 'message' }, text));
    clearTimeout(noteTimer);
    noteTimer = setTimeout(() => notes.replaceChildren(), NOTE_MS);
  }

  setTimeout(() => {
    patient = false;
    refresh();
  }, PATIENCE_MS);
  room.connection.watch(refresh);
  room.storageFault.watch(refresh);
  room.refused.listen(say);
  room.dropped.listen(() => say(TEXT.link.dropped));
  return { root: element('div', { class: 'messages' }, warnings, notes), say };
}
