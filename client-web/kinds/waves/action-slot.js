// Puts the sheet's own buttons in the bar while it has room for them, and otherwise in the dock. A watcher has few
// buttons, and a dock that may be inert, so theirs stay in the bar.
import { element } from '../../ui/dom.js';
import { SMALL_SCREEN } from './drawer.js';

/** The dock of a window this narrow has several rows anyway. */
const NARROW = '(max-width: 900px)';
/** Pixels that the bar keeps for the sheet's name and the gaps between its cards. */
const NAME_WIDTH = 130;

const widthOf = (/** @type {Element[]} */ parts) =>
  parts.reduce((sum, part) => sum + part.getBoundingClientRect().width, 0);

/**
 * @param {import('./panel.js').WaveContext} waves
 * @param {HTMLElement} actions
 * @param {HTMLElement} dock
 * @returns {HTMLElement} their place in the bar
 */
export function actionSlot({ scene }, actions, dock) {
  const slot = element('div', { class: 'action-slot' });
  const buttons = [...actions.querySelectorAll('button')].filter((button) => !button.closest('.popover'));
  const narrow = matchMedia(`${NARROW}, ${SMALL_SCREEN}`);

  function fitsInBar() {
    const card = slot.parentElement;
    const bar = card?.parentElement;
    if (!card || !bar?.lastElementChild) return actions.parentElement !== dock;
    const others = [...card.children, bar.lastElementChild].filter((part) => part !== slot);
    return widthOf([...others, ...buttons]) + NAME_WIDTH <= bar.clientWidth;
  }

  function place() {
    const home = scene.editable.get() && (narrow.matches || !fitsInBar()) ? dock : slot;
    if (actions.parentElement !== home) home.append(actions);
    dock.classList.toggle('with-actions', home === dock);
  }

  const observer = new ResizeObserver(() => requestAnimationFrame(place));
  for (const part of [document.body, ...buttons]) observer.observe(part);
  narrow.addEventListener('change', place);
  scene.editable.watch(place);
  return slot;
}
