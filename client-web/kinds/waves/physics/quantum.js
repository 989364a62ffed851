// The quantum sheet: a particle's wave packet among barriers and wells.

import { TEXT } from '../../../text/text.js';
import { quantumValues } from '../graphs/values.js';
import { quantumFringes } from '../theory/fringes.js';
import { quantumUnits } from '../units.js';
import { ACROSS, INSTRUMENTS, item, POWER_OF_TWO_SIZES, shaped } from './common.js';
import { quantumLegend } from './legends.js';

/** In metres. It gives the usual packet an energy of about 2 eV. */
const ELECTRON_CELL = 1e-10;

/** @type {import('../kind.js').WavePhysics} */
export const QUANTUM = {
  words: TEXT.waves.physics.quantum,
  icon: 'calm',
  sizes: POWER_OF_TWO_SIZES,
  touchTool: 'packet',
  touchOption: { op: 'fire', key: 'sigma' },
  palettes: {
    barrier: [
      shaped('potential', 'path'),
      shaped('potential', 'line', { ...ACROSS, level: 0.28 }),
      shaped('potential', 'slits', { ...ACROSS, gap: 6, spacing: 32 }, { at: 0.45 }),
      shaped('potential', 'block', { length: 0.25, width: 0.25, level: 0.5 }),
      shaped('potential', 'disc', { length: 0.15, width: 0.15 }),
      shaped('potential', 'circle', { length: 0.7 }),
    ],
    well: [
      shaped('potential', 'path', { level: -0.3, thickness: 12 }),
      shaped('potential', 'block', { ...ACROSS, width: 0.15, level: -0.3 }, { icon: 'well' }),
      shaped('potential', 'disc', { length: 0.3, width: 0.3, level: -0.3 }),
      shaped('potential', 'trap', { length: 1, width: 1, level: 0.4 }),
    ],
    measure: [item('section', { op: 'section', length: 2 }), ...INSTRUMENTS],
  },
  settingKeys: ['brightness', 'slow', 'steps', 'repeat'],
  packetKeys: ['kx', 'ky', 'sigma', 'x', 'y'],
  ranges: () => ({ cell: [ELECTRON_CELL / 10, ELECTRON_CELL * 10, ELECTRON_CELL / 100, 'sheetWidth', true] }),
  scales: { key: 'particle', settingsFor: (particle) => ({ particle, cell: ELECTRON_CELL }) },
  legend: quantumLegend,
  units: quantumUnits,
  timeDecimals: 0,
  fields: ['density', 'real', 'imaginary', 'potential'],
  screen: {
    faintest: { alone: 1e-6, besideTheory: 1e-10 },
    theory: (objects, { packet }, screen) => quantumFringes(objects, packet, screen),
    countsHits: true,
  },
  graphValues: quantumValues,
  probe: { faintest: 1e-6, shown: 720, signed: false },
};
