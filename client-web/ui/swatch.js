// A swatch of paint, for choosing a colour.
import { element } from './dom.js';

/**
 * The colour is a canvas's, since browsers that darken pages by force change every style but leave pictures alone.
 * @param {string} color
 */
export function swatch(color) {
  const canvas = element('canvas', { width: 1, height: 1 });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
  context.fillStyle = color;
  context.fillRect(0, 0, 1, 1);
  return element('span', { class: 'swatch' }, canvas);
}
