// The ripple tank: waves of one speed, with sources, walls and glass.

import { TEXT } from '../../../text/text.js';
import { rippleValues } from '../graphs/values.js';
import { SOURCE_LINKS, wavelengthLimits } from '../sources.js';
import { rippleFringes } from '../theory/fringes.js';
import { rippleUnits } from '../units.js';
import { ACROSS, INSTRUMENTS, shaped, SIDE_VIEW } from './common.js';
import { rippleLegend } from './legends.js';
import { CELL_LINK, newSourceKeys, rippleRanges, scaleFor } from './ripple-scales.js';

/** @type {import('../kind.js').WavePhysics} */
export const RIPPLE = {
  words: TEXT.waves.physics.ripple,
  icon: 'waves',
  sizes: { wide: [960, 540], small: [640, 360], square: [640, 640], large: [1280, 720] },
  touchTool: 'drop',
  palettes: {
    source: [
      shaped('source', 'point', {}, { at: 0.25 }),
      shaped('source', 'line', ACROSS, { name: 'plane', at: 0.04 }),
      shaped('source', 'point', { cycles: 2, rest: 10 }, { name: 'pulse', at: 0.25 }),
      shaped('source', 'point', { speed: 0.5 }, { name: 'moving', at: 0.1 }),
    ].map((source) => ({ ...source, keysFor: newSourceKeys })),
    wall: [
      shaped('wall', 'path'),
      shaped('wall', 'line', { angle: 90, length: 0.5 }),
      shaped('wall', 'slits', { ...ACROSS, gap: 16, spacing: 96 }, { at: 0.3 }),
      shaped('wall', 'circle', { length: 0.7 }),
      shaped('wall', 'ellipse', { length: 1.2, width: 0.75 }),
      shaped('wall', 'parabola', { angle: -90, length: 0.8, width: 0.25 }, { at: 0.65 }),
      shaped('wall', 'block', { length: 0.2, width: 0.2 }),
    ],
    region: [
      shaped('region', 'block', { angle: 90, length: 0.7, width: 0.35 }),
      shaped('region', 'lens', { angle: 90, length: 0.75, width: 0.2 }, { at: 0.35 }),
      shaped('region', 'prism', { length: 0.55, width: 0.55 }),
      shaped('region', 'disc', { length: 0.45, width: 0.45 }),
    ],
    measure: [SIDE_VIEW, ...INSTRUMENTS],
  },
  settingKeys: ['brightness', 'slow', 'speed', 'damping', 'steps'],
  packetKeys: [],
  ranges: rippleRanges,
  limits: wavelengthLimits,
  links: { ...SOURCE_LINKS, 'set.cell': CELL_LINK },
  scales: { key: 'waves', settingsFor: scaleFor },
  legend: rippleLegend,
  units: rippleUnits,
  timeDecimals: 0,
  fields: ['height', 'velocity', 'intensity', 'medium'],
  screen: {
    faintest: { alone: 1e-3, besideTheory: 1e-10 },
    theory: rippleFringes,
  },
  graphValues: rippleValues,
  probe: { faintest: 0.02, shown: 1024, signed: true },
};
