// The brush that draws a stroke's local ink. It smooths speed and pressure as the server does: see protocol/ink.md.
import { clamp, mix } from '../../core/math.js';
import { TOOLS } from './tools.js';

/** @typedef {import('../../core/messages.js').SheetEvent} SheetEvent */
/** @typedef {import('../../core/local-ink.js').PreviewBrush} PreviewBrush */

/** The formulas are in pixels of a sheet this high. */
const REFERENCE_HEIGHT = 1080;
const THINNEST_RADIUS = 0.45;
const SPEED_EASE_MS = 40;
const PRESSURE_EASE_MS = 8;
const PRESSURE_RISE_MS = 200;
/** A brush with a `run_out` of 1 is empty after this many of its widths at the usual pressure. */
const SHORTEST_RUN = 5;
const USUAL_PRESSURE = 0.5;
/** A tool begins to go on its side at the first of these leans, and is fully there at the second. */
const SIDE_FROM = 0.55;
const SIDE_FULLY = 0.87;

/**
 * In sheet pixels.
 * @param {Record<string, unknown>} keys of the stroke's `down`
 * @param {number} height of the sheet
 * @param {number} pressure
 * @param {number} speed in sheet pixels a second
 * @param {number} [side] how far a leaning stylus has put the tool on its side, from 0 to 1
 */
export function radiusOf({ tool, size }, height, pressure, speed, side = 0) {
  const { radius, sizePower = 1, sideGrowth = 0, fine } = TOOLS[String(tool)];
  const unit = height / REFERENCE_HEIGHT;
  const widthUnit = mix(unit, Math.min(unit, 1), fine ? 1 : Math.max(0, -Number(size)));
  const scale = 3 ** (sizePower * (2 * Number(size) - 1)) * widthUnit * (1 + sideGrowth * side);
  return Math.max(THINNEST_RADIUS, scale * radius(pressure, speed / unit));
}

/** @param {SheetEvent} sample that has a lean */
function sideOf(sample) {
  const lean = Math.hypot(Number(sample.lean_x), Number(sample.lean_y));
  return clamp((lean - SIDE_FROM) / (SIDE_FULLY - SIDE_FROM), 0, 1) ** 2;
}

/** @type {(down: SheetEvent, height: number) => PreviewBrush} */
export function previewBrushFor(down, height) {
  let speed = NaN;
  let reported = Number(down.pressure);
  let eased = reported;
  const spentPerPixel = Number(down.run_out ?? 0) / (SHORTEST_RUN * 2 * radiusOf(down, height, USUAL_PRESSURE, 0));
  let left = 1;
  let side = 0;
  const { color, opacity, width = 1, sideFading = 0 } = TOOLS[String(down.tool)].preview(down);
  return {
    color,
    opacity,
    radius(sample, pixels, ms) {
      const pressure = Number(sample.pressure);
      if ('lean_x' in sample) side = sideOf(sample);
      if (ms > 0) {
        const latest = (1000 * pixels) / ms;
        speed = Number.isNaN(speed) ? latest : mix(speed, latest, ms / (ms + SPEED_EASE_MS));
        eased = mix(eased, Math.min(pressure, reported + ms / PRESSURE_RISE_MS), ms / (ms + PRESSURE_EASE_MS));
      }
      reported = pressure;
      left -= pixels * spentPerPixel;
      // The last of the paint catches only the paper's peaks, which a solid shape cannot show.
      return width * radiusOf(down, height, eased, speed || 0, side) * clamp(4 * left, 0, 1);
    },
    strength: () => clamp(1.25 * left, 0, 1) * (1 - sideFading * side),
  };
}
