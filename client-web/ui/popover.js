// A card that opens from a button in the bar or the dock. It never blocks: a stroke on the sheet closes it and still lands.
import { Value } from '../core/signal.js';
import { element, setCssVariables } from './dom.js';

/**
 * @param {HTMLButtonElement} button
 * @param {string} label
 * @param {Node[]} content
 */
export function popover(button, label, ...content) {
  const card = element('div', { class: 'card popover', role: 'group', 'aria-label': label }, ...content);
  const root = element('div', { class: 'anchor' }, button, card);
  const opened = new Value(false);

  /** @param {boolean} open */
  function show(open) {
    if (!open && card.contains(document.activeElement)) button.focus();
    card.hidden = !open;
    button.setAttribute('aria-expanded', String(open));
    opened.set(open);
    if (!open) return;
    const { left, right, top, bottom } = button.getBoundingClientRect();
    setCssVariables(card, { middle: `${(left + right) / 2}px`, top: `${bottom}px`, bottom: `${top}px` });
  }

  /** @param {Event} event */
  function closeFromOutside(event) {
    if (!event.composedPath().includes(root) && !inDialog(event)) show(false);
  }

  show(false);
  button.addEventListener('click', () => show(card.hidden));
  document.addEventListener('pointerdown', closeFromOutside, { capture: true });
  document.addEventListener('focusin', closeFromOutside);
  document.addEventListener('keydown', (event) => event.key === 'Escape' && !inDialog(event) && show(false));
  return { root, card, opened, close: () => show(false) };
}

/**
 * A dialog that was opened from a card goes back to it.
 * @param {Event} event
 */
function inDialog({ target }) {
  return target instanceof Element && target.closest('dialog') !== null;
}
