// What the graphs of each kind of sheet plot, and how their values are written.
import { fillIn, TEXT } from '../../../text/text.js';
import { formatNumber, withUnit } from '../quantities.js';
import { hasRealUnits, unitOf } from '../units.js';

/** @typedef {import('../scene.js').Scene} Scene */
/** @typedef {import('../units.js').Unit & { name: string }} Plotted */
/** @typedef {{ field: Plotted, screen: Plotted }} GraphValues `field` is what a probe and a section measure. */

const WORDS = TEXT.waveGraphs;
const NO_UNIT = { unit: '', factor: 1 };
/** Numbers below this are written with a power of ten. */
const SMALLEST_PLAIN = 1e-3;

/** @type {Record<string, string | undefined>} By the setting `waves`. */
const RIPPLE_FIELDS = { sound: WORDS.values.pressure, light: WORDS.values.field };

/** @type {(scene: Scene) => GraphValues} on the scale of a source's amplitude, which has no unit */
export const rippleValues = ({ settings }) => ({
  field: { name: RIPPLE_FIELDS[settings.waves] ?? WORDS.values.height, ...NO_UNIT },
  screen: { name: WORDS.values.intensity, ...NO_UNIT },
});

/** @type {(scene: Scene) => GraphValues} */
export const waterValues = () => ({
  field: { name: WORDS.values.height, unit: TEXT.waves.units.millimetres, factor: 1e3 },
  screen: {
    name: WORDS.values.intensity,
    unit: fillIn(WORDS.squared, { unit: TEXT.waves.units.millimetres }),
    factor: 1e6,
  },
});

/** @type {(scene: Scene) => GraphValues} */
export function quantumValues(scene) {
  const { unit, factor } = unitOf(scene, 'length');
  const density = hasRealUnits(scene) && { unit: fillIn(WORDS.perSquare, { unit }), factor: factor ** -2 };
  return {
    field: { name: WORDS.values.density, ...(density || NO_UNIT) },
    screen: { name: WORDS.values.probability, ...NO_UNIT },
  };
}

/** @type {(value: number) => string} to three figures, such as 0.25 or 1.5×10⁻⁴ */
export function shortNumber(value) {
  const [digits, exponent] = value.toExponential(2).split('e').map(Number);
  if (value === 0 || 10 ** exponent >= SMALLEST_PLAIN) return formatNumber(value, 3);
  const raised = String(-exponent).replace(/\d/g, (digit) => '⁰¹²³⁴⁵⁶⁷⁸⁹'[Number(digit)]);
  return `${formatNumber(digits, 3)}×10⁻${raised}`;
}

/** @type {(value: number, unit: import('../units.js').Unit) => string} of a value in the protocol's unit */
export const valueText = (value, { unit, factor }) => withUnit(shortNumber(value * factor), unit);

/** @type {(plotted: Plotted) => string} */
export const titleOf = ({ name, unit }) => (unit ? fillIn(WORDS.inUnit, { name, unit }) : name);
