// A link in a field, and the button that copies it.
import { TEXT } from '../text/text.js';
import { textButton } from './controls.js';
import { element } from './dom.js';

/** @type {(label: string, notify: (outcome: string) => void) => { input: HTMLInputElement, button: HTMLElement }} */
export function copyableLink(label, notify) {
  const input = element('input', {
    type: 'text',
    readonly: true,
    translate: 'no',
    'aria-label': label,
    click: () => input.select(),
  });
  const button = textButton(TEXT.copy.action, () => {
    input.select();
    // Plain http has no navigator.clipboard.
    notify(document.execCommand('copy') ? TEXT.copy.done : TEXT.copy.byHand);
  });
  return { input, button };
}
