// The server's picture of the sheet, put together from updates.

/** @typedef {import('./wire.js').Patch} Patch */

/** Shown until the first patches arrive. */
const BLANK = '#f8f5ec';

export class Picture {
  canvas = document.createElement('canvas');
  #context = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext('2d', { alpha: false }));
  #sheet = -1;
  /** @type {Promise<unknown>} Images decode side by side and finish in any order; drawing waits its turn here. */
  #queue = Promise.resolve();

  /** @param {import('./wire.js').Sheet} sheet */
  reset(sheet) {
    this.#sheet = sheet.id;
    this.canvas.width = sheet.picture_width;
    this.canvas.height = sheet.picture_height;
    this.#context.fillStyle = BLANK;
    this.#context.fillRect(0, 0, this.canvas.width, this.canvas.height);
  }

  /**
   * Resolves, in the order of the calls, once the update is drawn or found to be of another sheet.
   * @param {import('./wire.js').Update} update
   */
  draw({ sheet, patches }) {
    const decoded = patches.map(({ codec, image }) => createImageBitmap(new Blob([image], { type: `image/${codec}` })));
    const drawn = Promise.all([this.#queue, ...decoded]).then(([, ...bitmaps]) => {
      bitmaps.forEach((bitmap, index) => {
        if (sheet === this.#sheet) this.#drawPatch(patches[index], bitmap);
        bitmap.close();
      });
    });
    this.#queue = Promise.allSettled([this.#queue, drawn]).then(() => {});
    return drawn;
  }

  /** @type {(patch: Patch, bitmap: ImageBitmap) => void} */
  #drawPatch({ cells, cellWidth, cellHeight }, bitmap) {
    const slice = bitmap.height / cells.length;
    // Stretching a slice would blend in the edge of its neighbour in the image, which is from elsewhere on the sheet.
    const inset = cells.length > 1 ? (1 - slice / cellHeight) / 2 : 0;
    cells.forEach(([column, row], index) => {
      const source = /** @type {const} */ ([0, index * slice + inset, bitmap.width, slice - 2 * inset]);
      this.#context.drawImage(bitmap, ...source, column * cellWidth, row * cellHeight, cellWidth, cellHeight);
    });
  }
}
