// Notifications over the top of the sheet: a warning that stays while its cause does, and toasts that time out.
import { watchAll } from '../core/signal.js';
import { serverText } from '../text/server.js';
import { fillIn, TEXT } from '../text/text.js';
import { textButton } from './controls.js';
import { element } from './dom.js';

/** @typedef {{ label: string, run: () => void }} ToastAction */
/** @typedef {(text: string, more?: ToastAction | { long: true }) => void} Notify An empty text removes the toast. */

const TOAST_MS = 4000;
const LONG_TOAST_MS = 10_000;
/** A first connection that takes less than this needs no comment. */
const CONNECTING_GRACE_MS = 1500;
/** A server that shares its cores can fall behind without being strained. Reports come once a second. */
const SLOW_PACE = 0.75;
const SLOW_REPORTS = 10;

/**
 * @param {import('../core/room.js').Room} room
 * @param {() => void} someoneElse joins as another person
 */
export function notifications(room, someoneElse) {
  const warnings = element('div', { role: 'alert' });
  const toasts = element('div', { class: 'toasts', role: 'status' });
  let inGracePeriod = true;
  let toastTimer = 0;
  let slowReports = 0;
  let shown = '';

  function warning() {
    const { phase, reason } = room.connectionState.get();
    const overloaded = room.serverLoad.get()?.strained || slowReports >= SLOW_REPORTS;
    const storageError = room.storageError.get();
    if (phase === 'live' && storageError) return serverText(storageError);
    if (phase === 'live') return room.isHost && overloaded ? TEXT.strained : '';
    if (phase === 'asking' || (phase === 'connecting' && inGracePeriod)) return '';
    if (phase === 'refused')
      return fillIn(TEXT.connection.refusedBecause, { reason: reason ? serverText(reason).replace(/[.。]$/, '') : '' });
    return reason && phase !== 'removed'
      ? fillIn(TEXT.connection.busy, { reason: serverText(reason) })
      : TEXT.connection[phase];
  }

  /** What someone who has been turned away can do. */
  function recoveryButtons() {
    const { phase } = room.connectionState.get();
    if (phase === 'withdrawn') return [textButton(TEXT.connection.joinToPaint, () => room.session.resume())];
    if (room.projector || (phase !== 'refused' && phase !== 'removed')) return [];
    const retry = textButton(TEXT.connection.retry, () => room.session.resume());
    return phase === 'removed' ? [retry, textButton(TEXT.class.names.someoneElse, someoneElse)] : [retry];
  }

  function refresh() {
    const problem = warning();
    const onItsWay =
      room.events.waiting.get() && ['live', 'lost', 'blocked'].includes(room.connectionState.get().phase);
    const text = [problem, onItsWay && TEXT.connection.waiting].filter(Boolean).join(' ');
    if (text === shown) return;
    shown = text;
    const className = problem ? 'notification warning' : 'notification';
    warnings.replaceChildren(text && element('p', { class: className }, text, ...recoveryButtons()));
  }

  /** @type {Notify} */
  function notify(text, more) {
    const action = more && 'run' in more ? more : undefined;
    const containers = document.querySelectorAll('.toasts');
    const clearToasts = () => containers.forEach((container) => container.replaceChildren());
    const accept = () => {
      clearToasts();
      action?.run();
    };
    for (const container of containers)
      container.replaceChildren(
        text && element('p', { class: 'notification' }, text, action ? textButton(action.label, accept) : ''),
      );
    clearTimeout(toastTimer);
    toastTimer = setTimeout(clearToasts, more ? LONG_TOAST_MS : TOAST_MS);
  }

  setTimeout(() => {
    inGracePeriod = false;
    refresh();
  }, CONNECTING_GRACE_MS);
  room.serverLoad.watch((load) => (slowReports = load && load.pace < SLOW_PACE ? slowReports + 1 : 0));
  watchAll([room.connectionState, room.storageError, room.serverLoad, room.events.waiting], refresh);
  // A refusal because painting is blocked is reported as dropped strokes.
  room.on('refused', (refusal) => {
    if (refusal.reason !== 'barrier')
      notify(serverText(refusal), refusal.reason === 'limit' ? { long: true } : undefined);
  });
  room.on('warning', (message) => notify(serverText(message), { long: true }));
  room.events.dropped.listen(() => notify(TEXT.connection.dropped));
  room.channel.unsent.listen((how) => notify(TEXT.connection.unsent[how], { long: true }));
  window.addEventListener('beforeunload', (event) => room.events.hasLateStrokes && event.preventDefault());
  return { root: element('div', { class: 'notifications' }, warnings, toasts), notify };
}
