// The shapes of protocol/wire.md, and its one binary message.

export const VERSION = 1;
export const CODECS = ['jpeg', 'png'];
export const MAX_EVENTS_PER_MESSAGE = 256;

/** @typedef {{ op: string } & Record<string, string | number | boolean>} SheetEvent A log line less `tick` and `who`. */
/** @typedef {{ type: string } & Record<string, any>} Message */
/** @typedef {Record<string, any>} Settings */
/** @typedef {{ id: number, name: string, kind: string }} SheetEntry */
/**
 * @typedef {{ id: number, kind: string, width: number, height: number, picture_width: number, picture_height: number,
 *   ops: string[] }} Sheet
 */
/** @typedef {{ person: number, who: number, name: string, color: string, role: string, sheet: number }} Hand */
/** @typedef {[who: number, x: number, y: number, down: number]} Cursor */
/**
 * @typedef {{ codec: string, cellWidth: number, cellHeight: number, cells: [column: number, row: number][],
 *   image: Uint8Array<ArrayBuffer> }} Patch
 */
/**
 * @typedef {{ exact: boolean, update: number, sheet: number, tick: number, shown: number, patches: Patch[] }} Update
 */

const UPDATE_TYPE = 1;
const EXACT_FLAG = 1;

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
    const codec = CODECS[u8() - 1];
    skip(1);
    const [count, cellWidth, cellHeight, size] = [u16(), u16(), u16(), u32()];
    /** @type {Patch['cells']} */
    const cells = Array.from({ length: count }, () => [u16(), u16()]);
    return { codec, cellWidth, cellHeight, cells, image: new Uint8Array(buffer, skip(size), size) };
  }

  if (u8() !== UPDATE_TYPE) return null;
  const [flags, count, update, sheet, tick, shown] = [u8(), u16(), u32(), u32(), u32(), u32()];
  const patches = Array.from({ length: count }, readPatch);
  return { exact: (flags & EXACT_FLAG) !== 0, update, sheet, tick, shown, patches };
}
