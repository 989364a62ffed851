// What the page showed of a sheet before a replay took its place, so that it can go back without the server.
import { element } from '../ui/dom.js';

/** @param {HTMLCanvasElement} canvas */
export function copyCanvas(canvas) {
  const copy = element('canvas', { width: canvas.width, height: canvas.height });
  copy.getContext('2d')?.drawImage(canvas, 0, 0);
  return copy;
}

/**
 * @param {import('../core/room.js').Room} room
 * @returns {() => void} puts the current sheet back, as it is now. The next connection brings it up to date
 */
export function saveView(room) {
  const sheet = room.sheet.get();
  const [ops, blockReason, settings] = [room.ops.get(), room.blockReason.get(), room.settings.get()];
  const picture = copyCanvas(room.picture.canvas);
  return () => {
    if (!sheet) return;
    room.picture.reset(sheet);
    room.sheet.set(sheet);
    room.picture.canvas.getContext('2d')?.drawImage(picture, 0, 0);
    room.settings.set(settings);
    if (room.blockReason.get()?.barrier !== 'replay') return; // the page has been turned away meanwhile
    room.blockReason.set(blockReason);
    room.ops.set(ops);
  };
}
