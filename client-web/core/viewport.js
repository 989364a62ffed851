// Where the sheet lies in the window. "Screen" lengths are CSS pixels from the window's top left.
import { clamp } from './math.js';
import { Signal } from './signal.js';

/** @typedef {import('./math.js').Point} Point */
/** @typedef {{ x: number, y: number, width: number, height: number }} Rect */
/**
 * For a picture that does not show its sheet from straight above. Points of the picture are in sheet pixels too.
 * @typedef {object} Projection
 * @property {(point: Point, size: Viewport['sheet']) => Point} toPicture
 * @property {(point: Point, size: Viewport['sheet']) => Point} toSheet
 */

/** Screen pixels per sheet pixel at the closest zoom: the paper's grain has no more to show. */
const MAX_SCALE = 8;
/** Share of the frame that a zoomed sheet may leave bare, so that its edge can be painted in comfort. */
const OVERSCROLL = 0.4;

export class Viewport {
  changed = new Signal();
  /** Screen position of the sheet's top left corner. */
  x = 0;
  y = 0;
  /** Screen pixels per sheet pixel. */
  scale = 1;
  sheet = { width: 1, height: 1 };
  /** @type {Projection | null} */
  projection = null;
  /** @type {Rect} */
  #frame = { x: 0, y: 0, width: 1, height: 1 };

  /** Magnification relative to the fitted sheet: 1 or more. */
  get zoom() {
    return this.scale / this.#fitScale;
  }

  /** Whether it is closer than the fitted sheet, by more than rounding. */
  get zoomed() {
    return this.zoom > 1.001;
  }

  /** @returns {Readonly<Rect>} the part of the window that the toolbars leave free */
  get frame() {
    return this.#frame;
  }

  get #fitScale() {
    return Math.min(this.#frame.width / this.sheet.width, this.#frame.height / this.sheet.height);
  }

  get #centre() {
    return { x: this.#frame.x + this.#frame.width / 2, y: this.#frame.y + this.#frame.height / 2 };
  }

  /** @param {{ width: number, height: number }} size */
  setSheet({ width, height }) {
    this.sheet = { width, height };
    this.fit();
  }

  /** @param {Projection | null} projection */
  setProjection(projection) {
    if (projection === this.projection) return;
    this.projection = projection;
    this.changed.emit();
  }

  /**
   * Sets the part of the window that the toolbars leave free. The zoom and the spot at its centre stay.
   * @param {Rect} frame
   */
  setFrame({ x, y, width, height }) {
    const { zoom } = this;
    const spot = this.#toPicture(this.#centre);
    this.#frame = { x, y, width: Math.max(width, 1), height: Math.max(height, 1) };
    this.#place(spot, this.#centre, zoom * this.#fitScale);
  }

  fit() {
    this.zoomBy(0);
  }

  /**
   * Zooms about `from`, and carries the spot under it to `to`, as a pinch does.
   * @param {number} factor
   * @param {Point} [from]
   * @param {Point} [to]
   */
  zoomBy(factor, from = this.#centre, to = from) {
    this.#place(this.#toPicture(from), to, this.scale * factor);
  }

  /** @type {(dx: number, dy: number) => void} */
  panBy(dx, dy) {
    this.zoomBy(1, { x: 0, y: 0 }, { x: dx, y: dy });
  }

  /** @param {Point} point on the screen */
  toSheet(point) {
    return this.fixedToSheet()(point);
  }

  /** @returns {(point: Point) => Point} `toSheet` for the view as it is now, which later changes do not affect */
  fixedToSheet() {
    const { x, y, scale, projection, sheet } = this;
    return (point) => {
      const inPicture = { x: (point.x - x) / scale, y: (point.y - y) / scale };
      return projection?.toSheet(inPicture, sheet) ?? inPicture;
    };
  }

  /** @param {Point} point on the sheet */
  toScreen(point) {
    const { x, y } = this.projection?.toPicture(point, this.sheet) ?? point;
    return { x: this.x + x * this.scale, y: this.y + y * this.scale };
  }

  /**
   * The whole sheet pixels that show in a window of this size.
   * @type {(width: number, height: number) => Rect}
   */
  visible(width, height) {
    const first = this.#toPicture({ x: 0, y: 0 });
    const last = this.#toPicture({ x: width, y: height });
    const x = clamp(Math.floor(first.x), 0, this.sheet.width - 1);
    const y = clamp(Math.floor(first.y), 0, this.sheet.height - 1);
    return {
      x,
      y,
      width: clamp(Math.ceil(last.x), x + 1, this.sheet.width) - x,
      height: clamp(Math.ceil(last.y), y + 1, this.sheet.height) - y,
    };
  }

  /** @param {Point} point on the screen */
  #toPicture({ x, y }) {
    return { x: (x - this.x) / this.scale, y: (y - this.y) / this.scale };
  }

  /** @type {(spot: Point, onScreen: Point, scale: number) => void} */
  #place(spot, onScreen, scale) {
    const frame = this.#frame;
    this.scale = clamp(scale, this.#fitScale, Math.max(MAX_SCALE, this.#fitScale));
    this.x = this.#confine(onScreen.x - spot.x * this.scale, frame.x, frame.width, this.sheet.width);
    this.y = this.#confine(onScreen.y - spot.y * this.scale, frame.y, frame.height, this.sheet.height);
    this.changed.emit();
  }

  /**
   * Keeps one axis of the sheet in reach. The play shrinks to nothing as the zoom returns to 1.
   * @type {(start: number, frameStart: number, frameLength: number, sheetLength: number) => number}
   */
  #confine(start, frameStart, frameLength, sheetLength) {
    const length = sheetLength * this.scale;
    const centred = frameStart + (frameLength - length) / 2;
    const growth = length - sheetLength * this.#fitScale;
    const play =
      Math.min(growth / 2, Math.max(length - frameLength, 0) / 2) + Math.min(growth, OVERSCROLL * frameLength);
    return clamp(start, centred - play, centred + play);
  }
}
