// Zooming and moving by buttons alone, for a pen that has no touch screen or keyboard beside it.
import { TEXT } from '../text/text.js';
import { iconButton, menuItem } from './controls.js';
import { element } from './dom.js';

/** A button takes longer to press again than a key, so it goes further. */
const ZOOM_STEP = 1.5;

/**
 * The bar and the menu offer the first step in. The `pad` lies over the sheet, so it shows only while that is zoomed.
 * @param {import('../core/viewport.js').Viewport} viewport
 * @param {import('../core/signal.js').Value<boolean>} grabbing
 * @param {HTMLElement} dock reaching for a tool there ends moving
 */
export function zoomControls(viewport, grabbing, dock) {
  const words = TEXT.zoom;
  const zoomIn = () => viewport.zoomBy(ZOOM_STEP);
  /** Space and other parts of the page grab too, and are not ours to let go for. */
  let moving = false;
  /** @param {boolean} on */
  function setMoving(on) {
    if (on === moving) return;
    moving = on;
    grabbing.set(on);
    move.setAttribute('aria-pressed', String(on));
  }

  const move = iconButton('move', words.move, () => setMoving(!moving));
  move.setAttribute('aria-pressed', 'false');
  const pad = element(
    'div',
    { class: 'card zoom', role: 'group', 'aria-label': words.title, hidden: true },
    iconButton('zoomIn', words.closer, zoomIn),
    iconButton('zoomOut', words.further, () => viewport.zoomBy(1 / ZOOM_STEP)),
    move,
    iconButton('fit', words.whole, () => viewport.fit()),
  );
  viewport.changed.listen(() => {
    pad.hidden = !viewport.zoomed;
    if (pad.hidden) setMoving(false);
  });
  grabbing.watch((on) => on || setMoving(false));
  dock.addEventListener('pointerdown', () => setMoving(false));

  const button = iconButton('zoomIn', words.in, zoomIn);
  button.classList.add('wide-only');
  return { button, item: menuItem('zoomIn', words.in, zoomIn, '+'), pad };
}
