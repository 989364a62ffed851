// A swatch of paint, for choosing a colour.
import { element } from './dom.js';

/** A colour as a canvas, since browsers that darken pages by force change every style but leave pictures alone. */
export function colorCanvas() {
  const canvas = element('canvas', { width: 1, height: 1 });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
  /** @param {string} color */
  function fill(color) {
    context.fillStyle = color;
    context.fillRect(0, 0, 1, 1);
  }
  return { canvas, fill };
}

/** @param {string} color */
export function swatch(color) {
  const { canvas, fill } = colorCanvas();
  fill(color);
  return element('span', { class: 'swatch' }, canvas);
}
