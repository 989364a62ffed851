// The sources of a ripple sheet as theory takes them: each with one wavelength, and none that is switched off.
import { EMITTED, wavelengthOf } from '../sources.js';

/** @typedef {import('../geometry.js').SceneObject} SceneObject */

/**
 * @param {SceneObject[]} objects all that are on a ripple sheet
 * @param {import('../../../core/messages.js').Settings} settings
 * @returns {SceneObject[]} the sources that make waves, with the wavelength that each has in open water
 */
export const activeSources = (objects, settings) =>
  objects
    .filter(({ op, amplitude, on = true }) => op === 'source' && on && amplitude > 0)
    .map((source) => ({ ...source, wavelength: wavelengthOf(source, settings) }))
    .filter(({ wavelength }) => wavelength >= EMITTED.least && wavelength <= EMITTED.most);

/**
 * The sources whose waves may be on the sheet. While all are off, that is any of them, since each can send a pulse.
 * @type {typeof activeSources}
 */
export function likelySources(objects, settings) {
  const active = activeSources(objects, settings);
  const allOn = objects.map((object) => ({ ...object, on: true }));
  return active.length > 0 ? active : activeSources(allOn, settings);
}
