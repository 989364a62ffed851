// Shows a host link, for copying.
import { TEXT } from '../text/text.js';
import { copyableLink } from '../ui/copy-link.js';
import { showDialog } from '../ui/dialog.js';
import { element } from '../ui/dom.js';

/** @type {(words: { title: string, detail: string, action: string }, link: string) => Promise<string>} */
export function showHostLink({ title, detail, action }, link) {
  const outcome = element('p', { role: 'status' });
  const { input, button: copy } = copyableLink(TEXT.home.hostLink, (text) => (outcome.textContent = text));
  input.value = link;
  const footer = element('footer', {}, copy, element('button', { class: 'solid' }, action));
  return showDialog(title, 'question secret', element('p', {}, detail), input, outcome, footer);
}
