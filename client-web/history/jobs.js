// Shows history jobs to everyone they affect: why painting is paused, how far it has got, and how it ended.
import { hasText } from '../core/server-text.js';
import { serverText } from '../text/server.js';
import { fillIn, TEXT } from '../text/text.js';
import { formatEstimate } from './format-estimate.js';

/** @typedef {import('../core/messages.js').ServerMessages['job']} Job */
/** @typedef {import('./job-cards.js').JobCard} JobCard */

/**
 * @param {import('../kinds/panel.js').App} app
 * @param {import('./replay.js').Replay} replay
 * @param {() => JobCard} newCard
 */
export function showJobs({ room, notify, pointers }, replay, newCard) {
  const words = TEXT.history.jobs;
  /** @type {Map<number, JobCard>} by job */
  const running = new Map();
  const outcome = newCard();
  let outcomeSheet = 0;

  /** @param {Job} job */
  function showProgress({ job, what, progress, paused, seconds, yours }) {
    const removesQuietly = what === 'remove_marks' && !paused;
    if (removesQuietly && !room.isHost && !yours) return;
    const doing = removesQuietly ? (yours ? words.removingYours : words.removing) : words.running[what];
    const left = seconds ? ` ${fillIn(TEXT.history.removal.left, { duration: formatEstimate(seconds) })}` : '';
    const cancel = { label: TEXT.cancel, click: () => room.send({ type: 'cancel_job', job }) };
    const card = running.get(job) ?? newCard();
    running.set(job, card);
    outcome.hide();
    card.show({ text: doing + left, progress, action: room.isHost && cancel });
  }

  /** @type {(job: Job, mine: boolean) => void} */
  function showOutcome(job, mine) {
    const { what, sheet, state, yours } = job;
    const text = hasText(job) ? serverText(job) : '';
    outcomeSheet = sheet;
    if (!mine) {
      // On a card, since a toast would be replaced by the one which says that painting is possible again.
      if (state === 'done' && !room.projector)
        outcome.show({ text: yours ? words.yoursRemoved : words.forOthers[what] });
    } else if (state === 'failed') outcome.show({ text, failed: true });
    else if (state === 'cancelled') notify(words.cancelled);
    else if (what === 'rewind' || what === 'remove_marks')
      outcome.show({ text: `${words.done[what]} ${text}`, action: { label: words.takeBack, click: takeBack } });
    else if (text || words.done[what]) notify(text || words.done[what]);
  }

  function takeBack() {
    if (room.live) outcome.hide();
    room.send({ type: 'take_back', sheet: outcomeSheet });
  }

  /** The server soon reports again on any job that still concerns this page. */
  function forget() {
    for (const card of running.values()) card.hide();
    running.clear();
  }

  room.on('job', (message) => {
    if (message.what === 'upload') return;
    const mine = message.who === room.me.get()?.who;
    const concerns = mine || (message.sheet === replay.source && message.what !== 'continue');
    if (message.state === 'running') return concerns && showProgress(message);
    running.get(message.job)?.hide();
    running.delete(message.job);
    if (concerns) showOutcome(message, mine);
  });
  room.connectionState.watch(forget);
  room.sheet.watch((sheet) => {
    forget();
    if (sheet?.id !== outcomeSheet) outcome.hide();
  });
  pointers.committed.listen(outcome.hide);
}
