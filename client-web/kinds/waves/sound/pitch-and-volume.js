// What is heard at a probe. The sheet runs far more slowly than real sound, so its samples cannot be played as they
// are. The tone has the sources' true pitch, and its loudness follows the probe in the sheet's slowed time.
import { sum } from '../graphs/scale.js';
import { activeSources, likelySources } from '../theory/sources.js';

/** @typedef {Pick<import('../scene.js').Scene, 'objects' | 'settings'>} Scene */

const TICKS_A_SECOND = 60;
/** As a share of the device's volume. No wave, however high, is played louder. */
export const LOUDEST = 0.25;

/**
 * The period that is heard, in steps. Two tones that beat are heard as one, at their mean frequency. A moving source's
 * pitch depends on where it is heard, so it is the one that the probe measures.
 * @param {Scene} scene
 * @param {number | null} measured the probe's last steady period
 * @returns {number | null} null if nothing gives a pitch
 */
export function periodHeard(scene, measured) {
  const sources = likelySources(scene.objects, scene.settings);
  if (sources.length === 0 || (measured && sources.some(({ speed }) => speed > 0))) return measured;
  const weighted = sum(sources.map(({ amplitude, wavelength }) => (amplitude * scene.settings.speed) / wavelength));
  return sum(sources.map(({ amplitude }) => amplitude)) / weighted;
}

/**
 * The volume for a probe's last period. It is in proportion to the amplitude, until that nears a source's own.
 * @param {import('../readings.js').Sample[]} samples one for each step
 * @param {number} period in steps
 */
export function volumeOf(samples, period) {
  const values = samples.slice(-Math.max(Math.round(period), 2)).map(({ value }) => value);
  if (values.length === 0) return 0;
  const mean = sum(values) / values.length;
  const amplitude = Math.sqrt((2 * sum(values.map((value) => (value - mean) ** 2))) / values.length);
  return LOUDEST * Math.tanh(amplitude);
}

/** @type {(scene: Scene) => number} the seconds that a step takes on the page */
export const secondsOfStep = ({ settings: { slow, steps } }) => slow / (steps * TICKS_A_SECOND);

/** @type {(scene: Scene) => number | null} how many times slower than in life its beats are; null if it has none */
export function beatSlowing(scene) {
  const wavelengths = new Set(activeSources(scene.objects, scene.settings).map(({ wavelength }) => wavelength));
  return wavelengths.size > 1 ? secondsOfStep(scene) / scene.settings.step_time : null;
}
