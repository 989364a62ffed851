// Modal dialogs. One opens only when the painter has asked for it.
import { TEXT } from '../text/text.js';
import { iconButton, textButton } from './controls.js';
import { element } from './dom.js';

/**
 * Shows a form until one of its buttons, Escape or a click outside closes it.
 * @param {string} title
 * @param {string} className the dialog's CSS class
 * @param {Node[]} content
 * @returns {Promise<string>} the value of the button that was pressed, or ''
 */
export function showDialog(title, className, ...content) {
  const form = element('form', { method: 'dialog' }, element('h2', { dir: 'auto' }, title), ...content);
  // A modal dialog hides the page's toasts, from screen readers too, so it has its own.
  const toasts = element('div', { class: 'toasts', role: 'status' });
  const dialog = element('dialog', { class: `card ${className}`, 'aria-label': title }, form, toasts);
  ignoreSecondTap(dialog);
  dialog.addEventListener('mousedown', (event) => event.target === dialog && dialog.close());
  document.body.append(dialog);
  document.body.toggleAttribute('data-dialog', true);
  dialog.showModal();
  // WebKit puts the focus on the first choice of a group, where the others put it on the chosen one.
  const first = dialog.querySelector('[type=radio]:focus')?.getAttribute('name');
  /** @type {HTMLElement | null} */ (dialog.querySelector(`[name="${first}"]:checked`))?.focus();
  return new Promise((resolve) => {
    dialog.addEventListener('close', () => {
      dialog.remove();
      document.body.toggleAttribute('data-dialog', document.querySelector('dialog[open]') !== null);
      resolve(dialog.returnValue);
    });
  });
}

/**
 * The second tap of a double one lands on whatever the first has opened, and must neither answer it nor close it.
 * @param {HTMLElement} dialog
 */
function ignoreSecondTap(dialog) {
  let tapped = false;
  /** @param {MouseEvent} event whose `detail` counts the taps in a row */
  function filterClick(event) {
    tapped ||= event.detail === 1;
    if (tapped || event.detail === 0) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  }
  dialog.addEventListener('mousedown', filterClick, { capture: true });
  dialog.addEventListener('click', filterClick, { capture: true });
}

/** @param {Event} event of a control in a dialog */
export function closeDialog({ currentTarget }) {
  /** @type {Element} */ (currentTarget).closest('dialog')?.close();
}

/** The cross in the corner of a dialog that asks nothing. */
export function closeButton() {
  const button = iconButton('close', TEXT.close);
  button.classList.add('corner');
  button.addEventListener('click', closeDialog);
  return button;
}

/** @type {(action: string, dangerous: boolean) => HTMLElement} */
function answers(action, dangerous) {
  const cancel = textButton(TEXT.cancel, closeDialog);
  cancel.autofocus = dangerous;
  return element(
    'footer',
    {},
    cancel,
    element('button', { value: 'yes', class: dangerous ? 'solid danger' : 'solid' }, action),
  );
}

/**
 * Shows `fields` above Cancel and an action.
 * @param {{ title: string, detail?: string, action: string }} words
 * @param {Node[]} fields
 * @returns {Promise<boolean>} whether the action was chosen
 */
export async function askFor({ title, detail, action }, ...fields) {
  const content = detail ? [element('p', {}, detail), ...fields] : fields;
  return (await showDialog(title, 'question form', ...content, answers(action, false))) === 'yes';
}

/** @type {(label: string, name: string) => HTMLInputElement} */
export function nameInput(label, name) {
  // Something must show: spaces, of any width, would pass for no name at all.
  const limits = { required: true, maxlength: 40, pattern: '.*[\\p{L}\\p{N}\\p{P}\\p{S}].*' };
  return element('input', { type: 'text', dir: 'auto', value: name, 'aria-label': label, ...limits });
}

/** @param {{ title: string, detail: string, action: string }} question */
export async function askToConfirm({ title, detail, action }) {
  return (await showDialog(title, 'question', element('p', {}, detail), answers(action, true))) === 'yes';
}

/**
 * A question with no answer that Enter or a hasty tap would favour.
 * @param {{ title: string, detail: string, answers: Record<string, string> }} question
 * @param {Node[]} extras shown below the answers
 * @returns {Promise<string>} the key of the answer, or ''
 */
export function askToChoose({ title, detail, answers: choices }, ...extras) {
  const buttons = Object.entries(choices).map(([value, words]) => element('button', { value, class: 'plain' }, words));
  const text = element('p', { tabindex: -1 }, detail);
  const answer = showDialog(title, 'question choose', text, element('footer', {}, ...buttons), ...extras);
  text.focus();
  return answer;
}

/**
 * @param {string} title
 * @param {string} name as it is now
 * @returns {Promise<string>} the new name, or '' for no change
 */
export async function askForName(title, name) {
  const input = nameInput(title, name);
  const answer = showDialog(title, 'question', input, answers(TEXT.rename, false));
  input.select();
  return (await answer) === 'yes' && input.value.trim() !== name ? input.value.trim() : '';
}
