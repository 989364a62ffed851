// The lines in the corner of a sheet that give its waves' frequency, wavelength and speed.
import { TEXT } from '../../../text/text.js';
import { formatFigures, formatNumber } from '../numbers.js';
import { withUnit } from '../quantities.js';
import { frequencyOf, indicesOf, sourcesOf, wavelengthFault } from '../sources.js';
import { hasRealUnits, unitOf } from '../units.js';

/** @typedef {import('../scene.js').Scene} Scene */
/** @typedef {{ terms: string[], isWarning?: boolean }} LegendLine */

const WORDS = TEXT.waves.legend;
const FIGURES = 3;
/** Of frequencies, and of kinds of glass. More would cover the waves. */
const MOST_LISTED = 2;

/**
 * Such as "f = 343 Hz".
 * @type {(scene: Scene, dimension: 'frequency' | 'wavelength' | 'speed', values: number[]) => string[]} one term or none
 */
function term(scene, dimension, values) {
  const { unit, factor } = unitOf(scene, dimension);
  const shown = [...new Set(values.map((value) => formatFigures(value * factor, FIGURES)))];
  if (shown.length === 0 || shown.length > MOST_LISTED) return [];
  return [`${WORDS.symbols[dimension]} = ${withUnit(shown.join(WORDS.and), unit)}`];
}

/** @type {(scene: Scene) => LegendLine[]} one line for open water, and one for each kind of glass */
function mediaOf(scene) {
  const sources = sourcesOf(scene);
  const frequencies = sources.map((source) => frequencyOf(source, scene.settings));
  const f = term(scene, 'frequency', frequencies);
  if (scene.concealed) return [{ terms: f }];
  // A moving source makes another wavelength in every direction.
  const steady = sources.some(({ speed }) => speed > 0) ? [] : frequencies;
  return [1, ...indicesOf(scene).slice(0, MOST_LISTED)].map((index) => {
    const speed = scene.settings.speed / index;
    const wavelengths = steady.map((frequency) => speed / frequency);
    const first = index === 1 ? f : [`${WORDS.symbols.index} = ${formatNumber(index)}`];
    return { terms: [...first, ...term(scene, 'wavelength', wavelengths), ...term(scene, 'speed', [speed])] };
  });
}

/** @type {(scene: Scene) => LegendLine[]} */
export function rippleLegend(scene) {
  const fault = wavelengthFault(scene);
  const warnings = fault ? [{ terms: [WORDS[fault]], isWarning: true }] : [];
  return [...(hasRealUnits(scene) ? mediaOf(scene) : []), ...warnings].filter(({ terms }) => terms.length > 0);
}

/** @type {(scene: Scene) => LegendLine[]} the de Broglie wavelength and the speed of the packet as it is thrown */
export function quantumLegend(scene) {
  const { kx = 0, ky = 0 } = scene.settings.packet ?? {};
  const k = Math.hypot(kx, ky);
  if (k === 0 || scene.concealed || !hasRealUnits(scene)) return [];
  return [{ terms: [...term(scene, 'wavelength', [(2 * Math.PI) / k]), ...term(scene, 'speed', [k])] }];
}
