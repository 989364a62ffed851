// Sends a log to the server, which plays it into a new sheet.
import { TEXT } from '../text/text.js';
import { explain, pickFile } from '../ui/files.js';

/** @typedef {import('../core/wire.js').Message} Message */

const NAME_CHARACTERS = 40;

/**
 * @param {import('../kinds/panel.js').PanelParts} parts
 * @param {() => import('./job-cards.js').Notice} newNotice
 * @returns {() => void} asks for a file, and sends it
 */
export function uploader({ room, say }, newNotice) {
  const words = TEXT.history;
  /** @type {Map<number, Message>} The last word on each upload: it can outrun the answer that gives its number. */
  const news = new Map();
  /** @type {Map<number, { notice: import('./job-cards.js').Notice, file: File }>} This page's own. */
  const followed = new Map();

  /** @type {import('./job-cards.js').Notice | undefined} */
  let lastNotice;

  /** @param {number} job */
  function report(job) {
    const [message, upload] = [news.get(job), followed.get(job)];
    if (!message || !upload) return;
    const { state, progress, text, sheet } = message;
    const { notice, file } = upload;
    const cancel = { label: TEXT.cancel, click: () => room.ask({ type: 'cancel_job', job }) };
    if (state === 'running') return notice.show({ text: words.jobs.running.upload, progress, action: cancel });
    followed.delete(job);
    if (text) notice.show({ text: `${file.name}:${/^\d+:/.test(text) ? '' : ' '}${text}`, fault: state === 'failed' });
    else notice.hide();
    if (state === 'cancelled') say(words.jobs.cancelled);
    if (state === 'done') room.ask({ type: 'open', sheet });
  }

  /** @param {File} file */
  async function send(file) {
    lastNotice?.hide(); // if its job still runs, it comes back
    const notice = (lastNotice = newNotice());
    const sending = new AbortController();
    const action = { label: TEXT.cancel, click: () => sending.abort() };
    notice.show({ text: words.logs.sending(file.name), progress: null, action });
    try {
      const path = `logs?name=${encodeURIComponent(sheetNameFor(file.name))}`;
      const { job } = await (await room.fetch(path, { method: 'POST', body: file, signal: sending.signal })).json();
      followed.set(job, { notice, file });
      report(job);
    } catch (error) {
      if (sending.signal.aborted) notice.hide();
      else notice.show({ text: `${file.name}: ${explain(error)}`, fault: true });
    }
  }

  room.heard.listen((message) => {
    if (message.type === 'job' && message.what === 'upload') {
      news.set(message.job, message);
      report(message.job);
    } else if (message.type === 'welcome') {
      // Its end may have been missed. If it still runs, the next word of it brings the bar back.
      for (const { notice } of followed.values()) notice.show({ text: words.logs.lost });
      news.clear();
    }
  });
  // Any file may be picked: iOS greys out extensions that it does not know.
  return () => pickFile('', send);
}

/** @param {string} fileName */
function sheetNameFor(fileName) {
  const stem = fileName.replace(/(.)\.\w+$/, '$1').replace(/\p{Cc}/gu, ' ');
  return [...stem.trim()].slice(0, NAME_CHARACTERS).join('');
}
