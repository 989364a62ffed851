// Real water: rain and boats on a pond that has a real size, so its values follow the size of a cell.

import { TEXT } from '../../../text/text.js';
import { waterValues } from '../graphs/values.js';
import { waterUnits } from '../units.js';
import { INSTRUMENTS, item, POWER_OF_TWO_SIZES, SIDE_VIEW } from './common.js';

/** @typedef {import('../../../core/messages.js').Settings} Settings */
/** @typedef {import('../quantities.js').ValueRange} ValueRange */

/** m/s² */
const GRAVITY = 9.81;
/** In cells: the length of the waves that keep up with a new boat, and the depth of the hollow that it presses. */
const WAKE_WAVELENGTH = 25;
const DRAUGHT = 0.25;
/** Nothing slower than the slowest ripple leaves a wake, so a new boat is at least this many times as fast. */
const MIN_SPEED_RATIO = 1.3;
/** The protocol's limits, in m/s and m. */
const FASTEST_BOAT = 50;
const DEEPEST_DRAUGHT = 10;

const rounded = (/** @type {number} */ value, figures = 2) => Number(value.toPrecision(figures));

/** @type {(settings: Settings) => { speed: number, draught: number }} a boat that leaves a clear wake */
function boatFor({ cell = 0.004, tension = 0 }) {
  const k = (2 * Math.PI) / (WAKE_WAVELENGTH * cell);
  const slowestRipple = (4 * GRAVITY * tension) ** 0.25;
  const speed = Math.max(Math.sqrt(GRAVITY / k + tension * k), MIN_SPEED_RATIO * slowestRipple);
  return { speed: rounded(speed), draught: rounded(DRAUGHT * cell) };
}

/** @type {(scene: { settings: Settings }) => Record<string, ValueRange>} those that follow the scale of a pond */
function pondRanges({ settings }) {
  const { speed, draught } = boatFor(settings);
  /** @type {(top: number, unit: string) => ValueRange} */
  const upTo = (top, unit) => [0, rounded(top, 1), rounded(10 ** Math.floor(Math.log10(top / 50)), 1), unit];
  return {
    'boat.speed': upTo(Math.min(5 * speed, FASTEST_BOAT), 'metresASecond'),
    'boat.draught': upTo(Math.min(10 * draught, DEEPEST_DRAUGHT), 'millimetres'),
    damping: upTo(Math.min(speed / (20 * (settings.cell ?? 0.004)), 100), 'aSecond'),
  };
}

/** @type {import('../kind.js').WavePhysics} */
export const WATER = {
  words: TEXT.waves.physics.water,
  icon: 'water',
  sizes: POWER_OF_TWO_SIZES,
  touchTool: 'drop',
  touchOption: { op: 'set', key: 'rain' },
  palettes: {
    boat: [item('boat', { op: 'boat' }, { at: 0.15, keysFor: boatFor })],
    measure: [SIDE_VIEW, ...INSTRUMENTS],
  },
  settingKeys: ['brightness', 'slow', 'depth', 'tension', 'damping', 'cell', 'rate', 'rain'],
  packetKeys: [],
  ranges: pondRanges,
  units: waterUnits,
  timeDecimals: 2,
  fields: ['height', 'intensity'],
  screen: { faintest: { alone: 1e-11 } },
  graphValues: waterValues,
  probe: { faintest: 2e-5, shown: 360, signed: true },
};
