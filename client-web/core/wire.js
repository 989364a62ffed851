// The constants of protocol/wire.md, and its one binary message. The JSON messages are in messages.js.

export const VERSION = 1;
/** The images that every page decodes. */
export const CODECS = ['jpeg', 'png'];
/** By number, from 1. The last comes only to a page that asks for video. */
const PATCH_CODECS = [...CODECS, 'h264'];
export const MAX_EVENTS_PER_MESSAGE = 256;

/**
 * @typedef {{ codec: string, prefix: number, cellWidth: number, cellHeight: number,
 *   cells: [column: number, row: number][], image: Uint8Array<ArrayBuffer> }} Patch
 */
/**
 * @typedef {{ exact: boolean, thumbnail: boolean, update: number, sheet: number, tick: number, shown: number,
 *   patches: Patch[] }} Update
 */

const UPDATE_TYPE = 1;
const EXACT_FLAG = 1;
const THUMBNAIL_FLAG = 2;

/**
 * @param {ArrayBuffer} buffer
 * @returns {Update | null} null for a type of message that this client does not know
 * @throws {RangeError} if the message is cut short
 */
export function readUpdate(buffer) {
  const view = new DataView(buffer);
  let end = 0;
  const skip = (/** @type {number} */ bytes) => (end += bytes) - bytes;
  const u8 = () => view.getUint8(skip(1));
  const u16 = () => view.getUint16(skip(2), true);
  const u32 = () => view.getUint32(skip(4), true);

  /** @returns {Patch} */
  function readPatch() {
    const codec = PATCH_CODECS[u8() - 1];
    const [prefix, count, cellWidth, cellHeight, size] = [u8(), u16(), u16(), u16(), u32()];
    /** @type {Patch['cells']} */
    const cells = Array.from({ length: count }, () => [u8(), u8()]);
    return { codec, prefix, cellWidth, cellHeight, cells, image: new Uint8Array(buffer, skip(size), size) };
  }

  if (u8() !== UPDATE_TYPE) return null;
  const [flags, count, update, sheet, tick, shown] = [u8(), u16(), u32(), u32(), u32(), u32()];
  const patches = Array.from({ length: count }, readPatch);
  const [exact, thumbnail] = [EXACT_FLAG, THUMBNAIL_FLAG].map((flag) => (flags & flag) !== 0);
  return { exact, thumbnail, update, sheet, tick, shown, patches };
}
