// Cards at the foot of the sheet, for work that takes a while and for how it ended. None blocks the page.
import { TEXT } from '../text/text.js';
import { iconButton } from '../ui/controls.js';
import { element } from '../ui/dom.js';

/**
 * @typedef {object} CardContent
 * @property {string} text
 * @property {number | null} [progress] 0 to 1, or null if it is not known. A card without it can be dismissed
 * @property {{ label: string, click: () => void } | false} [action]
 * @property {boolean} [failed]
 */
/** @typedef {{ show: (content: CardContent) => void, hide: () => void }} JobCard */

/** @param {HTMLElement} frame */
export function jobCardStack(frame) {
  const stack = element('div', { class: 'job-cards', 'aria-live': 'polite' });
  frame.append(stack);
  return () => card(stack);
}

/**
 * Its parts stay from one `show` to the next, so that a button keeps the focus while a bar fills.
 * @type {(stack: HTMLElement) => JobCard}
 */
function card(stack) {
  /** @type {CardContent['action']} */
  let currentAction;
  const hide = () => root.remove();
  const words = element('p');
  const bar = element('progress', { 'aria-label': TEXT.history.progress });
  const button = element('button', {
    type: 'button',
    class: 'plain',
    click: () => currentAction && currentAction.click(),
  });
  const dismiss = iconButton('close', TEXT.history.dismiss, hide);
  const root = element('div', { class: 'card job' }, element('div', {}, words, bar), button, dismiss);

  /** @param {CardContent} content */
  function show({ text, progress, action, failed = false }) {
    currentAction = action;
    if (words.textContent !== text) words.textContent = text;
    if (action && button.textContent !== action.label) button.textContent = action.label;
    if (typeof progress === 'number') bar.value = progress;
    else bar.removeAttribute('value');
    bar.hidden = progress === undefined;
    dismiss.hidden = !bar.hidden;
    button.hidden = !action;
    root.classList.toggle('failed', failed);
    if (!root.isConnected) stack.append(root);
  }

  return { show, hide };
}
