// The area that a wall, a region or a potential covers, as in server/sheet/waves/shape_raster.c. All is in cells.
import { distance } from '../../../core/math.js';
import { barsOf, isSolid, outlineOf, placed, toward } from '../geometry.js';

/** @typedef {import('../../../core/math.js').Point} Point */
/** @typedef {import('../geometry.js').SceneObject} SceneObject */
/** @typedef {{ lines: Point[][], thickness?: number }} Area Polygons, or with a thickness lines with round ends. */

/** The server's discs and lenses are true curves. This keeps the largest within a tenth of a cell of them. */
const SOLID_SEGMENTS = 512;

/** @type {(object: SceneObject, inset: number) => SceneObject} the same shape, with each edge moved inwards */
function shrunk(object, inset) {
  const { shape, length, width, thickness, gap } = object;
  const [a, b] = [length / 2, width / 2];
  const inner = { ...object, length: length - 2 * inset, width: width - 2 * inset, thickness: thickness - 2 * inset };
  switch (shape) {
    case 'line':
    case 'block':
    case 'disc':
      return inner;
    case 'slits':
      return { ...inner, gap: gap + 2 * inset };
    case 'lens': {
      const radius = (a * a + b * b) / (2 * b);
      return { ...inner, length: 2 * Math.sqrt(Math.max((radius - inset) ** 2 - (radius - b) ** 2, 0)) };
    }
    case 'prism': {
      const inradius = (2 * a * b) / (a + Math.hypot(a, 2 * b));
      const share = 1 - inset / inradius;
      const centre = placed(object, { x: 0, y: b - inset - share * b });
      return { ...object, ...centre, length: share * length, width: share * width };
    }
    default:
      return { ...object, thickness: inner.thickness };
  }
}

/** @type {(bar: SceneObject) => Point[][]} a rectangle for each stretch of a line, or of a bar with slits */
function rectanglesOf(bar) {
  const side = (/** @type {Point} */ end, /** @type {number} */ turn) =>
    toward(end, bar.angle + turn, bar.thickness / 2);
  return (bar.shape === 'slits' ? barsOf(bar) : [outlineOf(bar)])
    .filter(([from, to]) => distance(from, to) > 0)
    .map(([from, to]) => [side(from, -90), side(to, -90), side(to, 90), side(from, 90)]);
}

/** @type {(object: SceneObject, inset?: number) => Area} what lies at least `inset` inside its edge */
export function areaOf(object, inset = 0) {
  const inner = shrunk(object, inset);
  const { shape, length, width, thickness } = inner;
  if (isSolid(inner)) return { lines: length > 0 && width > 0 ? [outlineOf(inner, SOLID_SEGMENTS)] : [] };
  if (thickness <= 0) return { lines: [] };
  if (shape === 'line' || shape === 'slits') return { lines: length > 0 ? rectanglesOf(inner) : [] };
  return { lines: [outlineOf(inner)], thickness };
}
