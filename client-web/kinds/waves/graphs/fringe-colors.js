// How the fringes on a screen would look to the eye.
import { colorOfWavelength } from '../spectrum.js';
import { likelySources } from '../theory/sources.js';
import { unitOf } from '../units.js';
import { sum } from './scale.js';

/** @typedef {import('../geometry.js').SceneObject} SceneObject */

/** A display's light is about its colour value to this power. */
const GAMMA = 2.2;

/**
 * The colour of the light at each point, whatever its brightness. A screen measures only the sum of all wavelengths,
 * so theory shares that out among them. Without theory, each has its sources' share everywhere.
 * @param {import('../scene.js').Scene} scene
 * @param {number} count of points
 * @param {(objects: SceneObject[]) => number[] | null} theoryOf the intensity at each point
 * @returns {number[][]} red, green and blue in linear light, from 0 to 1
 */
export function huesAlong(scene, count, theoryOf) {
  const { objects, settings } = scene;
  const { factor } = unitOf(scene, 'wavelength');
  const sources = likelySources(objects, settings);
  const others = objects.filter(({ op }) => op !== 'source');
  const wavelengths = [...new Set(sources.map(({ wavelength }) => wavelength))];
  const beams = wavelengths.map((wavelength) => {
    const own = sources.filter((source) => source.wavelength === wavelength);
    return {
      color: colorOfWavelength(wavelength * factor).map((value) => (value / 255) ** GAMMA),
      power: sum(own.map(({ amplitude }) => amplitude ** 2)),
      theory: wavelengths.length > 1 ? theoryOf([...own, ...others]) : null,
    };
  });
  const known = beams.every(({ theory }) => theory);
  return Array.from({ length: count }, (_, i) => {
    const weights = beams.map(({ power, theory }) => (known && theory ? theory[i] : power));
    const total = sum(weights);
    return [0, 1, 2].map((primary) =>
      total ? sum(beams.map(({ color }, k) => color[primary] * weights[k])) / total : 1,
    );
  });
}

/** @type {(hue: number[], brightness: number) => number[]} red, green and blue from 0 to 255; the brightest is 1 */
export const fringeColor = (hue, brightness) =>
  hue.map((light) => Math.round(255 * Math.min(light * brightness, 1) ** (1 / GAMMA)));
