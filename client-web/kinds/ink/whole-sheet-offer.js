// Some ops change everyone's work, so a pupil is offered them only where that work is all theirs.
import { Value, watchAll } from '../../core/signal.js';

/**
 * The value is whether this person is offered them on the current sheet.
 * @param {import('../../core/room.js').Room} room
 */
export function trackWholeSheetOffer(room) {
  /** The only person who has painted on the sheet, 0 for nobody, or undefined. */
  const painter = new Value(/** @type {number | undefined} */ (undefined));
  room.on('sheet', (sheet) => painter.set(sheet.painter));
  room.on('status', (status) => status.sheet === room.sheetId && painter.set(status.painter));

  const offered = new Value(false);
  watchAll([painter, room.me, room.role, room.rules, room.sheetEntry], () => {
    const person = room.me.get()?.person;
    const theirs = painter.get() === 0 || painter.get() === person || room.sheetEntry.get()?.owner === person;
    offered.set(Boolean(room.isHost || theirs || room.rules.get().shared_fix));
  });
  return offered;
}
