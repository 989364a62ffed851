// The colour of light of one wavelength, as server/sheet/waves/spectrum.c gives it to the picture.
import { clamp } from '../../core/math.js';

/** In nanometres. Outside the two hues the eye's hue hardly changes, and the fit is too rough to give it. */
const [FIRST_VISIBLE, FIRST_HUE, LAST_HUE, LAST_VISIBLE] = [380, 410, 645, 750];
/** In linear light: either end of the visible range, and what lies beyond it. */
const DIMMEST = 0.45;
const GREY = 0.6;
/** The blue primary alone is too dark to see on a projector. */
const GREEN_IN_BLUE = 0.06;

/**
 * The CIE 1931 observer, by the multi-lobe fit of Wyman, Sloan and Shirley, "Simple Analytic Approximations to the CIE
 * XYZ Color Matching Functions", Journal of Computer Graphics Techniques 2(2), 2013. Each lobe is a Gaussian, given by
 * its height, its peak, and one over its width below and above the peak.
 */
const XYZ_LOBES = [
  [
    [0.362, 442.0, 0.0624, 0.0374],
    [1.056, 599.8, 0.0264, 0.0323],
    [-0.065, 501.1, 0.049, 0.0382],
  ],
  [
    [0.821, 568.8, 0.0213, 0.0247],
    [0.286, 530.9, 0.0613, 0.0322],
  ],
  [
    [1.217, 437.0, 0.0845, 0.0278],
    [0.681, 459.0, 0.0385, 0.0725],
  ],
];
const RGB_FROM_XYZ = [
  [3.2406, -1.5372, -0.4986],
  [-0.9689, 1.8758, 0.0415],
  [0.0557, -0.204, 1.057],
];

/** @type {(lobes: number[][], nanometres: number) => number} */
const response = (lobes, nanometres) =>
  lobes.reduce((sum, [height, peak, below, above]) => {
    const t = (nanometres - peak) * (nanometres < peak ? below : above);
    return sum + height * Math.exp((-t * t) / 2);
  }, 0);

/** @param {number} nanometres */
function linearColor(nanometres) {
  if (!(nanometres > FIRST_VISIBLE - 0.5 && nanometres < LAST_VISIBLE + 0.5)) return [GREY, GREY, GREY];
  const hue = clamp(nanometres, FIRST_HUE, LAST_HUE);
  const [x, y, z] = XYZ_LOBES.map((lobes) => response(lobes, hue));
  // No screen can show a pure wavelength, so a primary that would be negative is left out.
  const primaries = RGB_FROM_XYZ.map(([a, b, c]) => Math.max(a * x + b * y + c * z, 0));
  primaries[1] += GREEN_IN_BLUE * primaries[2];
  const towardsEnd = (nanometres - hue) / ((nanometres < hue ? FIRST_VISIBLE : LAST_VISIBLE) - hue);
  const scale = (1 - (1 - DIMMEST) * towardsEnd) / Math.max(...primaries);
  return primaries.map((primary) => primary * scale);
}

/** @param {number} light as `encoded` in shaders/waves/colour.glsl, which is close to a gamma of 2.2 */
function encoded(light) {
  const root = Math.sqrt(light);
  return Math.round(root * (322 + root * (-125 + root * 58)));
}

/**
 * Light that the eye cannot see, outside 380 to 750 nm, is grey.
 * @param {number} nanometres in a vacuum
 * @returns {number[]} red, green and blue, from 0 to 255
 */
export const colorOfWavelength = (nanometres) => linearColor(nanometres).map(encoded);
