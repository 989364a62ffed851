// Starts a removal of someone's marks. If it would take long, or pause the class, the host is told the wait first.
import { fillIn, TEXT } from '../text/text.js';
import { askToConfirm } from '../ui/dialog.js';
import { formatEstimate } from './format-estimate.js';

/** @typedef {import('../core/messages.js').ServerMessages['removal_estimate']} Estimate */
/** @typedef {(removal: { sheet: number, person: number, since: number }) => void} RemoveMarks */

/** Waits up to these lengths, in seconds, are not worth a question. */
const BRIEF_PAUSE = 5;
const BRIEF_WORK = 20;

/**
 * Asks for one removal at a time, however often a button is pressed while the server answers.
 * @type {(room: import('../core/room.js').Room) => RemoveMarks}
 */
export function removalCommand(room) {
  /** @type {Parameters<RemoveMarks>[0] | null} */
  let asked = null;
  let started = false;

  room.on('removal_estimate', async (estimate) => {
    const removal = asked;
    if (!removal) return;
    const question = questionFor(estimate);
    started = !question || (await askToConfirm(question));
    asked = null;
    if (started) room.send({ type: 'remove_marks', ...removal });
  });
  room.on('job', ({ who }) => who === room.me.get()?.who && (started = false));
  room.on(['refused', 'welcome'], () => {
    asked = null;
    started = false;
  });

  return (removal) => {
    if (asked || started) return;
    asked = removal;
    room.send({ type: 'estimate_removal', sheet: removal.sheet, since: removal.since });
  };
}

/** @param {Estimate} estimate */
function questionFor({ seconds, pause_seconds: pause, measured }) {
  const words = TEXT.history.removal;
  const waitOf = (/** @type {number} */ time) => fillIn(words.wait, { duration: formatEstimate(time), measured });
  if (pause > BRIEF_PAUSE) return fillIn(words.withPause, { wait: waitOf(pause) });
  return seconds > BRIEF_WORK ? fillIn(words.withoutPause, { wait: waitOf(seconds) }) : null;
}
