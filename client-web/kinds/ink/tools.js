// The ink tools. To add one, give it a row here, its words in text/languages and an icon of the same name in
// ui/icons.js. The radii are the server's: see protocol/ink.md.

import { mix } from '../../core/math.js';
import { PAPER } from '../../core/picture.js';
import { INK, MASKING_FLUID, PAINTS } from './palette.js';

/** @typedef {{ size: number, color?: string, load?: number, water?: number }} ToolSettings */
/**
 * `width` is the share of the tool's width that is drawn, and `sideFading` the share of `opacity` that it loses on its side.
 * @typedef {{ color: string, opacity: number, width?: number, sideFading?: number }} PreviewStyle
 */
/**
 * @typedef {object} InkTool
 * @property {ToolSettings} defaults the keys of its `down` event. The dock enables a control for each
 * @property {import('../../input/pressure.js').PressureCurve} pressureCurve for a device with no pressure sensor
 * @property {(pressure: number, speed: number) => number} radius at size 0.5, on a sheet 1080 high. The speed is in
 *   that sheet's pixels a second
 * @property {(down: import('../../core/messages.js').SheetEvent) => PreviewStyle} preview how its local ink looks
 * @property {boolean} [extra] it is under More tools, and not in the dock itself
 * @property {number} [smallest] its least `size`, if that is not 0
 * @property {number} [sizePower] the power of its usual effect that `size` has, if that is not 1
 * @property {boolean} [fine] it is no wider on a sheet that is more than 1080 high
 * @property {boolean} [leans] its strokes carry a stylus's lean
 * @property {number} [sideGrowth] the radii that it gains on its side
 * @property {boolean} [carries] it picks up wet paint, and can run dry
 * @property {boolean} [scatters] it reaches an area with no clear edge, so its cursor is dashed
 */

/** What clean water does to paper: a little darker, a little cooler. */
const DAMP = { color: '#46607a', opacity: 0.09 };

/** @type {InkTool['radius']} */
const penRadius = (pressure, speed) => (0.32 + 2.4 * pressure) * (0.65 + 0.5 / (1 + speed / 600));

/** @param {number} pressure */
const taper = (pressure) => Math.min(1, 0.06 + pressure / 0.3);

/** @type {InkTool['radius']} */
const brushRadius = (pressure) => (15 + 65 * pressure) * taper(pressure);

/** @type {(opacity: number) => InkTool['preview']} */
const inOwnColor = (opacity) => (down) => ({ color: String(down.color), opacity });

/** @type {InkTool['preview']} */
function washPreview({ color, load, water = 1 }) {
  if (load === 0) return DAMP;
  return { color: String(color), opacity: (1 - Math.exp(-1.8 * Number(load))) * mix(0.4, 1, Number(water)) };
}

/** Only the server knows where drops and grains fall and what dries, so these tools have no local ink. */
const SCATTERING = {
  pressureCurve: { landing: 0.6, slow: 0.6, fast: 0.6 },
  radius: () => 70,
  preview: () => ({ color: PAPER, opacity: 0, width: 0 }),
  extra: true,
  scatters: true,
};

/** @satisfies {Record<string, InkTool>} In the order of the dock and of the number keys. */
const ROWS = {
  pen: {
    defaults: { size: 0.5, color: INK },
    pressureCurve: { landing: 0.3, slow: 0.9, fast: 0.3 },
    radius: penRadius,
    preview: inOwnColor(0.92),
  },
  brush: {
    defaults: { size: 0.5, color: INK, load: 0, water: 1 },
    pressureCurve: { landing: 0.16, slow: 0.62, fast: 0.2 },
    radius: brushRadius,
    preview: washPreview,
    smallest: -1,
    leans: true,
    sideGrowth: 0.7,
    carries: true,
  },
  liner: {
    defaults: { size: 0.5, color: INK },
    pressureCurve: { landing: 0.5, slow: 0.8, fast: 0.5 },
    radius: penRadius,
    preview: inOwnColor(0.92),
  },
  pencil: {
    defaults: { size: 0.5, color: INK },
    pressureCurve: { landing: 0.4, slow: 0.8, fast: 0.4 },
    radius: (pressure) => 1.2 + 1.2 * pressure,
    preview: (down) => ({ ...inOwnColor(0.5)(down), sideFading: 0.6 }),
    leans: true,
    sideGrowth: 5,
  },
  sponge: {
    defaults: { size: 0.5 },
    pressureCurve: { landing: 0.6, slow: 0.6, fast: 0.6 },
    radius: brushRadius,
    preview: () => ({ color: PAPER, opacity: 0.3 }),
  },
  eraser: {
    defaults: { size: 0.5 },
    pressureCurve: { landing: 0.6, slow: 0.6, fast: 0.6 },
    radius: (pressure) => 8 + 16 * pressure,
    preview: () => ({ color: PAPER, opacity: 1 }),
  },
  flat: {
    defaults: { size: 0.5, color: PAINTS.cerulean, load: 0.5, water: 1 },
    pressureCurve: { landing: 0.5, slow: 0.6, fast: 0.5 },
    radius: (pressure) => 30 + 10 * pressure,
    // Local ink is round, so it shows only the middle, which the brush covers at any angle.
    preview: (down) => ({ ...washPreview(down), width: 0.15 }),
    extra: true,
    leans: true,
    carries: true,
  },
  rigger: {
    defaults: { size: 0.5, color: PAINTS.paynesGrey, load: 0.8, water: 1 },
    // At the smallest size these give 3 to 4 pixels at any speed.
    pressureCurve: { landing: 0.4, slow: 0.58, fast: 0.4 },
    radius: (pressure) => 1.2 + 2.6 * pressure,
    preview: washPreview,
    extra: true,
    sizePower: 0.3,
    fine: true,
    carries: true,
  },
  spatter: { ...SCATTERING, defaults: { size: 0.5, color: PAINTS.sienna, load: 0.7, water: 1 } },
  mask: {
    defaults: { size: 0.5 },
    pressureCurve: { landing: 0.4, slow: 0.6, fast: 0.4 },
    radius: (pressure) => (4 + 12 * pressure) * taper(pressure),
    preview: () => ({ color: MASKING_FLUID, opacity: 0.55 }),
    extra: true,
  },
  salt: { ...SCATTERING, defaults: { size: 0.5 } },
  dryer: { ...SCATTERING, defaults: { size: 0.5 } },
};

/** @typedef {keyof typeof ROWS} ToolName */

/** @type {Record<string, InkTool>} */
export const TOOLS = ROWS;
export const TOOL_NAMES = /** @type {ToolName[]} */ (Object.keys(ROWS));
