// A QR code, from the server's rows of modules.
import { element } from './dom.js';

/** Modules of white that a reader needs on every side. */
const QUIET_ZONE = 4;
/** Canvas pixels. It keeps edges sharp at the size of a wall. */
const MODULE = 24;

/**
 * It is a canvas, since browsers that darken pages by force change every style but leave pictures alone.
 * @param {string[]} rows of '1' for dark and '0' for light
 * @param {string} label
 */
export function qrImage(rows, label) {
  const side = (rows.length + 2 * QUIET_ZONE) * MODULE;
  const canvas = element('canvas', { class: 'qr', width: side, height: side, role: 'img', 'aria-label': label });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
  context.fillStyle = '#fff';
  context.fillRect(0, 0, side, side);
  context.fillStyle = '#000';
  context.scale(MODULE, MODULE);
  rows.forEach((row, y) => {
    for (const { 0: run, index = 0 } of row.matchAll(/1+/g))
      context.fillRect(QUIET_ZONE + index, QUIET_ZONE + y, run.length, 1);
  });
  return canvas;
}
