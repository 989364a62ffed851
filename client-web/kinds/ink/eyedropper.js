// The eyedropper. While it is in hand, a layer over the sheet takes the pointer, and shows the colour under it in a
// disc. Lifting the pointer loads the brush with that colour.
import { clamp } from '../../core/math.js';
import { TEXT } from '../../text/text.js';
import { element } from '../../ui/dom.js';
import { mixtureOf } from './mixture.js';

/** Pixels. A square this wide evens out the grain of the paper and of the paint. */
const SAMPLE_SIDE = 5;

/** @type {(app: import('../panel.js').App, toolState: import('./tool-state.js').ToolState) => HTMLElement} */
export function eyedropper({ room, viewport, notify }, toolState) {
  const sample = element('canvas', { width: SAMPLE_SIDE, height: SAMPLE_SIDE, hidden: true });
  // safari-lacks willReadFrequently: it is a hint, for speed.
  const context = /** @type {CanvasRenderingContext2D} */ (sample.getContext('2d', { willReadFrequently: true }));
  const root = element('div', { class: 'eyedropper', 'aria-hidden': 'true', hidden: true }, sample);
  /** @type {number | undefined} The pointer that landed last. A hand that rests on the glass lands before its stylus. */
  let pressed;

  /**
   * @param {PointerEvent} event
   * @returns {boolean} whether the pointer is on the sheet
   */
  function follow({ clientX, clientY }) {
    const { x, y } = viewport.toSheet({ x: clientX, y: clientY });
    const { canvas } = room.picture;
    sample.hidden = x < 0 || y < 0 || x >= canvas.width || y >= canvas.height;
    if (sample.hidden) return false;
    const left = clamp(Math.round(x - SAMPLE_SIDE / 2), 0, canvas.width - SAMPLE_SIDE);
    const top = clamp(Math.round(y - SAMPLE_SIDE / 2), 0, canvas.height - SAMPLE_SIDE);
    context.drawImage(canvas, -left, -top);
    sample.style.transform = `translate(${clientX}px, ${clientY}px)`;
    return true;
  }

  root.addEventListener('pointerdown', (event) => {
    pressed = event.pointerId;
    follow(event);
  });
  root.addEventListener('pointermove', follow);
  root.addEventListener('pointerleave', () => (sample.hidden = true));
  root.addEventListener('pointerup', (event) => {
    if (event.pointerId !== pressed) return;
    if (!follow(event)) return toolState.setSampling(false);
    const { data } = context.getImageData(0, 0, SAMPLE_SIDE, SAMPLE_SIDE);
    toolState.loadBrush(mixtureOf(data, Boolean(room.settings.get().masked)));
  });

  let told = false;
  toolState.changed.listen(() => {
    if (root.hidden !== toolState.sampling) return;
    root.hidden = !toolState.sampling;
    if (root.hidden) sample.hidden = true;
    if (!told) notify(root.hidden ? '' : TEXT.ink.eyedropper.howTo);
    told ||= root.hidden;
  });
  const putDown = () => toolState.sampling && toolState.setSampling(false);
  document.addEventListener('keydown', ({ key }) => key === 'Escape' && putDown());
  room.sheet.watch(putDown);
  room.ops.watch((ops) => ops.includes('down') || putDown());
  return root;
}
