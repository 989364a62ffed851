// Draws pictures on white, at any size.
import { element } from '../ui/dom.js';

/** @typedef {{ width: number, height: number }} Size */

/**
 * The largest whole size that has the shape of `size` and fits in `space`.
 * @type {(size: Size, space: Size) => Size}
 */
export function fitInside(size, space) {
  const scale = Math.min(space.width / size.width, space.height / size.height);
  const [width, height] = [size.width, size.height].map((side) => Math.max(1, Math.round(side * scale)));
  return { width, height };
}

/** @type {(size: Size) => CanvasRenderingContext2D} */
export function whiteCanvas({ width, height }) {
  const canvas = element('canvas', { width, height });
  // safari-lacks willReadFrequently: it is a hint, for speed.
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d', { willReadFrequently: true }));
  context.fillStyle = '#fff';
  context.fillRect(0, 0, width, height);
  context.imageSmoothingQuality = 'high';
  return context;
}

/** Pixels. Old Safari makes no larger canvas. */
const LARGEST_CANVAS = { width: 4096, height: 4096 };

/**
 * Some browsers skip pixels when they shrink a picture to less than half, so it is shrunk in halves.
 * @type {(image: HTMLImageElement, size: Size) => CanvasRenderingContext2D}
 */
export function drawBitmap(image, size) {
  const double = { width: 2 * size.width, height: 2 * size.height };
  const halves = image.naturalWidth > double.width && fitInside(double, LARGEST_CANVAS).width >= double.width;
  const context = whiteCanvas(size);
  context.drawImage(halves ? drawBitmap(image, double).canvas : image, 0, 0, size.width, size.height);
  return context;
}

/**
 * A picture in an `img` runs no script and fetches nothing. Its pixels are not decoded until it is drawn.
 * @type {(blob: Blob) => Promise<HTMLImageElement | null>} null if the browser cannot read it
 */
export function loadImage(blob) {
  const src = URL.createObjectURL(blob);
  return new Promise((resolve) => {
    const image = element('img', { src, load: () => resolve(image), error: () => resolve(null) });
  }).finally(() => URL.revokeObjectURL(src));
}
