// The server's work on the past, as everyone sees it: why painting is paused, how far it has got, and how it ended.
import { TEXT } from '../text/text.js';

/** @typedef {import('../core/wire.js').Message} Message */
/** @typedef {import('./job-cards.js').Notice} Notice */

/**
 * @param {import('../kinds/panel.js').PanelParts} parts
 * @param {import('./replay.js').Replay} replay
 * @param {() => Notice} newNotice
 */
export function followJobs({ room, say, pointers }, replay, newNotice) {
  const words = TEXT.history.jobs;
  /** @type {Map<number, Notice>} by job */
  const running = new Map();
  const outcome = newNotice();
  let outcomeSheet = 0;

  /** @param {Message} job */
  function proceed({ job, what, progress }) {
    const cancel = { label: TEXT.cancel, click: () => room.ask({ type: 'cancel_job', job }) };
    const notice = running.get(job) ?? newNotice();
    running.set(job, notice);
    outcome.hide();
    notice.show({ text: words.running[what], progress, action: room.hosting && cancel });
  }

  /** @type {(job: Message, mine: boolean) => void} */
  function conclude({ what, sheet, state, text, yours }, mine) {
    outcomeSheet = sheet;
    if (!mine) {
      // On a card, since the passing note that painting is possible again would take its place.
      if (state === 'done' && !room.projector) outcome.show({ text: yours ? words.yoursRemoved : words.news[what] });
    } else if (state === 'failed') outcome.show({ text, fault: true });
    else if (state === 'cancelled') say(words.cancelled);
    else if (what === 'rewind' || what === 'remove_marks')
      outcome.show({ text: `${words.done[what]} ${text ?? ''}`, action: { label: words.takeBack, click: takeBack } });
    else if (text || words.done[what]) say(text || words.done[what]);
  }

  function takeBack() {
    if (room.live) outcome.hide();
    room.ask({ type: 'take_back', sheet: outcomeSheet });
  }

  /** Those that still concern this page are told of again within a moment. */
  function forget() {
    for (const notice of running.values()) notice.hide();
    running.clear();
  }

  room.heard.listen((message) => {
    if (message.type !== 'job' || message.what === 'upload') return;
    const mine = message.who === room.me.get()?.who;
    const concerns = mine || (message.sheet === replay.source && message.what !== 'continue');
    if (message.state === 'running') return concerns && proceed(message);
    running.get(message.job)?.hide();
    running.delete(message.job);
    if (concerns) conclude(message, mine);
  });
  room.connection.watch(forget);
  room.sheet.watch((sheet) => {
    forget();
    if (sheet?.id !== outcomeSheet) outcome.hide();
  });
  pointers.committed.listen(outcome.hide);
}
