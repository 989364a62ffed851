// How each instrument, source and boat looks over the waves. Walls and potentials are in the server's picture.
import { TEXT } from '../../../text/text.js';
import { endsOf, placed, toward } from '../geometry.js';
import { figure, lengthText, lengthUnit, timeText, withUnit } from '../quantities.js';
import { COLORS, roundNumbers } from '../graphics.js';
import { wavelengthAlong } from '../theory/wavelength.js';
import { bodyOf } from './handles.js';

/** @typedef {import('../../../core/math.js').Point} Point */
/** @typedef {import('../geometry.js').Thing} Thing */
/**
 * @typedef {import('../panel.js').Lab & { surface: import('../graphics.js').Surface, at: (cell: Point) => Point }} View
 *   `at` gives a cell's place on the screen
 */
/** @typedef {(view: View, thing: Thing) => void} Painter */

/** Where a probe's number stands, so that it does not hide the spot. */
export const FLAG = { angle: -50, ems: 2 };

const BOLD = { color: COLORS.instrument, width: 0.2, rim: true };
const FINE = { ...BOLD, width: 0.12 };

/** @type {Painter} */
function probe({ surface, scene, at }, thing) {
  const index = scene.all('probe').findIndex(({ id }) => id === thing.id);
  const color = COLORS.probes[index];
  const centre = at(thing);
  const flag = toward(centre, FLAG.angle, FLAG.ems * surface.em);
  surface.stroke([[centre, flag]], { ...BOLD, color });
  surface.dot(centre, 0.3, color);
  surface.dot(flag, 0.85, color);
  surface.write(String(index + 1), flag, { color: COLORS.dark, size: 1.15 });
}

/** @type {(view: View, point: Point, angle: number, ems: number) => Point[]} a stroke across a line at that angle */
const tick = ({ surface }, point, angle, ems) =>
  [-ems, ems].map((side) => toward(point, angle + 90, side * surface.em));

/** @type {Painter} */
function screen(view, thing) {
  const ends = endsOf(thing).map(view.at);
  const ticks = [...ends, view.at(thing)].map((point) => tick(view, point, thing.angle, 0.4));
  view.surface.stroke([ends, ...ticks], { ...BOLD, color: COLORS.measured });
}

/** @type {Painter} */
function section(view, thing) {
  view.surface.stroke([endsOf(thing).map(view.at)], { color: `${COLORS.instrument}99`, width: 0.1, dash: [0.3, 0.7] });
  view.surface.stroke([tick(view, view.at(thing), thing.angle, 0.5)], FINE);
}

/** @type {Painter} */
function ruler(view, thing) {
  const { surface, scene, viewport, at } = view;
  const { length, angle } = thing;
  const { factor } = lengthUnit(scene);
  const ends = endsOf(thing).map(at);
  const marks = roundNumbers(0, length * factor, (0.7 * surface.em * factor) / viewport.scale).map((mark, i) => {
    const foot = at(placed(thing, { x: mark / factor - length / 2, y: 0 }));
    return [foot, toward(foot, angle + 90, (i % 5 ? 0.35 : 0.7) * surface.em)];
  });
  surface.stroke(marks, FINE);
  surface.stroke([ends, ...ends.map((end) => tick(view, end, angle, 0.9))], BOLD);

  const wavelength = wavelengthAlong(scene.things, thing);
  const inWavelengths = wavelength ? ` = ${(length / wavelength).toFixed(1)} λ` : '';
  label(view, lengthText(scene, length) + inWavelengths, at(thing), angle - 90);
}

/** @type {(view: View, text: string, point: Point, direction: number) => void} on a plate just clear of the point */
function label({ surface }, text, point, direction) {
  const { x, y } = toward({ x: 0, y: 0 }, direction, 1);
  const reach = Math.abs(x) * (surface.measure(text, 1.1) / 2 + surface.em) + Math.abs(y) * 1.2 * surface.em;
  surface.plate(text, toward(point, direction, reach + 0.4 * surface.em));
}

/** @type {Painter} */
function protractor(view, thing) {
  const { surface, readings, viewport, at } = view;
  const { angle, spread, length } = thing;
  const outdated = readings.isOutdated(thing);
  const radius = Math.min(0.7 * length * viewport.scale, 6 * surface.em);
  /** @type {(turn: number, reach?: number) => Point} */
  const onArc = (turn, reach = radius) => toward(at(thing), angle + turn, reach);
  const arc = Array.from({ length: 49 }, (_, i) => onArc((spread * i) / 48));
  const tens = roundNumbers(Math.min(spread, 0), Math.max(spread, 0), 10);
  surface.fill([at(thing), ...arc], `${COLORS.dark}55`);
  surface.stroke([arc, ...tens.map((turn) => [onArc(turn), onArc(turn, radius - 0.5 * surface.em)])], FINE);
  surface.stroke([bodyOf(thing).map(at)], outdated ? { ...FINE, dash: [0.5, 0.7] } : BOLD);
  const opening = withUnit(figure(Math.abs(spread)), TEXT.waves.units.degrees);
  label(view, outdated ? TEXT.waves.was(opening) : opening, onArc(spread / 2), angle + spread / 2);
}

/** @type {Painter} */
function stopwatch({ surface, scene, readings, at }, thing) {
  const color = thing.id === scene.selected?.id ? COLORS.selection : COLORS.instrument;
  surface.plate(timeText(scene, readings.latest.stopwatch ?? 0), at(thing), 1.7, color);
}

/** @type {Painter} */
function source({ surface, at }, thing) {
  if (thing.shape === 'point') surface.dot(at(thing), 0.36, COLORS.instrument);
  else surface.stroke([endsOf(thing).map(at)], { ...BOLD, dash: [0, 0.7], width: 0.3 });
}

/** In ems, bow to the right. */
const HULL = [
  [1.1, 0],
  [0.35, 0.42],
  [-0.8, 0.38],
  [-0.8, -0.38],
  [0.35, -0.42],
  [1.1, 0],
];

/** @type {Painter} */
function boat({ surface, at }, thing) {
  const frame = { ...at(thing), angle: thing.heading };
  const hull = HULL.map(([x, y]) => placed(frame, { x: x * surface.em, y: y * surface.em }));
  surface.stroke([hull], FINE);
  surface.fill(hull, COLORS.instrument);
}

/** @type {Record<string, Painter | undefined>} By op. */
export const PAINTERS = { probe, screen, section, ruler, protractor, stopwatch, source, boat };
