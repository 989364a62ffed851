// Moving the view from the keyboard.
import { focusWithoutScrolling } from '../core/focus.js';
import { belongsToControl } from './keys.js';

const ZOOM_STEP = 1.25;
/** Screen pixels. */
const PAN_STEP = 80;

/**
 * @param {import('../core/viewport.js').Viewport} viewport
 * @returns {import('./keys.js').Keymap}
 */
export function navigationKeys(viewport) {
  return {
    '+': () => viewport.zoomBy(ZOOM_STEP),
    '=': () => viewport.zoomBy(ZOOM_STEP),
    '-': () => viewport.zoomBy(1 / ZOOM_STEP),
    0: () => viewport.fit(),
    ArrowLeft: () => viewport.panBy(PAN_STEP, 0),
    ArrowRight: () => viewport.panBy(-PAN_STEP, 0),
    ArrowUp: () => viewport.panBy(0, PAN_STEP),
    ArrowDown: () => viewport.panBy(0, -PAN_STEP),
  };
}

/** @param {import('../core/signal.js').Value<boolean>} grabbing true while Space is held */
export function grabWithSpace(grabbing) {
  window.addEventListener('keydown', (event) => event.key === ' ' && !belongsToControl(event) && grabbing.set(true));
  window.addEventListener('keyup', (event) => event.key === ' ' && grabbing.set(false));
}

/**
 * A control that was clicked keeps the focus, and would take Space and the arrows. The sheet gets them back as the
 * pointer returns to it, unless the control was reached by keyboard or has a card open.
 * @param {HTMLElement} stage
 */
export function focusUnderPointer(stage) {
  stage.addEventListener('pointerenter', () => {
    const busy = ':focus-visible, [aria-expanded=true], [type=color]:focus';
    if (!document.querySelector(busy)) focusWithoutScrolling(stage);
  });
}
