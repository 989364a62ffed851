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

/**
 * In sheet pixels.
 * @param {Record<string, unknown>} keys of the stroke's `down`
 * @param {number} height of the sheet
 * @param {number} pressure
 * @param {number} speed in sheet pixels a second
 */
export function radiusOf({ tool, size }, height, pressure, speed) {
  const unit = height / REFERENCE_HEIGHT;
  return Math.max(
    THINNEST_RADIUS,
    3 ** (2 * Number(size) - 1) * unit * TOOLS[String(tool)].radius(pressure, speed / unit),
  );
}

/** @type {(down: SheetEvent, height: number) => PreviewBrush} */
export function previewBrushFor(down, height) {
  let speed = NaN;
  let reported = Number(down.pressure);
  let eased = reported;
  const spentPerPixel = Number(down.run_out ?? 0) / (SHORTEST_RUN * 2 * radiusOf(down, height, USUAL_PRESSURE, 0));
  let left = 1;
  return {
    ...TOOLS[String(down.tool)].preview(down),
    radius(pressure, pixels, ms) {
      if (ms > 0) {
        const latest = (1000 * pixels) / ms;
        speed = Number.isNaN(speed) ? latest : mix(speed, latest, ms / (ms + SPEED_EASE_MS));
        eased = mix(eased, Math.min(pressure, reported + ms / PRESSURE_RISE_MS), ms / (ms + PRESSURE_EASE_MS));
      }
      reported = pressure;
      left -= pixels * spentPerPixel;
      // The last of the paint catches only the paper's peaks, which a solid shape cannot show.
      return radiusOf(down, height, eased, speed || 0) * clamp(4 * left, 0, 1);
    },
    strength: () => clamp(1.25 * left, 0, 1),
  };
}
