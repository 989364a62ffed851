// A mouse wheel zooms; two fingers on a trackpad pan, and pinch to zoom (which browsers report as Ctrl and the wheel).
import { clamp } from '../core/math.js';

/** A scroll that opens with a step this long comes from a notched wheel: a trackpad starts gently. */
const NOTCH_PIXELS = 40;
const PIXELS_PER_LINE = 32;
/** Wheel events closer together than this are one gesture. */
const GESTURE_GAP_MS = 200;
const ZOOM_PER_PIXEL = 0.01;
/** Caps one event's zoom at about a fifth, which is also what a notch gives. */
const LONGEST_ZOOM_STEP = 20;

/**
 * @param {HTMLElement} stage
 * @param {import('../core/viewport.js').Viewport} viewport
 * @param {() => boolean} busy true while the view must stay still
 */
export function bindWheel(stage, viewport, busy) {
  let lastTime = -Infinity;
  let notched = false;

  /** @param {WheelEvent} event */
  function turn(event) {
    event.preventDefault();
    if (busy()) return;
    const unit = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : PIXELS_PER_LINE;
    const dx = event.deltaX * unit;
    const dy = event.deltaY * unit;
    if (event.timeStamp - lastTime > GESTURE_GAP_MS) notched = dx === 0 && (unit > 1 || Math.abs(dy) >= NOTCH_PIXELS);
    lastTime = event.timeStamp;
    if (event.ctrlKey || (notched && !event.shiftKey)) {
      const step = clamp(-dy, -LONGEST_ZOOM_STEP, LONGEST_ZOOM_STEP);
      viewport.zoomBy(Math.exp(step * ZOOM_PER_PIXEL), { x: event.clientX, y: event.clientY });
    } else {
      viewport.panBy(-dx, -dy);
    }
  }

  stage.addEventListener('wheel', turn, { passive: false });
}
