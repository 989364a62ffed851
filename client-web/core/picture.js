// The server's picture of the sheet, put together from updates, and the overview's small pictures of all of them.

import { Video } from './video.js';

/** @typedef {import('./wire.js').Patch} Patch */

/** Clean paper, which is shown until the first patches arrive. */
export const PAPER = '#f8f5ec';

export class Picture {
  canvas = document.createElement('canvas');
  // safari-lacks alpha: it only saves blending, since every patch is opaque.
  #context = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext('2d', { alpha: false }));
  #sheet = -1;
  video = new Video((frame) => this.#context.drawImage(frame, 0, 0, this.canvas.width, this.canvas.height));
  /** @type {Map<number, Uint8Array<ArrayBuffer>>} The starts of files, which many patches share. */
  #prefixes = new Map();
  /** @type {Map<number, HTMLCanvasElement>} By sheet. */
  thumbnails = new Map();
  /** @type {Promise<unknown>} Images decode side by side and finish in any order; drawing waits its turn here. */
  #queue = Promise.resolve();

  /** @param {import('./messages.js').Sheet} sheet */
  reset(sheet) {
    this.#sheet = sheet.id;
    this.video.stop();
    this.canvas.width = sheet.picture_width;
    this.canvas.height = sheet.picture_height;
    this.#context.fillStyle = PAPER;
    this.#context.fillRect(0, 0, this.canvas.width, this.canvas.height);
  }

  /** @param {{ id: number }[]} sheets each has a thumbnail from now on, and no other has */
  keepThumbnails(sheets) {
    const blank = () => Object.assign(document.createElement('canvas'), { width: 1, height: 1 });
    this.thumbnails = new Map(sheets.map(({ id }) => [id, this.thumbnails.get(id) ?? blank()]));
  }

  /** @param {number} sheet whose thumbnail is blank, and takes no memory, until the next arrives */
  clearThumbnail(sheet) {
    const canvas = this.thumbnails.get(sheet);
    if (canvas && canvas.width > 1) Object.assign(canvas, { width: 1, height: 1 });
  }

  /**
   * Resolves, in the order of the calls, once the update is drawn or found to be of another sheet. Video is then
   * only on its way, and `shown` says later whether it got to the screen.
   * @param {import('./wire.js').Update} update
   * @returns {Promise<{ shown: Promise<boolean> | boolean }>}
   */
  draw({ sheet, thumbnail, patches }) {
    for (const { prefix, cells, image } of patches) if (cells.length === 0) this.#prefixes.set(prefix, image.slice());
    const images = patches.filter(({ codec, cells }) => codec !== 'h264' && cells.length > 0);
    const frames = patches.filter(({ codec }) => codec === 'h264');
    const decoded = images.map(({ codec, prefix, image }) =>
      createImageBitmap(new Blob([this.#prefixes.get(prefix) ?? '', image], { type: `image/${codec}` })),
    );
    const drawn = Promise.all([this.#queue, ...decoded]).then(([, ...bitmaps]) => {
      bitmaps.forEach((bitmap, index) => {
        if (thumbnail) this.#drawThumbnail(sheet, bitmap);
        else if (sheet === this.#sheet) this.#drawPatch(images[index], bitmap);
        bitmap.close();
      });
      return { shown: thumbnail || sheet !== this.#sheet || this.#play(frames, images.length > 0) };
    });
    this.#queue = Promise.allSettled([this.#queue, drawn]).then(() => {});
    return drawn;
  }

  /** @type {(frames: Patch[], drewImage: boolean) => Promise<boolean> | boolean} */
  #play(frames, drewImage) {
    if (drewImage) this.video.skip();
    return frames.map(({ image }) => this.video.play(image)).at(-1) ?? true;
  }

  /** @type {(sheet: number, bitmap: ImageBitmap) => void} */
  #drawThumbnail(sheet, bitmap) {
    const canvas = this.thumbnails.get(sheet);
    if (!canvas) return;
    Object.assign(canvas, { width: bitmap.width, height: bitmap.height });
    canvas.getContext('2d')?.drawImage(bitmap, 0, 0);
  }

  /** @type {(patch: Patch, bitmap: ImageBitmap) => void} */
  #drawPatch({ cells, cellWidth, cellHeight }, bitmap) {
    const slice = bitmap.height / cells.length;
    this.#context.imageSmoothingQuality = 'high';
    for (let first = 0, count = 1; first < cells.length; first += count) {
      const [column, row] = cells[first];
      count = 1; // neighbours in a column are drawn together
      while (cells[first + count]?.[0] === column && cells[first + count][1] === row + count) count++;
      const source = /** @type {const} */ ([0, first * slice, bitmap.width, count * slice]);
      this.#context.drawImage(bitmap, ...source, column * cellWidth, row * cellHeight, cellWidth, count * cellHeight);
    }
  }
}
