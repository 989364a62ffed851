// A sheet's history in the page (protocol/history.md): makes its parts for the bar, the menu and the dock.
import { focusWithoutScrolling } from '../core/focus.js';
import { Value, watchAll } from '../core/signal.js';
import { serverText } from '../text/server.js';
import { fillIn, TEXT } from '../text/text.js';
import { iconButton, menuItem } from '../ui/controls.js';
import { element } from '../ui/dom.js';
import { download } from '../ui/files.js';
import { copyCanvas } from './saved-view.js';
import { formatTicks } from './format-ticks.js';
import { ignoreSecondClicks } from './double-click.js';
import { ICONS } from './icons.js';
import { showJobs } from './jobs.js';
import { jobCardStack } from './job-cards.js';
import { whoPainted } from './who-painted.js';
import { removalCommand } from './remove-marks.js';
import { Replay } from './replay.js';
import { timelapseCommand } from './timelapse.js';
import { timeline } from './timeline.js';
import { uploadCommand } from './upload.js';
import { versionsCommand } from './versions.js';

/** @typedef {import('../kinds/panel.js').App} App */
/** @typedef {import('../ui/keys.js').Keymap} Keymap */
/**
 * @typedef {object} History
 * @property {HTMLElement[]} actions in the bar, beside undo
 * @property {HTMLElement[]} menu items
 * @property {Value<HTMLElement | null>} dock while it is set, it stands in place of the panel's
 * @property {() => Keymap} keys asked at each press; they win over the panel's
 */

const VIEWS = '.timeline, .painters, .job, .versions';

/** @type {(app: App) => History} */
export function mountHistory(app) {
  const { room, stage, notify } = app;
  const words = TEXT.history;
  const replay = new Replay(room);
  const newCard = jobCardStack(app.frame);
  keepPicture(room, replay);
  showJobs(app, replay, newCard);
  showReplayStatus(app, replay, newCard());

  const makeTimelapse = timelapseCommand(room, replay, newCard());
  const removeMarks = removalCommand(room);
  const timelineDock = timeline(room, replay, makeTimelapse, removeMarks);
  const whoDock = whoPainted(app, removeMarks, (painter) => {
    timelineDock.selectedPainter.set(painter);
    replay.open(painter.here ?? painter.first);
  });

  const dock = new Value(/** @type {HTMLElement | null} */ (null));
  const docked = () => (replay.state.get()?.mine ? timelineDock : whoDock.open.get() ? whoDock : null);
  function toggle() {
    timelineDock.selectedPainter.set(null);
    if (docked() === timelineDock) replay.close();
    else if (room.live) replay.open();
    else notify(words.offline);
  }
  const button = iconButton(ICONS.history, words.title, toggle);
  button.title = words.hint;

  function refresh() {
    const part = docked();
    button.setAttribute('aria-pressed', String(part === timelineDock));
    button.classList.toggle('wide-only', part !== timelineDock); // a phone's bar has no room for it, but a replay empties the bar
    if (dock.get() === (part?.root ?? null)) return;
    dock.set(part?.root ?? null);
    if (part) part.focus();
    else if (document.activeElement === document.body) focusWithoutScrolling(stage);
  }
  watchAll([replay.state, whoDock.open], refresh);

  /** A spot is a place on the sheet as it is now, so a replay gives way first. */
  let asking = false;
  function askWho() {
    asking = docked() === timelineDock;
    if (asking) replay.close();
    else whoDock.open.set(true);
  }
  replay.state.watch((state) => {
    if (!asking || state) return;
    asking = false;
    whoDock.open.set(true);
  });

  /** @param {HTMLButtonElement} item */
  function forHosts(item) {
    room.role.watch(() => (item.hidden = !room.isHost));
    return item;
  }
  const saveLog = () => download(app, `sheets/${replay.source}.jsonl`, `${room.sheetName}.jsonl`);
  const menu = [
    menuItem(ICONS.history, words.title, toggle, 'H'),
    forHosts(menuItem(ICONS.who, words.painters.title, askWho)),
    forHosts(menuItem(ICONS.versions, words.versions.open, versionsCommand(room, replay))),
    menuItem(ICONS.timelapse, words.timelapse.open, makeTimelapse),
    menuItem(ICONS.saveLog, words.logs.save, saveLog),
    forHosts(menuItem(ICONS.openLog, words.logs.open, uploadCommand(app, newCard))),
  ];
  room.connectionState.watch(() => menu.slice(1).forEach((item) => (item.disabled = !room.live)));
  const own = [button, ...menu];
  ignoreSecondClicks((pressed) => own.some((each) => each === pressed) || pressed.closest(VIEWS) !== null);
  return { actions: [button], menu, dock, keys: () => ({ h: toggle, ...docked()?.keys }) };
}

/**
 * A change of sheet starts from blank paper. Between a sheet and its replay, the old picture is the better start.
 * @type {(room: import('../core/room.js').Room, replay: Replay) => void}
 */
function keepPicture(room, replay) {
  const { canvas } = room.picture;
  /** @type {HTMLCanvasElement | null} */
  let kept = null;
  const keep = () => (kept = copyCanvas(canvas));
  replay.switching.listen(keep);
  // A job ends the replay from which it was asked for.
  room.on('job', ({ sheet, state }) => {
    if (sheet !== replay.state.get()?.source) return;
    if (state === 'running') keep();
    else kept = null;
  });
  room.on('refused', ({ reason }) => reason !== 'barrier' && (kept = null));
  room.sheet.watch(() => {
    if (kept) canvas.getContext('2d')?.drawImage(kept, 0, 0);
    kept = null;
  });
}

/**
 * Tells whoever steers a replay about any problem with it, and whoever only watches that it is not live.
 * @type {(app: App, replay: Replay, card: import('./job-cards.js').JobCard) => void}
 */
function showReplayStatus({ room, frame }, replay, card) {
  const badge = element('p', { class: 'card replay-badge' });
  frame.append(badge);
  let known = 0;
  replay.state.watch((state) => {
    badge.hidden = !state || state.mine;
    if (!state) return card.hide();
    badge.textContent = fillIn(TEXT.history.replay.badge, { now: formatTicks(state.tick) });
    if (state.error && state.mine) card.show({ text: serverText(state.error), failed: true });
    if (state.mine && state.id !== known) room.send({ type: 'timeline', sheet: state.source });
    known = state.id;
  });
  room.on('timeline', ({ older_model: older }) => {
    if (older && replay.state.get()?.mine) card.show({ text: TEXT.history.replay.olderModel });
  });
}
