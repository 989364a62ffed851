// Outlines, and strokes that keep inside or outside them, as a painter's eye keeps a brush to a drawing.
import { along, curve } from './hand.js';

/** @typedef {import('./hand.js').Point} Point */
/** @typedef {(x: number, y: number) => number} Room how large a brush may be at a place, as a radius */

export const TURN = 2 * Math.PI;

export const range = (count) => Array.from({ length: count }, (_, i) => i);

/** `count` + 1 points of a function from 0 to 1. */
export const plot = (count, at) => range(count + 1).map((i) => at(i / count));

export const polar = ([x, y], radius, angle) => [x + radius * Math.cos(angle), y + radius * Math.sin(angle)];

/** A path cut into pieces that overlap a little. */
export const chunks = (points, length) =>
  range(Math.ceil(points.length / length)).map((i) => points.slice(i * length, (i + 1) * length + 2));

/** Interpolates a list of evenly spaced values, for t from 0 to 1. */
export function profile(values, t) {
  const path = curve(values.map((value, i) => [i, value]));
  return path[Math.round(Math.min(Math.max(t, 0), 1) * (path.length - 1))].y;
}

/** A form that is symmetric about a curved spine: a fish, a fin, a petal. */
export class Form {
  /** @param {number[]} widths half widths, evenly spaced from one end to the other */
  constructor(spine, widths) {
    this.path = curve(spine);
    this.widths = widths;
    this.outline = [...this.line(0, 1, 1, 1, 30), ...this.line(1, 0, -1, -1, 30)];
  }

  heading(t) {
    const [a, b] = [along(this.path, Math.max(t - 0.01, 0)), along(this.path, Math.min(t + 0.01, 1))];
    return Math.atan2(b[1] - a[1], b[0] - a[0]);
  }

  /** The point at a share of the length, and from -1 to 1 across. */
  at(t, across = 0) {
    return polar(along(this.path, t), across * profile(this.widths, t), this.heading(t) + Math.PI / 2);
  }

  line(from, to, acrossFrom = 0, acrossTo = acrossFrom, count = 16) {
    return plot(count, (s) => this.at(from + s * (to - from), acrossFrom + s * (acrossTo - acrossFrom)));
  }
}

/** The distance into an outline, negative outside it. */
function depth(outline, x, y) {
  let nearest = Infinity;
  let within = false;
  outline.forEach(([ax, ay], i) => {
    const [bx, by] = outline.at(i - 1);
    const [dx, dy] = [bx - ax, by - ay];
    const t = Math.min(Math.max(((x - ax) * dx + (y - ay) * dy) / (dx * dx + dy * dy || 1), 0), 1);
    nearest = Math.min(nearest, Math.hypot(x - ax - t * dx, y - ay - t * dy));
    if (ay > y !== by > y && x < ax + ((y - ay) * dx) / dy) within = !within;
  });
  return within ? nearest : -nearest;
}

/** @returns {Room} */
export function outside(shapes, gap = 2) {
  return (x, y) => Math.min(...shapes.map((shape) => -depth(shape.outline, x, y))) - gap;
}

/** @returns {Room} inside a shape, but clear of those in front of it */
export function inside(shape, inFront = [], gap = 2) {
  const clear = outside(inFront, gap);
  return (x, y) => Math.min(depth(shape.outline, x, y), clear(x, y));
}

/** An outline moved outwards, for one that runs anticlockwise on the page. */
export function offset(outline, distance) {
  return outline.map((point, i) => {
    const [a, b] = [outline.at(i - 1), outline[(i + 1) % outline.length]];
    return polar(point, distance, Math.atan2(b[1] - a[1], b[0] - a[0]) + Math.PI / 2);
  });
}

/** The stretches of a path that have room, as lists of [x, y, the path's third value, room]. */
export function stretches(points, room, least, step = 6) {
  const path = curve(points);
  const runs = [[]];
  for (const point of plot(Math.ceil(path.at(-1).distance / step) + 1, (t) => along(path, t))) {
    const space = room(point[0], point[1]);
    if (space >= least) runs.at(-1).push([...point, space]);
    else runs.push([]);
  }
  return runs.filter((run) => run.length > 2);
}

/** The pressure at which a brush of that full radius has this one: the inverse of the formula in protocol/ink.md. */
function pressureFor(radius, fullRadius) {
  const radiusAt = (p) => (fullRadius / 80) * (15 + 65 * p) * Math.min(1, 0.06 + p / 0.3);
  return (range(100).find((step) => radiusAt((step + 1) / 100) > radius) ?? 100) / 100;
}

/** Brushes along a path, whose third values are shares of `radius`, narrowing and lifting where there is no room. */
export function brushAlong(hand, { radius, color, load, water, speed = 800, room = () => Infinity }, points) {
  const fullRadius = Math.max(1.15 * radius, 27);
  for (const run of stretches(points, room, Math.min(radius / 5, 6))) {
    const pressed = run.map(([x, y, share, space]) => [x, y, pressureFor(Math.min(share * radius, space), fullRadius)]);
    hand.stroke(hand.brush(fullRadius, color, load, water), speed, pressed);
  }
}

/** Draws a line that swells and tapers, lifting the pen where there is no room. */
export function drawAlong(hand, pen, points, { swell = [0.25, 0.8, 0.65, 0.1], speed = 900, room = () => 1 } = {}) {
  for (const run of stretches(points, room, 0))
    hand.stroke(
      pen,
      speed,
      run.map(([x, y], i) => [x, y, profile(swell, i / (run.length - 1))]),
    );
}
