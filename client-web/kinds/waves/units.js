// The units in which a scene is shown. The protocol counts in cells and steps, and the settings say how large those are.
import { TEXT } from '../../text/text.js';

/** @typedef {import('../../core/messages.js').Settings} Settings */
/**
 * A `wavelength` is a length, but light's is given in a smaller unit than its slits are. A `rate` is one of decay.
 * @typedef {'length' | 'wavelength' | 'time' | 'frequency' | 'rate' | 'speed' | 'momentum' | 'energy'} Dimension
 */
/** @typedef {{ unit: string, factor: number }} Unit What is shown is the protocol's value times `factor`. */
/** @typedef {Partial<Record<Dimension, [name: string, factor: number]>>} UnitSystem `name` is a key of the units' words. */
/** @typedef {{ settings: Settings, size: { width: number } }} SheetScale */

/** In J s, kg and J. */
const HBAR = 1.054571817e-34;
const ELECTRON_MASS = 9.1093837e-31;
const ELECTRON_VOLT = 1.602176634e-19;
/** In metres. A pond that is wider is not measured in centimetres. */
const WIDE_POND = 10;

/** @type {(sheet: { settings: Settings }) => UnitSystem} */
export function rippleUnits({ settings: { waves, cell, step_time: step } }) {
  switch (waves) {
    case 'water':
      return {
        length: ['centimetres', cell * 1e2],
        time: ['seconds', step],
        frequency: ['hertz', 1 / step],
        rate: ['aSecond', 1 / step],
        speed: ['centimetresASecond', (cell / step) * 1e2],
      };
    case 'sound':
      return {
        length: ['metres', cell],
        time: ['milliseconds', step * 1e3],
        frequency: ['hertz', 1 / step],
        rate: ['aSecond', 1 / step],
        speed: ['metresASecond', cell / step],
      };
    case 'light':
      return {
        length: ['micrometres', cell * 1e6],
        wavelength: ['nanometres', cell * 1e9],
        time: ['femtoseconds', step * 1e15],
        frequency: ['terahertz', 1e-12 / step],
        rate: ['aFemtosecond', 1e-15 / step],
        speed: ['hundredMillionMetresASecond', (cell / step) * 1e-8],
      };
    default:
      return {
        length: ['cells', 1],
        time: ['steps', 1],
        frequency: ['aStep', 1],
        rate: ['aStep', 1],
        speed: ['cellsAStep', 1],
      };
  }
}

/** @type {(sheet: SheetScale) => UnitSystem} The protocol's times and speeds are in seconds and m/s already. */
export function waterUnits({ settings: { cell = 0 }, size }) {
  return {
    length: cell * size.width >= WIDE_POND ? ['metres', cell] : ['centimetres', cell * 1e2],
    time: ['seconds', 1],
    frequency: ['hertz', 1],
    speed: ['metresASecond', 1],
  };
}

/** @type {(sheet: SheetScale) => UnitSystem} With ħ = m = 1, a packet's wavenumber is also its speed. */
export function quantumUnits({ settings: { particle, cell } }) {
  if (particle !== 'electron') return { length: ['cells', 1], momentum: ['radiansACell', 1] };
  const time = (ELECTRON_MASS * cell ** 2) / HBAR;
  return {
    length: ['nanometres', cell * 1e9],
    time: ['femtoseconds', time * 1e15],
    frequency: ['terahertz', 1e-12 / time],
    speed: ['kilometresASecond', (cell / time) * 1e-3],
    momentum: ['radiansANanometre', 1e-9 / cell],
    energy: ['electronVolts', HBAR / time / ELECTRON_VOLT],
  };
}

/**
 * @param {SheetScale & { physics: { units: (sheet: SheetScale) => UnitSystem } }} scene
 * @param {Dimension} dimension
 * @returns {Unit} with an empty `unit` where the scene has no name for it
 */
export function unitOf(scene, dimension) {
  const system = scene.physics.units(scene);
  const [name, factor] = system[dimension] ?? (dimension === 'wavelength' ? system.length : null) ?? ['', 1];
  return { unit: TEXT.waves.units[name] ?? '', factor };
}

/** @type {(scene: Parameters<typeof unitOf>[0]) => boolean} false while it is measured in cells */
export const hasRealUnits = (scene) => scene.physics.units(scene).length?.[0] !== 'cells';
