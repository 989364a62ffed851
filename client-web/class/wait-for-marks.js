// Holds back a request to copy a sheet until this page's own marks are on it, since the request would overtake them.
import { TEXT } from '../text/text.js';
import { textButton } from '../ui/controls.js';
import { closeDialog, showDialog } from '../ui/dialog.js';
import { element } from '../ui/dom.js';

/**
 * The dialog also keeps the host from adding marks or leaving the sheet meanwhile.
 * @param {import('../core/room.js').Room} room
 * @returns {Promise<boolean>} whether to go on
 */
export async function waitForMarks({ events }) {
  if (events.outbox.settled) return true;
  const { title, detail } = TEXT.class.newSheets.waiting;
  const footer = element('footer', {}, textButton(TEXT.cancel, closeDialog));
  const answer = showDialog(title, 'question', element('p', {}, detail), footer);
  events.untilApplied().then((whole) => footer.closest('dialog')?.close(whole ? 'applied' : ''));
  return (await answer) === 'applied';
}
