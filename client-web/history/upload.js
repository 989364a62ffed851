// Sends a log to the server, which plays it into a new sheet.
import { hasText } from '../core/server-text.js';
import { serverText } from '../text/server.js';
import { fillIn, TEXT } from '../text/text.js';
import { errorText, pickFile } from '../ui/files.js';

const NAME_CHARACTERS = 40;

/**
 * @param {import('../kinds/panel.js').App} app
 * @param {() => import('./job-cards.js').JobCard} newCard
 * @returns {() => void} asks for a file, and sends it
 */
export function uploadCommand({ room, notify }, newCard) {
  const words = TEXT.history;
  /** @type {Map<number, import('../core/messages.js').ServerMessages['job']>} By job. One may arrive before the POST's response. */
  const latest = new Map();
  /** @type {Map<number, { card: import('./job-cards.js').JobCard, file: File }>} This page's own. */
  const followed = new Map();

  /** @type {import('./job-cards.js').JobCard | undefined} */
  let lastCard;

  /** @param {number} job */
  function report(job) {
    const [message, upload] = [latest.get(job), followed.get(job)];
    if (!message || !upload) return;
    const { state, progress, code, sheet } = message;
    const { card, file } = upload;
    const cancel = { label: TEXT.cancel, click: () => room.send({ type: 'cancel_job', job }) };
    if (state === 'running') return card.show({ text: words.jobs.running.upload, progress, action: cancel });
    followed.delete(job);
    const prefix = code === 'log_line' ? `${file.name}:` : `${file.name}: `;
    if (hasText(message)) card.show({ text: prefix + serverText(message), failed: state === 'failed' });
    else card.hide();
    if (state === 'cancelled') notify(words.jobs.cancelled);
    if (state === 'done') room.send({ type: 'open', sheet });
  }

  /** @param {File} file */
  async function send(file) {
    lastCard?.hide(); // if its job still runs, it comes back
    const card = (lastCard = newCard());
    const sending = new AbortController();
    const action = { label: TEXT.cancel, click: () => sending.abort() };
    card.show({ text: fillIn(words.logs.sending, { name: file.name }), progress: null, action });
    try {
      const path = `logs?name=${encodeURIComponent(sheetNameFor(file.name))}`;
      const { job } = await (await room.fetch(path, { method: 'POST', body: file, signal: sending.signal })).json();
      followed.set(job, { card, file });
      report(job);
    } catch (error) {
      if (sending.signal.aborted) card.hide();
      else card.show({ text: `${file.name}: ${errorText(error)}`, failed: true });
    }
  }

  room.on('job', (message) => {
    if (message.what !== 'upload') return;
    latest.set(message.job, message);
    report(message.job);
  });
  room.on('welcome', () => {
    // A job's end may have been missed. If it still runs, its next message brings the progress bar back.
    for (const { card } of followed.values()) card.show({ text: words.logs.lost });
    latest.clear();
  });
  // Any file may be picked: iOS greys out extensions that it does not know.
  return () => pickFile('', send);
}

/** @param {string} fileName */
function sheetNameFor(fileName) {
  const stem = fileName.replace(/(.)\.\w+$/, '$1').replace(/\p{Cc}/gu, ' ');
  return [...stem.trim()].slice(0, NAME_CHARACTERS).join('');
}
