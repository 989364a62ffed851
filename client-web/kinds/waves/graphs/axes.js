// The numbered axes of a graph that is taken along a line of the sheet.
import { clamp } from '../../../core/math.js';
import { placed } from '../geometry.js';
import { COLORS, roundNumbers } from '../graphics.js';
import { formatFixed, formatNumber, withUnit } from '../quantities.js';
import { unitOf } from '../units.js';
import { isSteep, TRACE } from './graph.js';
import { shortNumber } from './values.js';

/** @typedef {import('../../../core/math.js').Point} Point */
/** @typedef {import('../geometry.js').SceneObject} SceneObject */
/** @typedef {import('../graphics.js').Graphics} Graphics */
/** @typedef {(point: Point, share: number) => Point} Plot Where to draw a share of the full height at a point of the line. */

export const GRID = { color: COLORS.grid, width: 0.08 };
export const NUMBERS = { color: COLORS.axis, size: 0.9 };

/**
 * Axes for values along a line of the sheet. Where the graph runs the same way as the line, each lies level with its
 * place on the sheet, at any zoom. Draws the distances from the line's middle.
 * @param {Graphics} graphics
 * @param {import('../panel.js').WaveContext} waves
 * @param {SceneObject} line
 * @param {boolean} upright whether the graph stands beside the sheet, with values rising to the right
 * @returns {Plot}
 */
export function axesAlong(graphics, { scene, viewport }, line, upright) {
  const { width, height, em } = graphics;
  const gutter = (upright ? 3.3 : 1.5) * em;
  const span = upright ? height : width;
  const axis = isSteep(line) ? 'y' : 'x';
  const box = graphics.canvas.getBoundingClientRect();
  // On a phone held sideways, a graph that would lie below the sheet is in the drawer beside it.
  const isInLine = upright || box.x < viewport.frame.x + viewport.frame.width;
  const [start, scale] =
    upright === isSteep(line) && isInLine && !viewport.projection
      ? [viewport[axis] - box[axis], viewport.scale]
      : [0, span / (axis === 'y' ? scene.size.height : scene.size.width)];
  const along = (/** @type {Point} */ point) => start + (point[axis] + 0.5) * scale;
  /** @type {Plot} */
  const plot = (point, share) =>
    upright
      ? { x: gutter + share * (width - gutter - TRACE * em), y: along(point) }
      : { x: along(point), y: height - gutter - share * (height - gutter - TRACE * em) };

  const { factor } = unitOf(scene, 'length');
  const reach = (line.length / 2) * factor;
  const pointAt = (/** @type {number} */ offset) => placed(line, { x: offset / factor, y: 0 });
  const pixels = Math.abs(along(pointAt(reach)) - along(line)) / reach;
  for (const offset of roundNumbers(-reach, reach, ((upright ? 3 : 4.5) * em) / pixels)) {
    const foot = plot(pointAt(offset), 0);
    if (Math.abs(along(pointAt(offset)) - span / 2) > span / 2 - (upright ? 0.7 : 1.4) * em) continue;
    graphics.stroke([[foot, plot(pointAt(offset), 1)]], GRID);
    if (upright)
      graphics.write(formatNumber(offset), { x: foot.x - 0.35 * em, y: foot.y }, { ...NUMBERS, align: 'right' });
    else graphics.write(formatNumber(offset), { x: foot.x, y: foot.y + 0.8 * em }, NUMBERS);
  }
  return plot;
}

/** @type {(scene: import('../scene.js').Scene, line: SceneObject, index: number, count: number) => string} of a part's middle */
export function placeText(scene, line, index, count) {
  const { unit, factor } = unitOf(scene, 'length');
  const part = (line.length * factor) / count;
  return withUnit(formatFixed((index + 0.5 - count / 2) * part, Math.max(Math.ceil(-Math.log10(part)), 0)), unit);
}

/**
 * Numbers the values. The other axis is the sheet's own and leaves no margin, so they are written over the curves.
 * @param {Graphics} graphics
 * @param {object} axis
 * @param {(value: number) => Point} axis.pointOf any point of the canvas that is level with a value
 * @param {number} axis.low
 * @param {number} axis.high
 * @param {boolean} [axis.upright] as for `axesAlong`
 * @param {string} [axis.color] of a curve, if two axes must be told apart
 * @param {boolean} [axis.second] puts the numbers at the right, with no grid
 */
export function valueAxis(graphics, { pointOf, low, high, upright = false, color = COLORS.axis, second = false }) {
  const { width, height, em } = graphics;
  const pixelOf = (/** @type {number} */ value) => pointOf(value)[upright ? 'x' : 'y'];
  const widthOf = (/** @type {number} */ value) => graphics.measure(shortNumber(value), NUMBERS.size);
  const room = upright ? widthOf(Number(high.toPrecision(1))) + 0.9 * em : 1.4 * em;
  const round = roundNumbers(low, high, ((high - low) * room) / Math.abs(pixelOf(high) - pixelOf(low)));
  // A low graph may have room for no round number but zero.
  const top = Number(high.toPrecision(2));
  const values = round.length > 1 ? round : low === -high ? [-top, 0, top] : [0, top];
  const style = { ...NUMBERS, color, rim: true };
  for (const value of values) {
    const pixel = pixelOf(value);
    const ends = upright ? [0, height].map((y) => ({ x: pixel, y })) : [0, width].map((x) => ({ x, y: pixel }));
    if (!second) graphics.stroke([ends], GRID);
    const at = upright
      ? { x: Math.min(pixel, width - widthOf(value) / 2), y: height - 0.7 * em }
      : { x: second ? width - 0.4 * em : 0.4 * em, y: clamp(pixel, 0.55 * em, height) };
    graphics.write(shortNumber(value), at, { ...style, align: upright ? 'center' : second ? 'right' : 'left' });
  }
}
