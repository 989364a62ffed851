// Draws an SVG sharply at any size, whatever it says of its own. It is only ever drawn as an image, and never becomes
// part of the page. Only its first tag is rewritten, to say which area to draw and how large.
import { fillIn, TEXT } from '../text/text.js';
import { fitInside, loadImage, whiteCanvas } from './canvas.js';

/** @typedef {import('./canvas.js').Size} Size */
/** @typedef {{ x: number, y: number, width: number, height: number }} Area in the drawing's own units */
/** @typedef {(area: Area, size: Size) => Promise<CanvasRenderingContext2D>} Draw */

/** One of the things that may come before the first element: a declaration, a comment or a document type. */
const PROLOGUE_PART = /\s*(<\?.*?\?>|<!--.*?-->|<!DOCTYPE[^[>]*(\[.*?\]\s*)?>)/sy;
const ROOT_TAG = /^\s*<((?:\w+:)?svg)((?:\s+[^\s=<>]+\s*=\s*(?:"[^"]*"|'[^']*'))*)\s*(\/?)>/;
const ATTRIBUTE = /([^\s=]+)\s*=\s*("[^"]*"|'[^']*')/g;
/** @type {Record<string, number>} */
const PIXELS_PER_UNIT = { '': 1, px: 1, pt: 96 / 72, pc: 16, in: 96, cm: 96 / 2.54, mm: 96 / 25.4 };

/** The size at which the drawing is searched for, in pixels. */
const PROBE = { width: 256, height: 256 };
/** The distances from the origin within which it is searched for. */
const SEARCH_REACHES = [2, 16, 128, 1024, 8192, 65_536, 524_288];
/** A drawing that spans less than this share of the area that its file names is enlarged to fill the picture. */
const LEAST_SPAN = 1 / 8;
const MARGIN = 0.03;

/** @param {string} text a file, or the start of one */
export function isSvg(text) {
  return /^\s*<(\w+:)?svg\b/.test(splitPrologue(text).rest);
}

/** @type {(text: string) => Promise<import('./picture-file.js').Picture>} */
export async function openSvg(text) {
  const { doctype, rest } = splitPrologue(text);
  const root = ROOT_TAG.exec(rest);
  if (!root) throw new Error(fillIn(TEXT.pictures.problems.damaged, { format: 'SVG' }));
  const [tag, name, attributeText, slash] = root;
  const quoted = Object.fromEntries([...attributeText.matchAll(ATTRIBUTE)].map(([, key, value]) => [key, value]));
  const value = (/** @type {string} */ key) => quoted[key]?.slice(1, -1).trim() ?? '';

  /** @type {Draw} */
  async function draw({ x, y, width, height }, size) {
    const attributes = Object.entries({
      xmlns: '"http://www.w3.org/2000/svg"',
      'xmlns:xlink': '"http://www.w3.org/1999/xlink"',
      ...quoted,
      width: `"${size.width}"`,
      height: `"${size.height}"`,
      viewBox: `"${x} ${y} ${width} ${height}"`,
      preserveAspectRatio: '"none"',
    }).map((pair) => pair.join('='));
    const parts = [doctype, `<${name} ${attributes.join(' ')}${slash}>`, rest.slice(tag.length)];
    const image = await loadImage(new Blob(parts, { type: 'image/svg+xml' }));
    if (!image) throw new Error(fillIn(TEXT.pictures.problems.damaged, { format: 'SVG' }));
    const context = whiteCanvas(size);
    context.drawImage(image, 0, 0, size.width, size.height);
    return context;
  }

  const area = await chooseArea(draw, readViewBox(value('viewBox')), readPage(value('width'), value('height')));
  return { width: area.width, height: area.height, scalable: true, draw: (size) => draw(area, size) };
}

/**
 * The document type is kept, since it may define entities.
 * @param {string} text
 */
function splitPrologue(text) {
  let [doctype, end] = ['', 0];
  PROLOGUE_PART.lastIndex = 0;
  for (let part; (part = PROLOGUE_PART.exec(text)); end = PROLOGUE_PART.lastIndex) {
    if (part[1].startsWith('<!DOCTYPE')) doctype = part[1];
  }
  return { doctype, rest: text.slice(end) };
}

/** @type {(area: Area) => Area | null} */
function ifValid(area) {
  return Object.values(area).every(Number.isFinite) && area.width > 0 && area.height > 0 ? area : null;
}

/** @param {string} text */
function readViewBox(text) {
  const [x, y, width, height] = text.split(/[\s,]+/).map(Number);
  return ifValid({ x, y, width, height });
}

/** @param {string[]} lengths the width and the height */
function readPage(...lengths) {
  const [width, height] = lengths.map((text) => parseFloat(text) * PIXELS_PER_UNIT[text.replace(/^.*[\d.]/s, '')]);
  return ifValid({ x: 0, y: 0, width, height });
}

/**
 * The area that the file names, if that shows the drawing. A `viewBox` may crop it, but a width and height may not.
 * @type {(draw: Draw, viewBox: Area | null, page: Area | null) => Promise<Area>}
 */
async function chooseArea(draw, viewBox, page) {
  const named = viewBox ?? page;
  const seen = named && (await findInk(draw, named));
  const shown =
    named && seen && !seen.solid && Math.max(seen.width / named.width, seen.height / named.height) > LEAST_SPAN;
  if (shown && (viewBox || !seen.cropped)) return named;
  const found = (await search(draw)) ?? seen;
  const closer = found && (await findInk(draw, widen(found, 0.1)));
  return closer ? widen(closer, MARGIN) : (named ?? { x: 0, y: 0, ...PROBE });
}

/**
 * Looks at ever larger areas, and keeps the closest look that has all of the drawing.
 * @type {(draw: Draw) => Promise<Area | null>}
 */
async function search(draw) {
  let [found, foundWithin] = [/** @type {Area | null} */ (null), 0];
  for (const reach of SEARCH_REACHES) {
    const ink = await findInk(draw, { x: -reach, y: -reach, width: 2 * reach, height: 2 * reach });
    const extent = ink ? Math.max(-ink.x, -ink.y, ink.x + ink.width, ink.y + ink.height) : 0;
    if (extent > foundWithin) [found, foundWithin] = [ink, reach];
  }
  return found;
}

/**
 * The bounds of all that is not white in an area, whether that reaches the area's right or bottom edge, and whether it
 * covers the whole area.
 * @type {(draw: Draw, area: Area) => Promise<Area & { cropped: boolean, solid: boolean } | null>}
 */
async function findInk(draw, area) {
  const { width, height } = fitInside(area, PROBE);
  const { data } = (await draw(area, { width, height })).getImageData(0, 0, width, height);
  const pixels = new Uint32Array(data.buffer);
  let [left, top, right, bottom] = [width, height, 0, 0];
  pixels.forEach((pixel, index) => {
    if (pixel === 0xffffffff) return;
    const [x, y] = [index % width, Math.floor(index / width)];
    [left, top, right, bottom] = [Math.min(left, x), Math.min(top, y), Math.max(right, x + 1), y + 1];
  });
  if (right === 0) return null;
  const [across, down] = [area.width / width, area.height / height];
  return {
    x: area.x + left * across,
    y: area.y + top * down,
    width: (right - left) * across,
    height: (bottom - top) * down,
    cropped: right === width || bottom === height,
    solid: pixels.every((pixel) => pixel === pixels[0]),
  };
}

/** @type {(area: Area, share: number) => Area} */
function widen({ x, y, width, height }, share) {
  const margin = share * Math.max(width, height);
  return { x: x - margin, y: y - margin, width: width + 2 * margin, height: height + 2 * margin };
}
