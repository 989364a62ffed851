// Opens a file as a picture, or says why it cannot be used. Its type comes from its bytes, never from its name.
import { fillIn, TEXT } from '../text/text.js';
import { drawBitmap, loadImage } from './canvas.js';
import { isSvg, openSvg } from './svg.js';

/** @typedef {import('./canvas.js').Size} Size */
/**
 * @typedef {object} Picture
 * @property {number} width upright. That of an SVG gives only its shape
 * @property {number} height
 * @property {boolean} scalable whether it is sharp at any size
 * @property {(size: Size) => Promise<CanvasRenderingContext2D>} draw on white, so that what is clear counts as paper
 */

const PROBLEMS = TEXT.pictures.problems;
const MEGA = 1_000_000;
export const LIMITS = { megabytes: 40, svgMegabytes: 5, megapixels: 110 };
/** Enough for the comments and declarations that may come before an SVG's first element. */
const HEAD_BYTES = 65_536;

/** How each format begins. The browser decides which of them it can read. */
const SIGNATURES = Object.entries({
  PNG: /^.PNG/,
  JPEG: /^\xff\xd8\xff/,
  WebP: /^RIFF.{4}WEBP/s,
  GIF: /^GIF8/,
  HEIC: /^.{4}ftyp(hei[cxms]|hev[cx]|m[is]f1)/s,
  TIFF: /^(II\*|MM.\*)/,
  PDF: /^%PDF-/,
});

/**
 * @param {Blob} file
 * @returns {Promise<Picture>}
 * @throws {Error} whose message is for the user
 */
export async function openPicture(file) {
  const head = await readBytes(file.slice(0, HEAD_BYTES));
  if (head.length === 0) throw new Error(PROBLEMS.empty);
  const start = String.fromCharCode(...head.subarray(0, 16));
  const format = SIGNATURES.find(([, pattern]) => pattern.test(start))?.[0] ?? (isSvg(decodeText(head)) ? 'SVG' : '');
  if (format === 'PDF') throw new Error(PROBLEMS.pdf);
  const megabytes = format === 'SVG' ? LIMITS.svgMegabytes : LIMITS.megabytes;
  if (file.size > megabytes * MEGA)
    throw new Error(fillIn(PROBLEMS.largeFile, { megabytes: Math.ceil(file.size / MEGA), most: megabytes }));
  return format === 'SVG' ? openSvg(decodeText(await readBytes(file))) : openBitmap(file, format);
}

/** @param {Blob} blob */
async function readBytes(blob) {
  const buffer = await blob.arrayBuffer().catch(() => null);
  if (!buffer) throw new Error(PROBLEMS.unopened);
  return new Uint8Array(buffer);
}

/** @param {Uint8Array} bytes of XML, which is in UTF-16 only if it begins with that encoding's mark */
function decodeText(bytes) {
  return new TextDecoder(bytes[0] === 0xff ? 'utf-16le' : bytes[0] === 0xfe ? 'utf-16be' : 'utf-8').decode(bytes);
}

/** @type {(file: Blob, format: string) => Promise<Picture>} */
async function openBitmap(file, format) {
  const image = await loadImage(file.slice()); // a slice has no media type, which a wrong name would falsify
  if (!image) throw new Error(whyUnreadable(format));
  const { naturalWidth: width, naturalHeight: height } = image;
  if (width * height > LIMITS.megapixels * MEGA)
    throw new Error(fillIn(PROBLEMS.manyPixels, { width, height, most: LIMITS.megapixels }));
  // An `img` shows as much of a damaged file as it can, whereas this fails.
  const whole = await createImageBitmap(file.slice()).catch(() => null);
  if (!whole) throw new Error(whyUnreadable(format));
  whole.close();
  return { width, height, scalable: false, draw: async (size) => drawBitmap(image, size) };
}

/** @param {string} format */
function whyUnreadable(format) {
  if (format === 'HEIC' || format === 'TIFF') return fillIn(PROBLEMS.unsupported, { format });
  return format ? fillIn(PROBLEMS.damaged, { format }) : PROBLEMS.unknown;
}
