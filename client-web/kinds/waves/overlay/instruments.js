// How each instrument, source and boat looks over the waves. Walls and potentials are in walls.js.
import { fillIn, TEXT } from '../../../text/text.js';
import { endsOf, placed, toward } from '../geometry.js';
import { formatFixed, formatNumber, lengthText, timeText, withUnit } from '../quantities.js';
import { COLORS, roundNumbers } from '../graphics.js';
import { wavelengthAlong } from '../theory/wavelength.js';
import { unitOf } from '../units.js';
import { bodyOf } from './handles.js';

/** @typedef {import('../../../core/math.js').Point} Point */
/** @typedef {import('../geometry.js').SceneObject} SceneObject */
/**
 * @typedef {import('../panel.js').WaveContext & { graphics: import('../graphics.js').Graphics, at: (cell: Point) => Point }} View
 *   `at` gives a cell's place on the screen
 */
/** @typedef {(view: View, object: SceneObject) => void} Draw */

/** Where a probe's number stands, so that it does not hide the spot. */
export const PROBE_LABEL = { angle: -50, ems: 2 };

const SWITCHED_OFF = '#7c8594';
const BOLD = { color: COLORS.instrument, width: 0.2, rim: true };
const FINE = { ...BOLD, width: 0.12 };

/** @type {Draw} */
function probe({ graphics, scene, at }, object) {
  const index = scene.all('probe').findIndex(({ id }) => id === object.id);
  const color = COLORS.probes[index];
  const centre = at(object);
  const labelPoint = toward(centre, PROBE_LABEL.angle, PROBE_LABEL.ems * graphics.em);
  graphics.stroke([[centre, labelPoint]], { ...BOLD, color });
  graphics.dot(centre, 0.3, color);
  graphics.dot(labelPoint, 0.85, color);
  graphics.write(formatNumber(index + 1), labelPoint, { color: COLORS.dark, size: 1.15 });
}

/** @type {(view: View, point: Point, angle: number, ems: number) => Point[]} a stroke across a line at that angle */
const tick = ({ graphics }, point, angle, ems) =>
  [-ems, ems].map((side) => toward(point, angle + 90, side * graphics.em));

/** @type {Draw} */
function screen(view, object) {
  const ends = endsOf(object).map(view.at);
  const ticks = [...ends, view.at(object)].map((point) => tick(view, point, object.angle, 0.4));
  view.graphics.stroke([ends, ...ticks], { ...BOLD, color: COLORS.measured });
}

/** @type {Draw} */
function section(view, object) {
  view.graphics.stroke([endsOf(object).map(view.at)], {
    color: `${COLORS.instrument}99`,
    width: 0.1,
    dash: [0.3, 0.7],
  });
  view.graphics.stroke([tick(view, view.at(object), object.angle, 0.5)], FINE);
}

/** @type {Draw} */
function ruler(view, object) {
  const { graphics, scene, viewport, at } = view;
  const { length, angle } = object;
  const { factor } = unitOf(scene, 'length');
  const ends = endsOf(object).map(at);
  const marks = roundNumbers(0, length * factor, (0.7 * graphics.em * factor) / viewport.scale).map((mark, i) => {
    const foot = at(placed(object, { x: mark / factor - length / 2, y: 0 }));
    return [foot, toward(foot, angle + 90, (i % 5 ? 0.35 : 0.7) * graphics.em)];
  });
  graphics.stroke(marks, FINE);
  graphics.stroke([ends, ...ends.map((end) => tick(view, end, angle, 0.9))], BOLD);

  const wavelength = wavelengthAlong(scene.objects, object, scene.settings);
  const inWavelengths = wavelength && !scene.concealed ? ` = ${formatFixed(length / wavelength, 1)} λ` : '';
  label(view, lengthText(scene, length) + inWavelengths, at(object), angle - 90);
}

/** @type {(view: View, text: string, point: Point, direction: number) => void} in a box just clear of the point */
function label({ graphics }, text, point, direction) {
  const { x, y } = toward({ x: 0, y: 0 }, direction, 1);
  const reach = Math.abs(x) * (graphics.measure(text, 1.1) / 2 + graphics.em) + Math.abs(y) * 1.2 * graphics.em;
  graphics.labelBox(text, toward(point, direction, reach + 0.4 * graphics.em));
}

/** @type {Draw} */
function protractor(view, object) {
  const { graphics, readings, viewport, at } = view;
  const { angle, spread, length } = object;
  const outdated = readings.isOutdated(object);
  const radius = Math.min(0.7 * length * viewport.scale, 6 * graphics.em);
  /** @type {(turn: number, reach?: number) => Point} */
  const onArc = (turn, reach = radius) => at(toward(object, angle + turn, reach / viewport.scale));
  const arc = Array.from({ length: 49 }, (_, i) => onArc((spread * i) / 48));
  const tens = roundNumbers(Math.min(spread, 0), Math.max(spread, 0), 10);
  graphics.fill([at(object), ...arc], `${COLORS.dark}55`);
  graphics.stroke([arc, ...tens.map((turn) => [onArc(turn), onArc(turn, radius - 0.5 * graphics.em)])], FINE);
  graphics.stroke([bodyOf(object).map(at)], outdated ? { ...FINE, dash: [0.5, 0.7] } : BOLD);
  const opening = withUnit(formatNumber(Math.abs(spread)), TEXT.waves.units.degrees);
  label(view, outdated ? fillIn(TEXT.waves.was, { reading: opening }) : opening, onArc(spread / 2), angle + spread / 2);
}

/** @type {Draw} */
function stopwatch({ graphics, scene, readings, at }, object) {
  const color = object.id === scene.selected?.id ? COLORS.selection : COLORS.instrument;
  graphics.labelBox(timeText(scene, readings.latest.stopwatch ?? 0), at(object), 1.7, color);
}

/** @type {Draw} */
function source({ graphics, at }, object) {
  const color = object.on === false ? SWITCHED_OFF : COLORS.instrument;
  if (object.shape === 'point') graphics.dot(at(object), 0.36, color);
  else graphics.stroke([endsOf(object).map(at)], { ...BOLD, color, dash: [0, 0.7], width: 0.3 });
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

/** @type {Draw} */
function boat({ graphics, at }, object) {
  const frame = { ...at(object), angle: object.heading };
  const hull = HULL.map(([x, y]) => placed(frame, { x: x * graphics.em, y: y * graphics.em }));
  graphics.stroke([hull], FINE);
  graphics.fill(hull, COLORS.instrument);
}

/** @type {Record<string, Draw | undefined>} By op. */
export const DRAW_BY_OP = { probe, screen, section, ruler, protractor, stopwatch, source, boat };
