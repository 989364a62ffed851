// Asks the server for a timelapse, shows its progress, and saves it.
import { sleep } from '../core/sleep.js';
import { fillIn, TEXT } from '../text/text.js';
import { segments } from '../ui/controls.js';
import { askFor } from '../ui/dialog.js';
import { errorText, saveFile } from '../ui/files.js';

const LENGTHS_S = [15, 30, 60];
const POLL_MS = 500;
const STILL_WORKING = 202;

/**
 * @param {import('../core/room.js').Room} room
 * @param {import('./replay.js').Replay} replay
 * @param {import('./job-cards.js').JobCard} card
 * @returns {() => void} asks for a length, and starts. One takes the place of another
 */
export function timelapseCommand(room, replay, card) {
  const words = TEXT.history.timelapse;
  let seconds = String(LENGTHS_S[0]);
  let making = new AbortController();

  function cancel() {
    making.abort();
    card.hide();
  }

  /** @type {(sheet: number, signal: AbortSignal) => Promise<Blob>} */
  async function make(sheet, signal) {
    const action = { label: TEXT.cancel, click: cancel };
    card.show({ text: words.running, progress: null, action });
    const started = await room.fetch(`sheets/${sheet}/timelapses?seconds=${seconds}`, { method: 'POST' });
    const path = `timelapses/${(await started.json()).timelapse}.mp4`;
    try {
      for (;;) {
        const response = await room.fetch(path, { signal }).catch(ignoreNetworkError);
        if (response && response.status !== STILL_WORKING) return await response.blob();
        const { waiting = false, progress = null } = (await response?.json()) ?? {};
        card.show({ text: waiting ? words.waiting : words.running, progress: waiting ? null : progress, action });
        await sleep(POLL_MS);
      }
    } finally {
      // If this does not get through, the timelapse expires.
      if (signal.aborted) room.fetch(path, { method: 'DELETE' }).catch(() => {});
    }
  }

  return async () => {
    const [sheet, name] = [replay.source, `${room.sheetName}.mp4`];
    const choices = Object.fromEntries(LENGTHS_S.map((length) => [length, fillIn(words.seconds, { count: length })]));
    const length = segments(words.length, choices, (value) => (seconds = value));
    length.show(seconds);
    if (!(await askFor(words, length.root))) return;

    cancel();
    const { signal } = (making = new AbortController());
    try {
      const video = await make(sheet, signal);
      // Some browsers save nothing that a tap has not just asked for.
      const save = () => saveFile(name, video);
      card.show({ text: words.ready, action: { label: words.save, click: save } });
      save();
    } catch (error) {
      if (!signal.aborted) card.show({ text: errorText(error), failed: true });
    }
  };
}

/**
 * The server works on while the Wi-Fi drops out, so only its own refusal ends the waiting.
 * @param {unknown} error that `Room.fetch` threw
 */
function ignoreNetworkError(error) {
  if (!(error instanceof TypeError)) throw error;
  return null;
}
