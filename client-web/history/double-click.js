// A double click counts once. Its second half would repeat an action, or land on whatever has taken the button's place.
import { distance } from '../core/math.js';

/** The usual setting of a desktop, and how far a finger strays between two taps, in screen pixels. */
const DOUBLE_MS = 500;
const DOUBLE_REACH = 24;

/** @param {Event} event */
const buttonOf = ({ target }) => (target instanceof Element ? target.closest('button') : null);

/** @param {(button: Element) => boolean} concerns whether a second click after one on this button is ignored */
export function ignoreSecondClicks(concerns) {
  /** @type {MouseEvent | null} */
  let first = null;
  let ignoring = false;

  /** @param {Event} event */
  function stop(event) {
    event.stopImmediatePropagation();
    event.preventDefault();
  }

  /**
   * The browser counts a mouse's clicks, which will do for a button. A press carries no count, and a tap may not.
   * @param {PointerEvent} event
   */
  function press(event) {
    const counted = event.pointerType === 'mouse' && buttonOf(event) !== null;
    const soon = first !== null && event.timeStamp - first.timeStamp < DOUBLE_MS;
    ignoring = !counted && soon && distance(/** @type {MouseEvent} */ (first), event) < DOUBLE_REACH;
    if (ignoring) stop(event);
  }

  /** @param {MouseEvent} event */
  function click(event) {
    if (event.detail === 0) return; // from the keyboard
    const button = buttonOf(event);
    if (ignoring || (first && event.detail > 1)) stop(event);
    else first = button && concerns(button) ? event : null;
  }

  window.addEventListener('pointerdown', press, { capture: true });
  window.addEventListener('click', click, { capture: true });
}
