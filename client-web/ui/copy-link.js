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
  const button = textButton(TEXT.copy.action, () => notify(copyValue(input) ? TEXT.copy.done : TEXT.copy.byHand));
  return { input, button };
}

/** @type {(field: HTMLInputElement | HTMLTextAreaElement) => boolean} If it fails, the text is left selected. */
export function copyValue(field) {
  field.focus();
  field.setSelectionRange(0, field.value.length); // iOS ignores `select` in a field that is read-only
  return document.execCommand('copy'); // plain http has no navigator.clipboard
}
