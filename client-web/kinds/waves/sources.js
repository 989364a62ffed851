// The frequency and wavelength of a ripple tank's sources, and how short the grid lets their waves be. A source that has
// a `frequency` keeps it when the speed changes. One that has none keeps its `wavelength`. All is in cells and steps.

/** @typedef {import('../../core/messages.js').Settings} Settings */
/** @typedef {import('./geometry.js').SceneObject} SceneObject */
/** @typedef {{ settings: Settings, objects: SceneObject[] }} Tank */

/** Shorter waves travel measurably slower than `speed` (docs/waves.md). */
export const SHORTEST_WAVELENGTH = 10;
/** A source whose wavelength in open water is outside these falls silent (protocol/waves.md). */
export const EMITTED = { least: 6, most: 400 };
/** The server keeps numbers to a fixed step, so a value at a limit may lie this share beyond it. */
const ROUNDING = 1e-3;

/** @type {(source: Record<string, any>, settings: Settings) => number} */
export const frequencyOf = ({ frequency, wavelength }, { speed }) => frequency || speed / wavelength;

/** @type {(source: Record<string, any>, settings: Settings) => number} where the index is 1 */
export const wavelengthOf = ({ frequency, wavelength }, { speed }) => (frequency ? speed / frequency : wavelength);

/** @type {(tank: Tank) => SceneObject[]} Those that are off count too, since they can send a pulse. */
export const sourcesOf = ({ objects }) => objects.filter(({ op, amplitude }) => op === 'source' && amplitude > 0);

/** @type {(tank: Tank) => number[]} of its glass, lowest first */
export const indicesOf = ({ objects }) =>
  [...new Set(objects.filter(({ op, index }) => op === 'region' && index > 1).map(({ index }) => index))].sort(
    (a, b) => a - b,
  );

/** @type {(tank: Tank) => number} the least that is still long enough in the slowest glass */
const leastWavelength = (tank) => SHORTEST_WAVELENGTH * Math.max(1, ...indicesOf(tank));

/** @type {(tank: Tank) => number[]} in open water */
const wavelengthsOf = (tank) => sourcesOf(tank).map((source) => wavelengthOf(source, tank.settings));

/** @type {(tank: Tank) => 'tooShort' | 'tooLong' | 'inaccurate' | null} */
export function wavelengthFault(tank) {
  const wavelengths = wavelengthsOf(tank);
  if (Math.min(...wavelengths) < EMITTED.least) return 'tooShort';
  if (Math.max(...wavelengths) > EMITTED.most) return 'tooLong';
  return Math.min(...wavelengths) * (1 + ROUNDING) < leastWavelength(tank) ? 'inaccurate' : null;
}

/** @type {(tank: Tank) => Record<string, import('./quantities.js').Limits>} how far each slider may go, by op and key */
export function wavelengthLimits(tank) {
  const least = leastWavelength(tank);
  const { speed, waves = 'abstract' } = tank.settings;
  const most = EMITTED.most * (1 - ROUNDING);
  const keptFrequencies = sourcesOf(tank)
    .filter(({ frequency }) => frequency || waves !== 'abstract')
    .map((source) => frequencyOf(source, tank.settings));
  return {
    'source.wavelength': { least },
    'source.frequency': { least: speed / most, most: speed / least },
    'set.speed': { least: least * Math.max(0, ...keptFrequencies), most: most * Math.min(...keptFrequencies) },
    'region.index': { most: ((1 + ROUNDING) * Math.min(...wavelengthsOf(tank))) / SHORTEST_WAVELENGTH },
  };
}

/** @type {Record<string, import('./quantities.js').Link>} By op and key. */
export const SOURCE_LINKS = {
  'source.frequency': { read: frequencyOf },
  'source.wavelength': {
    read: wavelengthOf,
    write(scene, source, wavelength) {
      const hasFrequency = scene.valuesOf(source).frequency > 0;
      scene.change(source, hasFrequency ? { frequency: scene.settings.speed / wavelength } : { wavelength });
    },
  },
  'set.speed': {
    write(scene, settings, speed) {
      // A real source does not change its frequency with the medium.
      if (scene.settings.waves !== 'abstract')
        for (const source of scene.all('source').filter(({ frequency }) => !frequency))
          scene.change(source, { frequency: frequencyOf(source, scene.settings) });
      scene.change(settings, { speed });
    },
  },
};
