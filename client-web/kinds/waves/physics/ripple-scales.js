// A ripple tank as water, sound or light: the size of its cells and steps, and the sliders that follow from them.
import { SHORTEST_WAVELENGTH, frequencyOf } from '../sources.js';
import { rippleUnits, unitOf } from '../units.js';

/** @typedef {import('../../../core/messages.js').Settings} Settings */
/** @typedef {import('../quantities.js').ValueRange} ValueRange */

/**
 * The side of a cell in m, and the waves' true speed in m/s. The cells make a new source 5 Hz, 570 Hz or 600 nm.
 * @type {Record<string, { cell: number, speed: number }>}
 */
const SCALES = {
  water: { cell: 2e-3, speed: 0.24 },
  sound: { cell: 0.025, speed: 343 },
  light: { cell: 25e-9, speed: 299_792_458 },
};
/** In cells. */
const NEW_WAVELENGTH = 24;
const LONGEST_WAVELENGTH = 120;
/** In metres. */
const VISIBLE_LIGHT = [380e-9, 750e-9];
/** A slider has at least this many steps. */
const LEAST_STEPS = 50;

/** @type {(waves: string, settings: Settings) => import('../scene.js').Changes} the settings that give it its true speed */
export function scaleFor(waves, { speed }) {
  const scale = SCALES[waves];
  return scale ? { waves, cell: scale.cell, step_time: (speed * scale.cell) / scale.speed } : { waves };
}

/** @type {import('../quantities.js').Link} A larger scene takes longer to cross, since the waves keep their speed. */
export const CELL_LINK = {
  write(scene, target, cell) {
    const { step_time: step, cell: before } = scene.settings;
    scene.change(target, { cell, step_time: (step * cell) / before });
  },
};

/** @type {(settings: Settings) => { frequency: number }} of a new source: that of the first one, or else a round one */
export function newSourceKeys(settings) {
  const first = settings.objects?.find((/** @type {{ op: string }} */ { op }) => op === 'source');
  if (first) return { frequency: frequencyOf(first, settings) };
  const usual = settings.speed / NEW_WAVELENGTH;
  const [, factor = 1] = rippleUnits({ settings }).frequency ?? [];
  return { frequency: settings.waves in SCALES ? Number((usual * factor).toPrecision(2)) / factor : usual };
}

/** @type {(scene: import('../scene.js').Scene) => Record<string, ValueRange>} */
export function rippleRanges(scene) {
  const { waves, speed = 0.5, cell, step_time: step } = scene.settings;
  /** @type {(low: number, high: number, dimension: import('../units.js').Dimension) => ValueRange} in round steps */
  function between(low, high, dimension) {
    const { factor } = unitOf(scene, dimension);
    const notch = 10 ** Math.floor(Math.log10(((high - low) * factor) / LEAST_STEPS)) / factor;
    return [Math.ceil(low / notch - 1e-3) * notch, Math.floor(high / notch + 1e-3) * notch, notch, dimension];
  }
  const visible = VISIBLE_LIGHT.map((metres) => metres / cell);
  const showsColours = waves === 'light' && visible[1] > SHORTEST_WAVELENGTH && visible[0] < LONGEST_WAVELENGTH;
  const [shortest, longest] = showsColours ? visible : [SHORTEST_WAVELENGTH, LONGEST_WAVELENGTH];
  const fastest = waves === 'light' ? Math.min(Number(((SCALES.light.speed * step) / cell).toFixed(2)), 0.7) : 0.7;
  const usualCell = SCALES[waves]?.cell ?? 1;
  return {
    damping: [0, 0.02, 0.0001, 'rate'],
    frequency: between(speed / longest, speed / shortest, 'frequency'),
    wavelength: between(shortest, longest, 'wavelength'),
    'set.speed': [0.05, fastest, 0.01, 'speed'],
    cell: [usualCell / 10, usualCell * 10, usualCell / 100, 'sheetWidth', true],
  };
}
