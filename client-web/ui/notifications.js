// What the page has to say, over the top of the sheet: a warning that stays while its cause does, and passing notes.
import { watchAll } from '../core/signal.js';
import { TEXT } from '../text/text.js';
import { textButton } from './controls.js';
import { element } from './dom.js';

/** @typedef {{ label: string, run: () => void }} Offer */
/** @typedef {(text: string, more?: Offer | { long: true }) => void} Say */

const NOTE_MS = 4000;
const OFFER_MS = 10_000;
/** A first connection that takes less than this needs no comment. */
const PATIENCE_MS = 1500;
/** A server that shares its cores can fall behind without being strained. Reports come once a second. */
const SLOW_PACE = 0.75;
const SLOW_REPORTS = 10;

/**
 * @param {import('../core/room.js').Room} room
 * @param {() => void} someoneElse joins as another person
 */
export function messages(room, someoneElse) {
  const warnings = element('div', { role: 'alert' });
  const notes = element('div', { class: 'notes', role: 'status' });
  let patient = true;
  let noteTimer = 0;
  let slowReports = 0;
  let shown = '';

  function warning() {
    const { phase, reason } = room.connection.get();
    const overloaded = room.load.get()?.strained || slowReports >= SLOW_REPORTS;
    if (phase === 'live') return room.storageFault.get() || (room.hosting && overloaded ? TEXT.strained : '');
    if (phase === 'asking' || (phase === 'connecting' && patient)) return '';
    if (phase === 'refused') return TEXT.link.refusedBecause(reason ?? '');
    return reason && phase !== 'removed' ? TEXT.link.busy(reason) : TEXT.link[phase];
  }

  /** What someone who has been turned away can do. */
  function remedies() {
    const { phase } = room.connection.get();
    if (phase === 'withdrawn') return [textButton(TEXT.link.joinToPaint, () => room.session.resume())];
    if (room.projector || (phase !== 'refused' && phase !== 'removed')) return [];
    const retry = textButton(TEXT.link.retry, () => room.session.resume());
    return phase === 'removed' ? [retry, textButton(TEXT.class.names.someoneElse, someoneElse)] : [retry];
  }

  function refresh() {
    const trouble = warning();
    const onItsWay = room.waiting.get() && ['live', 'lost', 'blocked'].includes(room.connection.get().phase);
    const text = [trouble, onItsWay && TEXT.link.waiting].filter(Boolean).join(' ');
    if (text === shown) return;
    shown = text;
    const look = trouble ? 'message warning' : 'message';
    warnings.replaceChildren(text && element('p', { class: look }, text, ...remedies()));
  }

  /** @type {Say} */
  function say(text, more) {
    const offer = more && 'run' in more ? more : undefined;
    const boards = document.querySelectorAll('.notes');
    const wipe = () => boards.forEach((board) => board.replaceChildren());
    const accept = () => {
      wipe();
      offer?.run();
    };
    for (const board of boards)
      board.replaceChildren(element('p', { class: 'message' }, text, offer ? textButton(offer.label, accept) : ''));
    clearTimeout(noteTimer);
    noteTimer = setTimeout(wipe, more ? OFFER_MS : NOTE_MS);
  }

  setTimeout(() => {
    patient = false;
    refresh();
  }, PATIENCE_MS);
  room.load.watch((load) => (slowReports = load && load.pace < SLOW_PACE ? slowReports + 1 : 0));
  watchAll([room.connection, room.storageFault, room.load, room.waiting], refresh);
  room.refused.listen(say);
  room.dropped.listen(() => say(TEXT.link.dropped));
  room.unsent.listen((how) => say(TEXT.link.unsent[how], { long: true }));
  window.addEventListener('beforeunload', (event) => room.hasLateStrokes && event.preventDefault());
  return { root: element('div', { class: 'messages' }, warnings, notes), say };
}
