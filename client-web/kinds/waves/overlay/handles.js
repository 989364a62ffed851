// The handles of a selected object, and what lies under a pointer. All places here are on the sheet, in cells.
import { clamp, distance, midpoint, round } from '../../../core/math.js';
import { keysOf } from '../objects.js';
import { bearing, endsOf, inFrameOf, isSolid, outlineOf, placed, toward, wrapAngle } from '../geometry.js';

/** @typedef {import('../../../core/math.js').Point} Point */
/** @typedef {import('../geometry.js').SceneObject} SceneObject */
/** @typedef {import('../scene.js').Changes} Changes */
/** @typedef {{ at: Point, turns?: boolean, dragTo: (point: Point) => Changes }} Handle */
/** @typedef {{ width: number, height: number }} Size */

/** Screen pixels: from an object to the handle that turns it, and from a handle to the sheet's edge. */
const TURN_HANDLE_OFFSET = 52;
const MARGIN = 14;
/** An angle this near a multiple of 15° takes it. */
const SNAP_DEGREES = 2;
const SHORTEST = 4;
const LONGEST = 8192;
const SCALES = [0.1, 10];

/** @param {number} angle */
function snapped(angle) {
  const notch = 15 * Math.round(angle / 15);
  return wrapAngle(Math.abs(angle - notch) < SNAP_DEGREES ? notch : Math.round(angle));
}

/**
 * A size that the server will take: a lens is never wider than it is long.
 * @type {(object: SceneObject, key: string, value: number) => Changes}
 */
export function sized({ shape, length, width }, key, value) {
  if (key === 'scale') return { scale: round(clamp(value, SCALES[0], SCALES[1]), 2) };
  const least = shape === 'lens' && key === 'length' ? width : SHORTEST;
  const most = shape === 'lens' && key === 'width' ? length : LONGEST;
  return { [key]: clamp(Math.round(value), least, most) };
}

/** @type {(line: SceneObject) => Handle[]} either end moves, and the other stays */
function endHandles(line) {
  const ends = endsOf(line);
  return ends.map((at, i) => ({
    at,
    dragTo(point) {
      const anchor = ends[1 - i];
      const length = Math.max(round(distance(anchor, point), 1), SHORTEST);
      const outward = line.op === 'ruler' ? round(bearing(anchor, point), 1) : snapped(bearing(anchor, point));
      const { x, y } = midpoint(anchor, toward(anchor, outward, length));
      return { x: round(x, 2), y: round(y, 2), length, angle: wrapAngle(i === 1 ? outward : outward + 180) };
    },
  }));
}

/** @type {(protractor: SceneObject) => Handle[]} */
function armHandles(protractor) {
  const { angle, spread, length } = protractor;
  const reach = (/** @type {Point} */ point) => sized(protractor, 'length', distance(protractor, point));
  const aim = (/** @type {Point} */ point) => Math.round(2 * bearing(protractor, point)) / 2;
  return [
    {
      at: toward(protractor, angle, length),
      dragTo: (point) => ({ ...reach(point), angle: aim(point), spread: wrapAngle(angle + spread - aim(point)) }),
    },
    {
      at: toward(protractor, angle + spread, length),
      dragTo: (point) => ({ ...reach(point), spread: wrapAngle(aim(point) - angle) }),
    },
  ];
}

/** @type {(object: SceneObject) => Handle[]} */
function sizeHandles(object) {
  const { shape, length, width } = object;
  if (shape === 'path') {
    const at = outlineOf(object).reduce(
      (far, point) => (distance(object, point) > distance(object, far) ? point : far),
      object,
    );
    const reach = distance(object, at);
    return reach > 0
      ? [{ at, dragTo: (point) => sized(object, 'scale', (object.scale * distance(object, point)) / reach) }]
      : [];
  }
  /** @type {(key: 'length' | 'width', own: Point, share: number) => Handle} the handle lies at that share of the size */
  const handle = (key, own, share) => ({
    at: placed(object, own),
    dragTo: (point) => sized(object, key, inFrameOf(object, point)[key === 'length' ? 'x' : 'y'] / share),
  });
  const rim = shape === 'parabola' ? width - length ** 2 / (16 * width) : shape === 'prism' ? width / 2 : 0;
  const depth = shape === 'parabola' ? 1 : 0.5;
  const keys = keysOf(object);
  return [
    ...(keys.includes('length') ? [-0.5, 0.5].map((side) => handle('length', { x: side * length, y: rim }, side)) : []),
    ...(keys.includes('width') ? [handle('width', { x: 0, y: depth * width }, depth)] : []),
  ];
}

/** @type {(object: SceneObject, handleOffset: number, size: Size) => Handle[]} */
function turnHandles(object, handleOffset, size) {
  /** @type {(key: string, offset: number, reach: number) => Handle} */
  const handle = (key, offset, reach) => ({
    at: toward(object, object[key] + offset, reach),
    turns: true,
    dragTo: (point) => ({ [key]: snapped(bearing(object, point) - offset) }),
  });
  if (!keysOf(object).includes('angle')) return object.speed > 0 ? [handle('heading', 0, handleOffset)] : [];
  const reach = handleOffset + (isSolid(object) || object.shape === 'ellipse' ? object.width / 2 : 0);
  const usual = handle('angle', -90, reach);
  const fits = distance(usual.at, within(usual.at, size, 0)) === 0;
  return [fits || keysOf(object).includes('width') ? usual : handle('angle', 90, reach)];
}

/** @type {(point: Point, size: Size, margin: number) => Point} */
export const within = ({ x, y }, { width, height }, margin) => ({
  x: clamp(x, margin, width - 1 - margin),
  y: clamp(y, margin, height - 1 - margin),
});

/**
 * @param {SceneObject} object
 * @param {Size} size of the sheet
 * @param {number} scale screen pixels to a cell
 * @returns {(Handle & { shown: Point })[]} one that is off the sheet is shown at the edge
 */
export function handlesOf(object, size, scale) {
  const isLine = ['ruler', 'screen', 'section'].includes(object.op);
  const ofShape = () => [...sizeHandles(object), ...turnHandles(object, TURN_HANDLE_OFFSET / scale, size)];
  const handles = isLine ? endHandles(object) : object.op === 'protractor' ? armHandles(object) : ofShape();
  return handles.map((handle) => ({ ...handle, shown: within(handle.at, size, isLine ? 0 : MARGIN / scale) }));
}

/** @type {(object: SceneObject) => Point[]} the line by which it can be picked up */
export function bodyOf(object) {
  if (object.op !== 'protractor') return outlineOf(object);
  return [
    toward(object, object.angle, object.length),
    object,
    toward(object, object.angle + object.spread, object.length),
  ];
}

/** @type {(point: Point, line: Point[]) => number} */
export function distanceToLine(point, line) {
  const distances = line.map((to, i) => {
    const from = line[Math.max(i - 1, 0)];
    const [dx, dy] = [to.x - from.x, to.y - from.y];
    const share = clamp(((point.x - from.x) * dx + (point.y - from.y) * dy) / (dx * dx + dy * dy || 1), 0, 1);
    return distance(point, { x: from.x + share * dx, y: from.y + share * dy });
  });
  return Math.min(...distances);
}

/** @type {(line: Point[], point: Point) => boolean} */
export function encloses(line, { x, y }) {
  const crossings = line.slice(1).filter((to, i) => {
    const from = line[i];
    return from.y > y !== to.y > y && x < from.x + ((y - from.y) * (to.x - from.x)) / (to.y - from.y);
  });
  return crossings.length % 2 === 1;
}
