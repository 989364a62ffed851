// From a colour in the picture to the paint that dries to it. It inverts colour_wash in server/sheet/ink/colour.c.
import { clamp, round } from '../../core/math.js';
import { WHITE } from './palette.js';

/** @typedef {{ color?: string, load: number }} Mixture Clean water has no colour, and a load of 0. */

const GAMMA = 2.2;
/** The light that bare paper gives back, and the share that no paint absorbs, as in shaders/ink/spectrum.glsl. */
const PAPER_LIGHT = [0.929, 0.908, 0.85];
const GLARE = 0.008;
/** The absorbance of wet paper with no paint on it. */
const WET = [0.134, 0.111, 0.067];
/** Less absorbance than this is the paper's grain. */
const GRAIN = 0.03;
/** That of masking fluid on bare paper. */
const FLUID = [0.397, 0.14, 0.132];
/** That of the palette's deepest channels at a full load. */
const FULL_ABSORBANCE = 3;
/** A pale mixture is a pale colour at this load, so the next paint that is picked is not faint. */
const LEAST_LOAD = 0.5;

/**
 * @param {ArrayLike<number>} pixels RGBA, of a small area
 * @param {boolean} [masked] whether the sheet has had masking fluid, whose tint on bare paper is then no paint
 * @returns {Mixture}
 */
export function mixtureOf(pixels, masked = false) {
  const absorbances = PAPER_LIGHT.map((paper, channel) => {
    let light = 0;
    for (let i = channel; i < pixels.length; i += 4) light += (pixels[i] / 255) ** GAMMA;
    return -Math.log(Math.max(light / (pixels.length / 4) / paper - GLARE, 0.001));
  });
  const [red, green, blue] = absorbances;
  // Only gouache is brighter than the paper, and most of all in blue.
  if (blue < -2 * GRAIN && Math.max(red, green) < GRAIN) return { color: WHITE, load: 1 };
  if (masked && absorbances.every((absorbance, channel) => Math.abs(absorbance - FLUID[channel]) < GRAIN))
    return { load: 0 };
  const wetness = clamp(red / WET[0], 0, 1);
  if (absorbances.every((absorbance, channel) => absorbance - wetness * WET[channel] < GRAIN)) return { load: 0 };

  const load = round(clamp(Math.max(...absorbances) / FULL_ABSORBANCE, LEAST_LOAD, 1), 2);
  const levels = absorbances.map((absorbance, channel) => {
    const light = PAPER_LIGHT[channel] * (Math.exp(-Math.max(absorbance, 0) / load) + GLARE);
    return Math.round(255 * light ** (1 / GAMMA));
  });
  return { color: `#${levels.map((level) => level.toString(16).padStart(2, '0')).join('')}`, load };
}
