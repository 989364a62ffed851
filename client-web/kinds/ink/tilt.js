// Tilting the board: the control that sets it, and the sign that tells everyone. Both point downhill.
import { clamp, round } from '../../core/math.js';
import { fillIn, TEXT } from '../../text/text.js';
import { textButton } from '../../ui/controls.js';
import { element, setCssVariables } from '../../ui/dom.js';
import { icon } from '../../ui/icons.js';

/** @typedef {import('../../core/math.js').Point} Point */
/** @typedef {import('../../core/room.js').Room} Room */

const LEVEL = { x: 0, y: 0 };
/** A pointer this near to an axis is on it, so level and straight down are easy to hit. */
const SNAP = 0.2;
const KEY_STEP = 0.25;
/** @type {Record<string, ['x' | 'y', number] | undefined>} */
const ARROWS = { ArrowLeft: ['x', -1], ArrowRight: ['x', 1], ArrowUp: ['y', -1], ArrowDown: ['y', 1] };

/** @type {(room: Room) => Point} */
function tiltOf(room) {
  const { tilt_x: x = 0, tilt_y: y = 0 } = room.settings.get();
  return { x, y };
}

/** @param {Point} tilt */
const isLevel = ({ x, y }) => x === 0 && y === 0;

/** @param {Point} tilt */
function describe(tilt) {
  const eighth = Math.round((4 * Math.atan2(tilt.y, tilt.x)) / Math.PI + 8) % 8;
  return isLevel(tilt)
    ? TEXT.ink.tilt.isLevel
    : fillIn(TEXT.ink.tilt.runs, { direction: TEXT.ink.tilt.directions[eighth] });
}

/**
 * A small board with a drop to drag. Two hidden sliders give it to the keyboard and to screen readers.
 * @param {import('../panel.js').App} app
 */
export function tiltControl({ room, sendCommand }) {
  const words = TEXT.ink.tilt;
  let shown = LEVEL;
  /** @type {number | undefined} */
  let dragging;
  const axes = /** @type {const} */ (['x', 'y']).map((axis) => {
    const input = element('input', { type: 'range', min: -1, max: 1, step: KEY_STEP, 'aria-label': words.axes[axis] });
    input.addEventListener('change', () => send({ ...shown, [axis]: input.valueAsNumber }));
    return { axis, input };
  });
  const board = element(
    'div',
    { class: 'board' },
    ...axes.map(({ input }) => input),
    element('span', {}, icon('water')),
  );
  const state = element('small');
  const level = textButton(words.level, () => send(LEVEL));

  /** @param {Point} tilt */
  function show(tilt) {
    shown = tilt;
    setCssVariables(board, tilt);
    for (const { axis, input } of axes) input.valueAsNumber = tilt[axis];
    state.textContent = describe(tilt);
  }

  /** @param {Point} tilt */
  function send(tilt) {
    show(sendCommand({ op: 'set', tilt_x: tilt.x, tilt_y: tilt.y }) ? tilt : tiltOf(room));
  }

  /** @param {PointerEvent} event */
  function tiltAt({ clientX, clientY }) {
    const { left, top, width, height } = board.getBoundingClientRect();
    // The drop stops short of the edges, as in the style sheet.
    const [x, y] = [(clientX - left) / width, (clientY - top) / height]
      .map((share) => clamp((share - 0.5) / 0.36, -1, 1))
      .map((slope) => (Math.abs(slope) < SNAP ? 0 : round(slope, 2)));
    return { x, y };
  }

  board.addEventListener('pointerdown', (event) => {
    dragging = event.pointerId;
    board.setPointerCapture(dragging);
    show(tiltAt(event));
  });
  board.addEventListener('pointermove', (event) => event.pointerId === dragging && show(tiltAt(event)));
  board.addEventListener('pointerup', (event) => {
    if (event.pointerId !== dragging) return;
    dragging = undefined;
    send(tiltAt(event));
  });
  board.addEventListener('pointercancel', () => {
    dragging = undefined;
    show(tiltOf(room));
  });
  board.addEventListener('keydown', (event) => {
    const arrow = ARROWS[event.key];
    if (!arrow) return;
    event.preventDefault();
    const [axis, way] = arrow;
    const slope = clamp((Math.round(shown[axis] / KEY_STEP) + way) * KEY_STEP, -1, 1);
    if (slope !== shown[axis]) send({ ...shown, [axis]: slope });
  });
  room.settings.watch(() => dragging === undefined && show(tiltOf(room)));

  const side = element('div', {}, element('span', {}, words.title), state, level);
  return element('div', { class: 'tilt', role: 'group', 'aria-label': words.title }, side, board);
}

/** @param {Room} room */
export function tiltSign(room) {
  const root = element('div', { class: 'card tilt-sign', role: 'img' }, icon('arrow'), TEXT.ink.tilt.sign);
  room.settings.watch(() => {
    const tilt = tiltOf(room);
    root.hidden = isLevel(tilt);
    root.setAttribute('aria-label', `${TEXT.ink.tilt.sign}. ${describe(tilt)}`);
    setCssVariables(root, { angle: `${Math.atan2(tilt.y, tilt.x)}rad` });
  });
  return root;
}
