// The wavelength that a ruler lies across.
import { encloses, placed } from '../geometry.js';
import { likelySources } from './sources.js';

/** @typedef {import('../geometry.js').SceneObject} SceneObject */

/** The places along a ruler at which the medium is looked up. */
const PARTS = 64;

/**
 * @param {SceneObject[]} objects all that are on a ripple sheet
 * @param {SceneObject} ruler
 * @param {import('../../../core/messages.js').Settings} settings
 * @returns {number | null} in cells; null unless it is one and the same all along the ruler
 */
export function wavelengthAlong(objects, ruler, settings) {
  const sources = likelySources(objects, settings);
  // A moving source makes another wavelength in every direction.
  if (new Set(sources.map(({ wavelength }) => wavelength)).size !== 1 || sources.some(({ speed }) => speed > 0))
    return null;
  const topFirst = objects.filter(({ op }) => op === 'region').reverse();
  const glass = topFirst.map((region) => ({ index: region.index, covers: encloses(region) }));
  const indices = Array.from({ length: PARTS }, (_, i) => {
    const point = placed(ruler, { x: ((i + 0.5) / PARTS - 0.5) * ruler.length, y: 0 });
    return glass.find(({ covers }) => covers(point))?.index ?? 1;
  });
  return new Set(indices).size === 1 ? sources[0].wavelength / indices[0] : null;
}
