// The size and look of each tool's mark. The radii are the server's: see protocol/ink.md.
import { mix } from '../../core/math.js';
import { PAPER } from '../../core/picture.js';

/** @typedef {import('../../core/messages.js').SheetEvent} SheetEvent */
/** @typedef {import('../../core/local-ink.js').PreviewBrush} PreviewBrush */

/** The formulas are in pixels of a sheet this high. */
const REFERENCE_HEIGHT = 1080;
const THINNEST_RADIUS = 0.45;
const SPEED_EASE_MS = 40;
const PRESSURE_EASE_MS = 8;
const PRESSURE_RISE_MS = 200;
/** What clean water does to paper: a little darker, a little cooler. */
const DAMP = { color: '#46607a', opacity: 0.09 };

/** @type {(pressure: number, speed: number) => number} */
const line = (pressure, speed) => (0.32 + 2.4 * pressure) * (0.65 + 0.5 / (1 + speed / 600));
/** @type {(pressure: number) => number} */
const tuft = (pressure) => (15 + 65 * pressure) * Math.min(1, 0.06 + pressure / 0.3);

/** @type {Record<string, (pressure: number, speed: number) => number>} By speed in reference pixels a second. */
const RADIUS = {
  pen: line,
  liner: line,
  pencil: (pressure) => 1.2 + 1.2 * pressure,
  eraser: (pressure) => 8 + 16 * pressure,
  brush: tuft,
  sponge: tuft,
};

/**
 * In sheet pixels.
 * @param {Record<string, unknown>} keys of the stroke's `down`
 * @param {number} height of the sheet
 * @param {number} pressure
 * @param {number} speed in sheet pixels a second
 */
export function radiusOf({ tool, size }, height, pressure, speed) {
  const unit = height / REFERENCE_HEIGHT;
  return Math.max(THINNEST_RADIUS, 3 ** (2 * Number(size) - 1) * unit * RADIUS[String(tool)](pressure, speed / unit));
}

/** @param {SheetEvent} down */
function lookOf({ tool, color, load, water = 1 }) {
  if (tool === 'eraser') return { color: PAPER, opacity: 1 };
  if (tool === 'sponge') return { color: PAPER, opacity: 0.3 };
  if (tool === 'brush' && load === 0) return DAMP;
  const wash = (1 - Math.exp(-1.8 * Number(load))) * mix(0.4, 1, Number(water));
  return { color: String(color), opacity: tool === 'brush' ? wash : tool === 'pencil' ? 0.5 : 0.92 };
}

/** @type {(down: SheetEvent, height: number) => PreviewBrush} */
export function previewBrushFor(down, height) {
  let speed = NaN;
  let reported = Number(down.pressure);
  let eased = reported;
  return {
    ...lookOf(down),
    radius(pressure, pixels, ms) {
      if (ms > 0) {
        const latest = (1000 * pixels) / ms;
        speed = Number.isNaN(speed) ? latest : mix(speed, latest, ms / (ms + SPEED_EASE_MS));
        eased = mix(eased, Math.min(pressure, reported + ms / PRESSURE_RISE_MS), ms / (ms + PRESSURE_EASE_MS));
      }
      reported = pressure;
      return radiusOf(down, height, eased, speed || 0);
    },
  };
}
