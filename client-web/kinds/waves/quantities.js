// The numbers that describe a scene: their units, and the stretch of each that a slider covers. The server holds the
// real limits, which are wider, and a typed value may go as far as those.
import { fillIn, TEXT } from '../../text/text.js';
import { formatFixed, formatNumber, parseNumber } from './numbers.js';
import { unitOf } from './units.js';

export { formatFixed, formatNumber };

/** @typedef {import('./scene.js').Scene} Scene */
/**
 * `min`, `max` and `step` are in the protocol's unit; what is shown is that times `factor`, in `unit`.
 * A `logarithmic` slider gives each power of ten the same room. A `positive` value is never sent as 0 or less.
 * @typedef {{ label: string, min: number, max: number, step: number, unit: string, factor: number,
 *   logarithmic?: boolean, positive?: boolean } & Limits} Quantity
 */
/** @typedef {{ least?: number, most?: number }} Limits Beyond them the simulation is inaccurate, so no slider passes them. */
/**
 * How a value that is tied to others is read and changed.
 * @typedef {{ read?: (values: Record<string, any>, settings: Scene['settings']) => number,
 *   write?: (scene: Scene, target: import('./scene.js').Target, value: number) => void }} Link
 */
/** @typedef {[min: number, max: number, step: number, unit?: string, logarithmic?: boolean]} ValueRange */

const WORDS = TEXT.waves;

/** @type {Record<string, ValueRange>} By key, or by op and key where ops differ. */
const RANGES = {
  angle: [-180, 180, 1, 'degrees'],
  heading: [-180, 180, 1, 'degrees'],
  spread: [-180, 180, 0.5, 'degrees'],
  phase: [-180, 180, 5, 'degrees'],
  length: [10, 1000, 1, 'length'],
  width: [4, 400, 1, 'length'],
  thickness: [2, 40, 1, 'length'],
  scale: [0.2, 4, 0.05, 'times'],
  count: [1, 16, 1],
  gap: [2, 160, 1, 'length'],
  spacing: [8, 240, 1, 'length'],
  index: [1, 3, 0.01],
  level: [-2, 2, 0.005, 'energy'],
  amplitude: [0, 4, 0.05],
  taper: [0, 1, 0.05],
  cycles: [1, 12, 1, 'periods'],
  rest: [0, 40, 1, 'periods'],
  'source.speed': [0, 2.5, 0.05, 'waveSpeeds'],
  'boat.sigma': [1, 16, 0.5, 'length'],
  hits: [0, 4000, 10],
  pace: [0, 30, 1, 'aSecond'],
  brightness: [0.1, 10, 0.01, 'times', true],
  slow: [1, 64, 1, 'times', true],
  steps: [1, 16, 1],
  cell: [0.0005, 1, 0.0001, 'millimetres', true],
  depth: [0.001, 100, 0.001, 'metres', true],
  tension: [0, 0.0003, 0.000001, 'tension'],
  rate: [0.02, 10, 0.01, 'times', true],
  rain: [0, 30, 0.5, 'aSecond'],
  repeat: [0, 3000, 10, 'time'],
  sigma: [4, 48, 1, 'length'],
  kx: [-1.2, 1.2, 0.01, 'momentum'],
  ky: [-1.2, 1.2, 0.01, 'momentum'],
};

/** @type {Record<string, number>} Tension is over the density of water, 1000 kg/m³, and is shown in mN/m. */
const FACTORS = { millimetres: 1e3, tension: 1e6 };

/** A frequency of 0 would hand a source back to its old wavelength, and a wavelength of 0 has no frequency. */
const POSITIVE_KEYS = ['frequency', 'wavelength'];

/** @type {(scene: Scene, name: string) => import('./units.js').Unit} `name` is a dimension, or a fixed unit */
function unitNamed(scene, name) {
  if (name in WORDS.units) return { unit: WORDS.units[name], factor: FACTORS[name] ?? 1 };
  if (name !== 'sheetWidth') return unitOf(scene, /** @type {import('./units.js').Dimension} */ (name));
  // The size of a cell, shown as that of a whole row of them.
  const { unit, factor } = unitOf(scene, 'length');
  return { unit, factor: (factor * scene.size.width) / scene.settings.cell };
}

/** @type {(scene: Scene, owner: { op: string, shape?: string }, key: string) => Quantity} */
export function quantityOf(scene, { op, shape }, key) {
  const names = [`${shape}.${key}`, `${op}.${key}`, key];
  /** @type {<T>(table: Record<string, T>) => T | undefined} */
  const lookUp = (table) => table[names.find((name) => name in table) ?? ''];
  /** @type {Record<string, ValueRange>} */
  const places = { x: [0, scene.size.width, 1, 'length'], y: [0, scene.size.height, 1, 'length'] };
  const ranges = { ...RANGES, ...scene.physics.ranges?.(scene) };
  const [min, max, step, unit = '', logarithmic] = lookUp(ranges) ?? places[key] ?? [0, 1, 0.01];
  const label = (unit === 'sheetWidth' ? WORDS.quantities.sheetWidth : lookUp(WORDS.quantities)) ?? key;
  const limits = lookUp(scene.physics.limits?.(scene) ?? {});
  const positive = POSITIVE_KEYS.includes(key);
  return { label, min, max, step, logarithmic, positive, ...limits, ...unitNamed(scene, unit) };
}

/** @type {(scene: Scene, op: string, values: Record<string, any>, key: string) => number | undefined} */
export function readValue({ physics, settings }, op, values, key) {
  const read = physics.links?.[`${op}.${key}`]?.read;
  return read && key in values ? read(values, settings) : values[key];
}

/** @type {(scene: Scene, target: import('./scene.js').Target, key: string, value: number) => void} */
export function writeValue(scene, target, key, value) {
  const write = scene.physics.links?.[`${target.op}.${key}`]?.write;
  if (write) write(scene, target, value);
  else scene.change(target, { [key]: value });
}

/** @type {(number: string, unit: string) => string} A unit that is a word agrees with its number. */
export function unitAfter(number, unit) {
  const name = Object.keys(WORDS.unitsAfterNumber).find((key) => WORDS.units[key] === unit);
  return name ? fillIn(WORDS.unitsAfterNumber[name], { count: parseNumber(number) }) : unit;
}

/** @type {(number: string, unit: string) => string} */
export const withUnit = (number, unit) =>
  /^[°×]?$/.test(unit) ? number + unit : `${number} ${unitAfter(number, unit)}`;

/**
 * The server's refusal of a number, with the name and in the unit that the page shows for it.
 * @param {import('../../core/messages.js').ServerText} refusal
 * @param {(key: string) => Quantity | undefined} quantityFor
 * @returns {string | null} null for any other refusal
 */
export function limitText({ code, args }, quantityFor) {
  const quantity = (code === 'out_of_range' || code === 'not_whole') && quantityFor(args.key);
  if (!quantity) return null;
  const { label, unit, factor } = quantity;
  if (code === 'not_whole') return fillIn(WORDS.notWhole, { label });
  return fillIn(WORDS.outOfRange, {
    label,
    least: formatNumber(args.min * factor),
    most: withUnit(formatNumber(args.max * factor), unit),
  });
}

/** @type {(scene: Scene, cells: number) => string} */
export function lengthText(scene, cells) {
  const { unit, factor } = unitOf(scene, 'length');
  return withUnit(formatNumber(cells * factor, 3), unit);
}

/** @type {(scene: Scene, time: number, decimals?: number) => string} to the nearest step, or `decimals` places finer */
export function timeText(scene, time, decimals = 0) {
  const { unit, factor } = unitOf(scene, 'time');
  const places = scene.physics.timeDecimals + Math.max(Math.ceil(-Math.log10(factor) - 1e-6), 0);
  return withUnit(formatFixed(time * factor, places + decimals), unit);
}
