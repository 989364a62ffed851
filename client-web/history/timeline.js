// The dock of a replay: play, speed and the scrub bar, and below them what can be done with the moment shown.
import { focusWithoutScrolling } from '../core/focus.js';
import { Value, watchAll } from '../core/signal.js';
import { fillIn, TEXT } from '../text/text.js';
import { iconButton, setLabel, textButton } from '../ui/controls.js';
import { element } from '../ui/dom.js';
import { icon } from '../ui/icons.js';
import { formatTicks, TICKS_PER_S } from './format-ticks.js';
import { ICONS } from './icons.js';
import { SPEEDS } from './replay.js';
import { scrubber } from './scrubber.js';

/** @typedef {import('../core/room.js').Room} Room */
/** @typedef {import('../ui/icons.js').IconName} IconName */
/** @typedef {import('./replay.js').Replay} Replay */
/** @typedef {import('./who-painted.js').Painter} Painter */
/** @typedef {(message: import('../core/messages.js').ClientMessage<'rewind' | 'continue'>) => void} StartJob */
/** @typedef {import('./remove-marks.js').RemoveMarks} RemoveMarks */

/**
 * @param {Room} room
 * @param {Replay} replay
 * @param {() => void} makeTimelapse
 * @param {RemoveMarks} removeMarks
 */
export function timeline(room, replay, makeTimelapse, removeMarks) {
  /** While set, the timeline serves to choose the moment since which this person's marks go. */
  const selectedPainter = new Value(/** @type {Painter | null} */ (null));
  const bar = scrubber(room, replay);
  const start = jobStarter(room, replay);
  const [usual, removing] = [
    actions(room, replay, start, makeTimelapse),
    removal(room, replay, removeMarks, selectedPainter),
  ];
  const close = textButton(TEXT.history.close, () => replay.close());
  close.classList.add('leave');
  selectedPainter.watch((painter) => {
    bar.underline(painter);
    usual.hidden = Boolean(painter);
    removing.hidden = !painter;
  });

  const root = element(
    'section',
    { class: 'card timeline', 'aria-label': TEXT.history.title },
    bar.root,
    transport(room, replay),
    usual,
    removing,
    close,
  );
  return { root, selectedPainter, keys: keys(replay), focus: () => focusWithoutScrolling(bar.root) };
}

/**
 * Asks for one job at a time, however often a button is pressed while the server works.
 * @type {(room: Room, replay: Replay) => StartJob}
 */
function jobStarter(room, replay) {
  let busy = false;
  room.on('job', ({ who, state }) => state !== 'running' && who === room.me.get()?.who && (busy = false));
  room.on(['refused', 'welcome'], () => (busy = false));
  return (message) => {
    if (busy) return;
    busy = true;
    replay.steer({ playing: false });
    room.send(message);
  };
}

/** @param {Replay} replay */
function togglePlaying(replay) {
  replay.steer({ playing: !replay.state.get()?.playing });
}

/** @type {(room: Room, replay: Replay) => HTMLElement} */
function transport(room, replay) {
  const words = TEXT.history.replay;
  const play = iconButton('play', words.play, () => togglePlaying(replay));
  play.className = 'round solid play';
  const [now, end] = [element('b'), element('span')];
  const speed = element(
    'select',
    { 'aria-label': words.speed, title: words.speed, change: () => replay.steer({ speed: Number(speed.value) }) },
    ...SPEEDS.map((value) => element('option', { value }, `${value}×`)),
  );

  room.connectionState.watch(() => (play.disabled = speed.disabled = !room.live));
  replay.state.watch((state) => {
    if (!state) return;
    const label = state.playing ? words.pause : words.play;
    if (play.title !== label) {
      setLabel(play, label);
      play.replaceChildren(icon(state.playing ? 'pause' : 'play'));
    }
    now.textContent = formatTicks(state.tick);
    end.textContent = ` / ${formatTicks(state.end)}`;
    if (speed.value !== String(state.speed)) speed.value = String(state.speed);
  });
  return element('div', { class: 'transport' }, play, element('p', { class: 'time' }, now, end), speed);
}

/** @type {(face: IconName, label: string, click: () => void, hint?: string) => HTMLButtonElement} */
function action(face, label, click, hint) {
  const attributes = { type: 'button', class: 'labelled', title: hint ?? false, click };
  return element('button', attributes, icon(face), element('span', {}, label));
}

/** @type {(room: Room, replay: Replay, start: StartJob, makeTimelapse: () => void) => HTMLElement} */
function actions(room, replay, start, makeTimelapse) {
  const words = TEXT.history.replay;
  /** @param {'rewind' | 'continue'} type */
  const startAtThisTick = (type) => () => {
    const state = replay.state.get();
    if (state) start({ type, sheet: state.source, tick: state.pictured });
  };
  const rewind = action(ICONS.rewind, words.rewind, startAtThisTick('rewind'), words.rewindHint);
  const branch = action(ICONS.branch, words.continue, startAtThisTick('continue'), words.continueHint);
  const project = action('projector', words.project, () => replay.project(!replay.projected));
  const timelapse = action(ICONS.timelapse, TEXT.history.timelapse.short, makeTimelapse);

  function refresh() {
    const state = replay.state.get();
    for (const button of [rewind, branch, project]) button.hidden = !room.isHost;
    for (const button of [branch, project, timelapse]) button.disabled = !room.live;
    rewind.disabled = !room.live || !state || state.tick >= state.end;
    project.setAttribute('aria-pressed', String(replay.projected));
  }

  watchAll([room.role, room.rules, room.connectionState, replay.state], refresh);
  return element('div', { class: 'timeline-actions' }, rewind, branch, project, timelapse);
}

/** @type {(room: Room, replay: Replay, removeMarks: RemoveMarks, selectedPainter: Value<Painter | null>) => HTMLElement} */
function removal(room, replay, removeMarks, selectedPainter) {
  const words = TEXT.history.painters;
  function click() {
    const [painter, state] = [selectedPainter.get(), replay.state.get()];
    if (!painter || !state) return;
    replay.steer({ playing: false });
    removeMarks({ sheet: state.source, person: painter.person, since: state.tick });
  }
  const prompt = element('p');
  const remove = element('button', { type: 'button', class: 'solid danger', click });

  function refresh() {
    const [painter, tick] = [selectedPainter.get(), replay.state.get()?.tick ?? 0];
    prompt.textContent = fillIn(words.choose, { name: painter?.name ?? '' });
    remove.textContent = fillIn(words.removeSince, { moment: formatTicks(tick) });
    remove.disabled = !room.live || !painter || tick > painter.last;
  }

  watchAll([selectedPainter, room.connectionState, replay.state], refresh);
  return element('div', { class: 'removal' }, prompt, remove);
}

/**
 * @param {Replay} replay
 * @returns {import('../ui/keys.js').Keymap}
 */
function keys(replay) {
  /** @type {(ticks: number, share?: number) => () => void} */
  const step =
    (ticks, share = 0) =>
    () => {
      const state = replay.state.get();
      if (state) replay.seek(state.tick + ticks + share * state.end);
    };
  /** @param {number} by */
  const shift = (by) => () => {
    const speed = SPEEDS[SPEEDS.indexOf(replay.state.get()?.speed ?? 1) + by];
    if (speed) replay.steer({ speed });
  };
  return {
    ' ': () => togglePlaying(replay),
    ArrowLeft: step(-TICKS_PER_S),
    ArrowRight: step(TICKS_PER_S),
    PageDown: step(0, -0.1),
    PageUp: step(0, 0.1),
    Home: step(0, -1),
    End: step(0, 1),
    ArrowUp: shift(1),
    ArrowDown: shift(-1),
    Escape: () => replay.close(),
  };
}
