// Cards at the foot of the sheet, for work that takes a while and for how it ended. None blocks the page.
import { TEXT } from '../text/text.js';
import { iconButton } from '../ui/controls.js';
import { element } from '../ui/dom.js';

/**
 * @typedef {object} Content
 * @property {string} text
 * @property {number | null} [progress] 0 to 1, or null if it is not known. A card without it can be dismissed
 * @property {{ label: string, click: () => void } | false} [action]
 * @property {boolean} [fault]
 */
/** @typedef {{ show: (content: Content) => void, hide: () => void }} Notice */

/** @param {HTMLElement} frame */
export function noticeBoard(frame) {
  const board = element('div', { class: 'job-board', 'aria-live': 'polite' });
  frame.append(board);
  return () => notice(board);
}

/**
 * Its parts stay from one `show` to the next, so that a button keeps the focus while a bar fills.
 * @type {(board: HTMLElement) => Notice}
 */
function notice(board) {
  /** @type {Content['action']} */
  let deed;
  const hide = () => root.remove();
  const words = element('p');
  const bar = element('progress', { 'aria-label': TEXT.history.progress });
  const button = element('button', { type: 'button', class: 'plain', click: () => deed && deed.click() });
  const dismiss = iconButton('close', TEXT.history.dismiss, hide);
  const root = element('div', { class: 'card job' }, element('div', {}, words, bar), button, dismiss);

  /** @param {Content} content */
  function show({ text, progress, action, fault = false }) {
    deed = action;
    if (words.textContent !== text) words.textContent = text;
    if (action && button.textContent !== action.label) button.textContent = action.label;
    if (typeof progress === 'number') bar.value = progress;
    else bar.removeAttribute('value');
    bar.hidden = progress === undefined;
    dismiss.hidden = !bar.hidden;
    button.hidden = !action;
    root.classList.toggle('fault', fault);
    if (!root.isConnected) board.append(root);
  }

  return { show, hide };
}
