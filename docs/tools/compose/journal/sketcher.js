// What a sketcher does with a black pen and a water brush: outlines, hatching, and water that melts them.
import { Hand, along, curve } from '../hand.js';
import { brushAlong, chunks, offset, outside, plot, polar, profile, stretches } from '../shapes.js';

/** @typedef {import('../hand.js').Point} Point */
/** @typedef {import('../shapes.js').Room} Room */

export const lerp = (a, b, t) => a + (b - a) * t;
export const between = (a, b, t) => [lerp(a[0], b[0], t), lerp(a[1], b[1], t)];

/** Points about `step` pixels apart on the curve through these. */
export function smooth(points, step = 5) {
  const path = curve(points);
  return plot(Math.ceil(path.at(-1).distance / step), (t) => along(path, t).slice(0, 2));
}

/** A shape bounded by curves that meet at corners. */
export const bounded = (...curves) => ({ outline: curves.flatMap((points) => smooth(points)) });

/** Maps points that are given round an origin of their own to the page. */
export function placed([x, y], angle = 0, scale = 1) {
  const [cos, sin] = [scale * Math.cos(angle), scale * Math.sin(angle)];
  return (points) => points.map(([u, v, ...more]) => [x + cos * u - sin * v, y + sin * u + cos * v, ...more]);
}

/** The numbers from `from` to `to`, about `step` apart. */
export const steps = (from, to, step) => plot(Math.round(Math.abs(to - from) / step), (t) => lerp(from, to, t));

/** Parallel lines that cover an outline, each a list of points. */
function rulings(outline, angle, spacing) {
  const turned = placed([0, 0], -angle)(outline);
  const extent = (axis) => [Math.min, Math.max].map((most) => most(...turned.map((point) => point[axis])));
  const [[left, right], [top, bottom]] = [extent(0), extent(1)];
  return steps(top, bottom, spacing).map((v) =>
    placed(
      [0, 0],
      angle,
    )([
      [left, v],
      [right, v],
    ]),
  );
}

const isClockwise = (outline) =>
  outline.reduce((sum, [x, y], i) => sum + outline.at(i - 1)[0] * y - x * outline.at(i - 1)[1], 0) > 0;

/** An outline moved inwards, whichever way it runs. */
export const inset = (outline, distance) => offset(outline, isClockwise(outline) ? distance : -distance);

const ANYWHERE = () => Infinity;
const SWELLING = [0.3, 0.9, 0.75, 0.15];
export const FLICK = [0.8, 0.6, 0.05];
export const EVEN = [0.6, 0.75, 0.6];

export class Sketcher extends Hand {
  jitter(point, pixels) {
    return [point[0] + this.between(-pixels, pixels), point[1] + this.between(-pixels, pixels)];
  }

  /** A line that is about `width` pixels at its widest. `swell` is the pressure along it. */
  line(width, points, { swell = SWELLING, room = ANYWHERE, speed } = {}) {
    for (const run of stretches(points, room, 0, 2)) {
      const pressed = run.map(([x, y], i) => [x, y, profile(swell, i / (run.length - 1))]);
      const light = Math.min(width / 1.7, 1); // the finest nib is wider than the finest line
      this.stroke(
        this.pen(width / 5),
        speed ?? Math.min(120 + 4 * run.length, 420),
        pressed.map(([x, y, pressure]) => [x, y, light * pressure]),
      );
    }
  }

  /** A long outline, drawn in several strokes that are heavier where they face away from the light. */
  contour(width, points, room = ANYWHERE) {
    const path = smooth(points);
    const sense = isClockwise(path) ? 1 : -1;
    for (let from = 0, to; from < path.length - 2; from = to) {
      to = from + Math.round(this.between(18, 40));
      const part = path.slice(from, to + 2);
      const swell = part.map((_, i) => {
        const [a, b] = [part[Math.max(i - 1, 0)], part[Math.min(i + 1, part.length - 1)]];
        const shade = sense * Math.sin(Math.atan2(b[1] - a[1], b[0] - a[0]) - 0.73);
        return (0.55 + 0.36 * shade) * Math.min(1, 0.55 + 0.15 * i, 0.4 + 0.15 * (part.length - i));
      });
      this.line(width, part, { swell, room, speed: 330 });
    }
  }

  /** Quick strokes along each of the paths, of uneven length and weight. */
  strokes(width, paths, { room = ANYWHERE, swell = FLICK, ragged = 0.3 } = {}) {
    for (const path of paths)
      for (const run of stretches(path, room, 0, 2)) {
        const kept = run.slice(0, Math.max(Math.round(run.length * this.between(1 - ragged, 1)), 3));
        const [dx, dy] = this.jitter([0, 0], 0.7);
        const points = kept.map(([x, y]) => [x + dx, y + dy]);
        this.line(width * this.between(0.8, 1.15), points, { swell, speed: 700 });
      }
  }

  /** Straight hatching over a shape. */
  hatch(width, shape, room, angle, spacing, options = { swell: EVEN, ragged: 0.08 }) {
    this.strokes(width, rulings(shape.outline, angle, spacing), { ...options, room });
  }

  /** A stroke of clean water. A point's third value is its share of `radius`. */
  water(radius, points, room = ANYWHERE) {
    brushAlong(this, { radius, room, speed: 190 + 24 * radius }, points);
  }

  /**
   * Wets a whole shape in rows, and goes round its edge and its holes with the tip of the brush. The work moves
   * steadily across the shape, so that its leading edge never dries.
   */
  melt(shape, room, angle, radius, { tip = 5, holes = [] } = {}) {
    const edges = [inset(shape.outline, tip), ...holes.map((hole) => inset(hole.outline, -tip))];
    const rows = rulings(shape.outline, angle, 1.1 * radius).map((row, i) => (i % 2 ? row.reverse() : row));
    const jobs = [
      ...edges.flatMap((edge) => chunks([...edge, edge[0]], 24)).map((points) => ({ size: tip, points })),
      ...rows.map((points) => ({ size: radius, points })),
    ];
    const place = ({ points }) => placed([0, 0], -angle)(points).reduce((sum, [, v]) => sum + v, 0) / points.length;
    for (const { size, points } of jobs.sort((a, b) => place(a) - place(b)))
      if (points.length > 1) this.water(size, points, room);
  }

  /** One stroke of water to and fro through the rows, which drags ink from the first towards the last. */
  pull(radius, rows, room = ANYWHERE) {
    this.water(
      radius,
      rows.flatMap((row, i) => smooth(i % 2 ? [...row].reverse() : row, 12)),
      room,
    );
  }

  /** The shadow on the ground under the things that stand between `left` and `right`. */
  ground(things, [left, right], y, depth) {
    const room = outside(things, 1);
    for (const row of steps(0, 1, 4.5 / depth)) {
      const [from, to] = [lerp(left, right, 0.3 * row * this.between(0.3, 1)), lerp(right, left, 0.35 * row)];
      this.strokes(
        2.6 - 1.5 * row,
        [
          [
            [from, y + depth * row],
            [to, y + depth * row - 3],
          ],
        ],
        { room, swell: SWELLING },
      );
    }
    for (const row of steps(0, 1.25, 10 / depth)) {
      const ends = [left + 50 * row + this.between(-15, 15), right + this.between(-10, 80) - 70 * row];
      const taper = [0.2, 0.9, 1, 1, 0.7, 0.15];
      this.water(
        11,
        taper.map((share, i) => [lerp(...ends, i / 5), y + depth * row - i / 2, share]),
        room,
      );
    }
  }

  /** Specks of ink round a point. */
  stipple(count, centre, [width, height], room = ANYWHERE) {
    for (let made = 0; made < count; made++) {
      const [u, v] = polar([0, 0], this.between(0.1, 1), this.between(0, 7));
      const point = [centre[0] + width * u, centre[1] + height * v];
      if (room(...point) > 0) this.dab(this.pen(this.between(0.33, 0.5)), [...point, this.between(0.4, 0.9)]);
    }
  }

  letDry() {
    this.wait(30);
  }
}
