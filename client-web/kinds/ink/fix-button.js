// Dry and fix. It changes everyone's ink for good, so a pupil is offered it only where that ink is all theirs.
import { Value, watchAll } from '../../core/signal.js';
import { TEXT } from '../../text/text.js';
import { labelledButton } from '../../ui/controls.js';

/** @param {import('../panel.js').App} parts */
export function fixCommand({ room, sendCommand, notify }) {
  /** The only person who has painted on the sheet, 0 for nobody, or undefined. */
  const painter = new Value(/** @type {number | undefined} */ (undefined));
  room.on('sheet', (sheet) => painter.set(sheet.painter));
  room.on('status', (status) => status.sheet === room.sheetId && painter.set(status.painter));

  function offered() {
    const person = room.me.get()?.person;
    const theirs = painter.get() === 0 || painter.get() === person || room.sheetEntry.get()?.owner === person;
    return room.isHost || theirs || room.rules.get().shared_fix;
  }

  function run() {
    if (!room.allows('fix')) return;
    if (!offered()) notify(TEXT.ink.fixShared);
    else if (sendCommand({ op: 'fix' })) notify(TEXT.ink.fixing);
  }

  const button = labelledButton('fix', TEXT.ink.fix, run);
  button.title = TEXT.ink.fixHint;
  watchAll([painter, room.ops, room.role, room.rules, room.sheetEntry, room.connectionState], () => {
    button.hidden = !room.ops.get().includes('fix') || !offered();
    button.disabled = !room.live;
  });
  return { button, run };
}
