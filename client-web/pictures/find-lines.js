// Finds the lines in a picture of a drawing. A line is what is darker than the paper beside it, so the paper's own
// colour, uneven light and shadows are left out.
import { clamp } from '../core/math.js';
import { blur, close, dilate, forEachPatch, percentile } from './filters.js';

/** @typedef {import('./filters.js').Grey} Grey */

/** The broadest line, as a share of the picture's longer side. A broader area is ink only if it is nearly black. */
const BROADEST_LINE = 1 / 40;
/** A broad area is black if it has less than these shares of the light of the brightest paper, and of the paper beside it. */
const [BLACK_OF_BRIGHTEST, BLACK_OF_BESIDE] = [0.42, 0.5];
/** Pixels: the soft edge of a black area. */
const FRINGE = 3;
/** Levels, from 0 to 255. Paper that is this bright was never photographed, and has no noise to remove. */
const PURE_WHITE = 253;
/** Darkness is the share of the paper's light that is missing, from 0 to 255. */
const [LEAST_DARKNESS, LEAST_CONTRAST] = [10, 24];
/** How much steeper the soft edge of a photographed line is made, and the most for an enlarged one. */
const [PHOTO_SHARPENING, MOST_SHARPENING] = [1.6, 5];
/** The least ink, in the file's pixels, of a mark that is not noise. A faint mark is one that nowhere is half dark. */
const SMALLEST_MARK = { clean: { faint: 4, strong: 0 }, photo: { faint: 30, strong: 5 } };

/**
 * @param {{ width: number, height: number, data: Uint8ClampedArray }} image opaque RGBA
 * @param {number} enlargement how many times larger the image is than its file
 * @returns {Grey} how much of each pixel is covered with ink
 */
export function findLines(image, enlargement) {
  const grey = greyOf(image);
  const clean = percentile(grey.values, 0.7) >= PURE_WHITE;
  const darkness = darknessOf(grey, clean);
  const sharpening = clamp(enlargement * (clean ? 1 : PHOTO_SHARPENING), clean ? 1 : PHOTO_SHARPENING, MOST_SHARPENING);
  const pixel = Math.max(enlargement, 1);
  const cover = coverOf(darkness, sharpening, Math.ceil(1.5 * pixel));
  removeSpecks(cover, SMALLEST_MARK[clean ? 'clean' : 'photo'], pixel ** 2);
  return cover;
}

/**
 * The darkest channel counts for half, so that a yellow line is found too.
 * @type {(image: Parameters<typeof findLines>[0]) => Grey}
 */
function greyOf({ width, height, data }) {
  const values = new Uint8Array(width * height);
  for (let i = 0, at = 0; i < values.length; i++, at += 4) {
    const luma = (77 * data[at] + 150 * data[at + 1] + 29 * data[at + 2]) >> 8;
    values[i] = (luma + Math.min(data[at], data[at + 1], data[at + 2])) >> 1;
  }
  return { width, height, values };
}

/** @type {(grey: Grey, clean: boolean) => Grey} */
function darknessOf(grey, clean) {
  const radius = Math.ceil((BROADEST_LINE / 2) * Math.max(grey.width, grey.height));
  const ground = close(clean ? grey : blur(grey), radius);
  const { paperBeside, table } = findBlackAreas(ground, radius, clean);
  const values = grey.values.map((level, i) => {
    const paper = Math.max(ground.values[i], paperBeside[i], 1);
    return table[i] ? 0 : Math.max(0, 255 - (255 * level) / paper);
  });
  return { ...grey, values };
}

/**
 * Finds the areas that are too broad for lines, and end too abruptly for shadows. Those that reach the edge of a photo
 * are the table on which the paper lay. The others are ink, and are given the level of the paper beside them.
 * @type {(ground: Grey, radius: number, clean: boolean) => { paperBeside: Uint8Array, table: Uint8Array }}
 */
function findBlackAreas(ground, radius, clean) {
  const { width, values } = ground;
  const limit = BLACK_OF_BRIGHTEST * percentile(values, 0.95);
  const lightest = dilate(ground, Math.max(radius >> 1, FRINGE)).values;
  const [paperBeside, table] = [new Uint8Array(values.length), new Uint8Array(values.length)];
  const isOnEdge = (/** @type {number} */ i) => i < width || i >= values.length - width || (i + 1) % width <= 1;
  /** @type {(levels: Uint8Array, pixels: Int32Array) => number} */
  const mean = (levels, pixels) => pixels.reduce((sum, i) => sum + levels[i], 0) / pixels.length;

  forEachPatch({ ...ground, values: values.map((level) => Number(level < limit)) }, (patch) => {
    const rim = patch.filter((i) => lightest[i] >= limit);
    const paper = mean(lightest, rim);
    if (mean(values, rim) > BLACK_OF_BESIDE * paper) return;
    const result = !clean && patch.some(isOnEdge) ? table : paperBeside;
    for (const i of patch) result[i] = paper;
  });
  const widen = (/** @type {Uint8Array} */ area) => dilate({ ...ground, values: area }, FRINGE).values;
  return { paperBeside: widen(paperBeside), table: widen(table) };
}

/**
 * A line's edge is put where it has half of the darkness of its middle, so that sharpening keeps its width, and a faint
 * line is not lost beside strong ones.
 * @param {Grey} darkness
 * @param {number} sharpening
 * @param {number} radius the pixels from a line's edge within which it reaches its full darkness
 * @returns {Grey}
 */
function coverOf(darkness, sharpening, radius) {
  // Most pixels are paper, so the lower ones measure its noise.
  const [low, middle] = [0.16, 0.5].map((share) => percentile(darkness.values, share));
  const noise = Math.min(middle + 3 * (middle - low), 100) + LEAST_DARKNESS;
  const black = percentile(darkness.values, 0.75, noise + LEAST_CONTRAST);
  const peaks = sharpening > 1 ? dilate(darkness, radius).values : darkness.values;
  const values = darkness.values.map((dark, i) => {
    if (dark <= noise) return 0;
    const edge = 0.5 + sharpening * ((dark - noise) / (peaks[i] - noise) - 0.5);
    const strength = (Math.min(sharpening, PHOTO_SHARPENING) * (peaks[i] - noise)) / (black - noise);
    return 255 * clamp(edge, 0, 1) * Math.min(strength, 1);
  });
  return { ...darkness, values };
}

/** @type {(cover: Grey, smallest: { faint: number, strong: number }, pixelArea: number) => void} */
function removeSpecks(cover, smallest, pixelArea) {
  const { values } = cover;
  forEachPatch(cover, (patch) => {
    const ink = patch.reduce((sum, i) => sum + values[i], 0) / 255 / pixelArea;
    if (ink < smallest[patch.every((i) => values[i] < 128) ? 'faint' : 'strong']) patch.forEach((i) => (values[i] = 0));
  });
}
