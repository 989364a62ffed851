// Picks up, moves, turns, resizes and draws objects, by pointer and by key. It takes a pointer before the stage does,
// and only when there is something under it: all else is a touch of the water, or moves the view.
import { distance, round } from '../../../core/math.js';
import { keysOf, nameOf } from '../objects.js';
import { isSolid, toward, wrapAngle } from '../geometry.js';
import { bodyOf, distanceToLine, encloses, handlesOf, sized, within } from './handles.js';
import { FLAG } from './instruments.js';

/** @typedef {import('../../../core/math.js').Point} Point */
/** @typedef {import('../geometry.js').Thing} Thing */
/** @typedef {import('../panel.js').Lab} Lab */
/** @typedef {{ move: (point: Point) => void }} Drag */

/** Screen pixels: how near a pointer must come, and how far it must go before a tap is a drag. */
const REACH = { touch: 22, fine: 11 };
const SLACK = 4;
/** About the overlay's em, in which a probe's flag and a stopwatch's face are measured. */
const EM = 14;
const FACE_EMS = 2.5;
/** Cells between the points of a drawn line. */
const TRACE_SPACING = 4;
/** What a key does: cells, degrees, and a ratio. */
const NUDGE = 2;
const TURN = 5;
const GROWTH = 1.05;

/** @type {(lab: Lab, event: PointerEvent) => Point} the centre of a cell is at whole numbers */
function cellAt({ viewport }, { clientX, clientY }) {
  const { x, y } = viewport.toSheet({ x: clientX, y: clientY });
  return { x: x - 0.5, y: y - 0.5 };
}

/** @type {(thing: Thing, point: Point, em: number) => number} in cells, from the point to what is drawn of it */
function gapTo(thing, point, em) {
  if (thing.op === 'stopwatch') return distance(thing, point) - FACE_EMS * em;
  const body = thing.op === 'probe' ? [thing, toward(thing, FLAG.angle, FLAG.ems * em)] : bodyOf(thing);
  // A dot lies on top of any line through it.
  if (thing.op === 'probe' || body.length === 1) return distanceToLine(point, body) - em / 2;
  return distanceToLine(point, body) - (isSolid(thing) ? 0 : (thing.thickness ?? 0) / 2);
}

/**
 * The nearest line, or else a solid round the point. A solid's inside, a trap and a section lie just where one would
 * drop or throw, so they need the Select tool.
 * @type {(lab: Lab, point: Point, reach: number) => Thing | undefined}
 */
function thingAt({ scene, readings, tool, viewport }, point, reach) {
  const isWanted = (/** @type {Thing} */ { id }) => tool.get() === 'select' || id === scene.selected?.id;
  const things = scene.things
    .filter((thing) => isWanted(thing) || (thing.op !== 'section' && thing.shape !== 'trap'))
    .map((thing) => readings.follow(thing))
    .reverse();
  const gaps = things.map((thing) => gapTo(thing, point, EM / viewport.scale));
  const least = Math.min(...gaps);
  if (least <= reach) return things[gaps.indexOf(least)];
  return things.find((thing) => isWanted(thing) && isSolid(thing) && encloses(bodyOf(thing), point));
}

/** @type {(lab: Lab, event: PointerEvent) => { thing: Thing, handle?: import('./handles.js').Handle } | undefined} */
function gripAt(lab, event) {
  const { scene, readings, viewport } = lab;
  const point = cellAt(lab, event);
  const reach = (event.pointerType === 'touch' ? REACH.touch : REACH.fine) / viewport.scale;
  const selected = scene.selected && readings.follow(scene.selected);
  const [handle] = (selected ? handlesOf(selected, scene.size, viewport.scale) : [])
    .filter(({ shown }) => distance(shown, point) <= reach)
    .sort((one, other) => distance(one.shown, point) - distance(other.shown, point));
  const thing = handle ? selected : thingAt(lab, point, reach);
  return thing && { thing, handle };
}

/** @type {(from: Point, to: Point) => Point} so that a thin barrier or a slit covers as many cells as it did */
const byWholeCells = (from, to) => ({
  x: round(from.x + Math.round(to.x - from.x), 2),
  y: round(from.y + Math.round(to.y - from.y), 2),
});

/** @type {(lab: Lab, grip: NonNullable<ReturnType<typeof gripAt>>, start: Point) => Drag} */
function dragOf({ scene, viewport }, { thing, handle }, start) {
  const origin = handle?.at ?? thing;
  let moved = false;
  scene.select(thing.id);
  return {
    move(point) {
      moved ||= distance(start, point) * viewport.scale > SLACK;
      if (!moved || scene.selected?.id !== thing.id) return;
      const to = { x: origin.x + point.x - start.x, y: origin.y + point.y - start.y };
      scene.change(thing, handle ? handle.dragTo(to) : within(byWholeCells(origin, to), scene.size, 0));
    },
  };
}

/** @type {(lab: Lab, item: import('../objects.js').Item, start: Point) => Drag} */
function drawingOf({ scene, act }, item, start) {
  const tidy = (/** @type {Point} */ { x, y }) => ({ x: round(x, 1), y: round(y, 1) });
  let id = 0;
  let last = start;
  return {
    move(point) {
      if (distance(last, point) < TRACE_SPACING) return;
      if (!id && (id = scene.add({ ...item.event, ...tidy(start) }))) act({ op: 'trace', id, ...tidy(start) });
      if (id) act({ op: 'trace', id, ...tidy((last = point)) });
    },
  };
}

/** @param {Lab} lab */
export function followPointers(lab) {
  const { scene, stage, pointers, tool, drawing } = lab;
  /** @type {(Drag & { pointer: number }) | null} */
  let drag = null;
  const isOurs = (/** @type {PointerEvent} */ { target }) =>
    target === stage && scene.onShow && scene.editable.get() && tool.get() !== 'marker' && !pointers.grabbing.get();

  /** @type {(event: PointerEvent) => Drag | undefined} */
  function begin(event) {
    const item = drawing.get();
    if (item) return drawingOf(lab, item, cellAt(lab, event));
    const grip = gripAt(lab, event);
    if (grip) return dragOf(lab, grip, cellAt(lab, event));
    if (!scene.selected) return undefined;
    // The tap that puts an object down makes no splash.
    scene.select(0);
    return { move() {} };
  }

  /** @param {PointerEvent} event */
  function down(event) {
    if (!isOurs(event) || event.button !== 0 || pointers.painting) return;
    const begun = event.isPrimary && begin(event);
    if (begun) {
      drag = { ...begun, pointer: event.pointerId };
      stage.focus({ preventScroll: true });
      stage.setPointerCapture(event.pointerId);
    }
    if (drag) event.stopPropagation();
  }

  /** @param {PointerEvent} event */
  function move(event) {
    if (drag?.pointer === event.pointerId) drag.move(cellAt(lab, event));
    else if (scene.onShow) {
      const grip = isOurs(event) && !pointers.painting && !drawing.get() && gripAt(lab, event);
      stage.dataset.grip = grip ? (grip.handle ? 'handle' : 'body') : '';
    }
  }

  /** @param {PointerEvent} event */
  function up({ pointerId }) {
    if (drag?.pointer === pointerId) drag = null;
  }

  window.addEventListener('pointerdown', down, { capture: true });
  stage.addEventListener('pointermove', move);
  stage.addEventListener('lostpointercapture', up);
}

/** @type {(lab: Lab) => import('../../../ui/keys.js').Keymap} */
export function editingKeys({ scene, readings, say }) {
  function next() {
    const thing = scene.things[scene.things.findIndex(({ id }) => id === scene.selected?.id) + 1];
    scene.select(thing?.id ?? 0);
    if (thing) say(nameOf(scene, thing));
  }
  if (!scene.selected) return { n: next };

  const thing = readings.follow(scene.selected);
  /** @type {(names: string[], change: (key: string) => import('../scene.js').Changes) => () => void} */
  const firstOf = (names, change) => () => {
    const key = names.find((name) => keysOf(thing).includes(name));
    if (key) scene.change(thing, change(key));
  };
  /** @type {(dx: number, dy: number) => () => void} */
  const nudge = (dx, dy) => () => scene.change(thing, within({ x: thing.x + dx, y: thing.y + dy }, scene.size, 0));
  const turn = (/** @type {number} */ by) =>
    firstOf(['angle', 'heading'], (key) => ({ [key]: wrapAngle(thing[key] + by) }));
  const grow = (/** @type {number} */ by) => firstOf(['length', 'scale'], (key) => sized(thing, key, thing[key] * by));
  return {
    n: next,
    ArrowLeft: nudge(-NUDGE, 0),
    ArrowRight: nudge(NUDGE, 0),
    ArrowUp: nudge(0, -NUDGE),
    ArrowDown: nudge(0, NUDGE),
    '[': turn(-TURN),
    ']': turn(TURN),
    '-': grow(1 / GROWTH),
    '+': grow(GROWTH),
    '=': grow(GROWTH),
    Delete: () => scene.remove(thing, readings),
    Backspace: () => scene.remove(thing, readings),
    Escape: () => scene.select(0),
  };
}
