// Measures marks in a picture of the sheet.
import { PNG } from 'pngjs';

/** Of 255, in the darkest channel. Bare paper is above it, with any grain; a pen's line is well below. */
const INKED_BELOW = 170;

export class Image {
  static fromPng(bytes) {
    return Object.assign(new Image(), PNG.sync.read(bytes));
  }

  pixel({ x, y }) {
    const start = 4 * (Math.floor(y) * this.width + Math.floor(x));
    return [...this.data.subarray(start, start + 3)];
  }

  /** The centres of the inked pixels within `reach` of a point, along each axis. */
  inkNear({ x, y }, reach) {
    const inked = [];
    for (let row = Math.floor(y) - reach; row <= y + reach; row++) {
      for (let column = Math.floor(x) - reach; column <= x + reach; column++) {
        const centre = { x: column + 0.5, y: row + 0.5 };
        if (Math.min(...this.pixel(centre)) < INKED_BELOW) inked.push(centre);
      }
    }
    return inked;
  }

  isInked(point) {
    return this.inkNear(point, 1).length > 0;
  }

  /** The mean thickness of a level line, over 21 pixels of its length. */
  thickness(point) {
    return this.inkNear({ x: Math.round(point.x), y: point.y }, 10).length / 21;
  }

  equals(other) {
    return this.data.equals(other.data);
  }
}
