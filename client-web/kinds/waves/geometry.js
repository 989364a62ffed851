// The shapes of protocol/waves.md as lines. An object's own frame has x along its length, and its centre at the origin.
import { clamp } from '../../core/math.js';

/** @typedef {import('../../core/math.js').Point} Point */
/**
 * An entry of a sheet's `objects`: the event that would place it.
 * @typedef {{ op: string, id: number, x: number, y: number } & Record<string, any>} SceneObject
 */

/** As many as the server gives a curved wall. */
const CURVE_SEGMENTS = 64;
const SOLIDS = ['block', 'disc', 'lens', 'prism', 'trap'];

export const radians = (/** @type {number} */ angle) => (angle * Math.PI) / 180;
const degrees = (/** @type {number} */ angle) => (angle * 180) / Math.PI;

/** The same direction, from above −180° up to 180°. */
export const wrapAngle = (/** @type {number} */ angle) => angle - 360 * Math.ceil((angle - 180) / 360);

/** @type {(from: Point, to: Point) => number} in degrees, clockwise from the x axis */
export const bearing = (from, to) => degrees(Math.atan2(to.y - from.y, to.x - from.x));

/** @type {(from: Point, angle: number, length: number) => Point} */
export const toward = ({ x, y }, angle, length) => ({
  x: x + length * Math.cos(radians(angle)),
  y: y + length * Math.sin(radians(angle)),
});

/** @type {(object: Point & { angle?: number }, own: Point) => Point} */
export function placed(object, { x, y }) {
  const { angle = 0 } = object;
  return toward(toward(object, angle, x), angle + 90, y);
}

/** @type {(object: Point & { angle?: number }, point: Point) => Point} the inverse of `placed` */
export function inFrameOf(object, { x, y }) {
  return placed({ x: 0, y: 0, angle: -(object.angle ?? 0) }, { x: x - object.x, y: y - object.y });
}

export const isSolid = (/** @type {SceneObject} */ { shape }) => SOLIDS.includes(shape);

/** @type {(object: SceneObject) => Point[]} the two ends of its length, on the sheet */
export const endsOf = (object) => [-0.5, 0.5].map((side) => placed(object, { x: side * object.length, y: 0 }));

/**
 * The open stretches of a bar with slits, along its length. Slits that overlap are one.
 * @type {(slits: SceneObject) => [from: number, to: number][]}
 */
export function openings({ count, gap, spacing }) {
  const first = (-(count - 1) / 2) * spacing;
  if (gap >= spacing) return [[first - gap / 2, gap / 2 - first]];
  return Array.from({ length: count }, (_, i) => [first + i * spacing - gap / 2, first + i * spacing + gap / 2]);
}

/** @type {(slits: SceneObject) => Point[][]} the stretches between its openings, on the sheet */
export function barsOf(slits) {
  const half = slits.length / 2;
  const edges = [-half, ...openings(slits).flat(), half].map((x) => placed(slits, { x: clamp(x, -half, half), y: 0 }));
  return edges.flatMap((edge, i) => (i % 2 ? [] : [[edge, edges[i + 1]]]));
}

/** @type {(segments: number, pointAt: (share: number) => Point) => Point[]} `share` runs from −1 to 1 */
const curve = (segments, pointAt) => Array.from({ length: segments + 1 }, (_, i) => pointAt((2 * i) / segments - 1));

/** @type {(a: number, b: number, segments: number) => Point[]} */
const ellipse = (a, b, segments) =>
  curve(segments, (share) => ({ x: a * Math.cos(Math.PI * share), y: b * Math.sin(Math.PI * share) }));

/** @type {(a: number, b: number, segments: number) => Point[]} */
function lens(a, b, segments) {
  const radius = (a * a + b * b) / (2 * b);
  const halfArc = Math.atan2(a, radius - b);
  const face = curve(segments, (share) => ({
    x: radius * Math.sin(halfArc * share),
    y: radius * Math.cos(halfArc * share) - radius + b,
  }));
  return [...face, ...face.map(({ x, y }) => ({ x: -x, y: -y }))];
}

/** @type {(...pairs: number[][]) => Point[]} */
const corners = (...pairs) => pairs.map(([x, y]) => ({ x, y }));

/** @type {(object: SceneObject, segments: number) => Point[]} */
function ownOutline({ shape, length, width, points = [], scale = 1 }, segments) {
  const [a, b] = [length / 2, width / 2];
  switch (shape) {
    case 'point':
      return corners([0, 0]);
    case 'circle':
      return ellipse(a, a, segments);
    case 'ellipse':
    case 'disc':
    case 'trap':
      return ellipse(a, b, segments);
    case 'parabola':
      return curve(segments, (share) => ({ x: a * share, y: width - (a * share) ** 2 / (4 * width) }));
    case 'path':
      return corners(...points).map(({ x, y }) => ({ x: x * scale, y: y * scale }));
    case 'block':
      return corners([-a, -b], [a, -b], [a, b], [-a, b], [-a, -b]);
    case 'lens':
      return lens(a, b, segments);
    case 'prism':
      return corners([0, -b], [a, b], [-a, b], [0, -b]);
    default:
      return length ? corners([-a, 0], [a, 0]) : corners([0, 0]);
  }
}

/** @type {(object: SceneObject, segments?: number) => Point[]} one line on the sheet, which runs on across slits */
export const outlineOf = (object, segments = CURVE_SEGMENTS) =>
  ownOutline(object, segments).map((point) => placed(object, point));

/** @type {(solid: SceneObject) => (point: Point) => boolean} whether a point of the sheet is inside it */
export function encloses(solid) {
  const outline = outlineOf(solid);
  return ({ x, y }) => {
    const crossings = outline.filter((to, i) => {
      const from = outline[i > 0 ? i - 1 : outline.length - 1];
      return from.y > y !== to.y > y && x < from.x + ((to.x - from.x) * (y - from.y)) / (to.y - from.y);
    });
    return crossings.length % 2 === 1;
  };
}
