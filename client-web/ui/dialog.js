// Modal cards. One opens only when the painter has asked for it.
import { element } from './dom.js';
import { TEXT } from './text.js';

/**
 * Shows a form until one of its buttons, Escape or a click outside closes it.
 * @param {string} title
 * @param {string} look the dialog's CSS class
 * @param {Node[]} content
 * @returns {Promise<string>} the value of the button that was pressed, or ''
 */
export function showDialog(title, look, ...content) {
  const form = element('form', { method: 'dialog' }, element('h2', {}, title), ...content);
  const dialog = element('dialog', { class: `card ${look}`, 'aria-label': title }, form);
  dialog.addEventListener('pointerdown', (event) => event.target === dialog && dialog.close());
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener('close', () => {
      dialog.remove();
      resolve(dialog.returnValue);
    });
  });
}

/** @type {(action: string, risky: boolean) => HTMLElement} */
function answers(action, risky) {
  /** @param {Event} event */
  const click = (event) => /** @type {Element} */ (event.target).closest('dialog')?.close();
  return element(
    'footer',
    {},
    element('button', { type: 'button', class: 'plain', autofocus: risky, click }, TEXT.cancel),
    element('button', { value: 'yes', class: risky ? 'solid risky' : 'solid' }, action),
  );
}

/** @param {{ title: string, detail: string, action: string }} question */
export async function askToConfirm({ title, detail, action }) {
  return (await showDialog(title, 'question', element('p', {}, detail), answers(action, true))) === 'yes';
}

/**
 * @param {string} title
 * @param {string} name as it is now
 * @returns {Promise<string>} the new name, or '' for no change
 */
export async function askForName(title, name) {
  const input = element('input', { type: 'text', value: name, required: true, maxlength: 40, 'aria-label': title });
  const answer = showDialog(title, 'question', input, answers(TEXT.rename, false));
  input.select();
  return (await answer) === 'yes' ? input.value.trim() : '';
}
