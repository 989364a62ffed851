// Picks up, moves, turns, resizes and draws objects, by pointer and by key. It takes a pointer before the stage does,
// and only when there is something under it: all else is a touch of the water, or moves the view.
import { focusWithoutScrolling } from '../../../core/focus.js';
import { distance, round } from '../../../core/math.js';
import { keysOf, nameOf } from '../objects.js';
import { isSolid, toward, wrapAngle } from '../geometry.js';
import { bodyOf, distanceToLine, encloses, handlesOf, sized, within } from './handles.js';
import { PROBE_LABEL } from './instruments.js';

/** @typedef {import('../../../core/math.js').Point} Point */
/** @typedef {import('../geometry.js').SceneObject} SceneObject */
/** @typedef {import('../panel.js').WaveContext} WaveContext */
/** @typedef {{ move: (point: Point) => void }} Drag */

/** Screen pixels: how near a pointer must come, and how far it must go before a tap is a drag. */
const REACH = { touch: 22, fine: 11 };
const SLACK = 4;
/** About the overlay's em, in which a probe's label and a stopwatch's face are measured. */
const EM = 14;
const FACE_EMS = 2.5;
/** Cells between the points of a drawn line. */
const TRACE_SPACING = 4;
/** What a key does: cells, degrees, and a ratio. */
const NUDGE = 2;
const TURN = 5;
const GROWTH = 1.05;

/** @type {(waves: WaveContext, event: PointerEvent) => Point} the centre of a cell is at whole numbers */
function cellAt({ viewport }, { clientX, clientY }) {
  const { x, y } = viewport.toSheet({ x: clientX, y: clientY });
  return { x: x - 0.5, y: y - 0.5 };
}

/** @type {(object: SceneObject, point: Point, em: number) => number} in cells, from the point to what is drawn of it */
function gapTo(object, point, em) {
  if (object.op === 'stopwatch') return distance(object, point) - FACE_EMS * em;
  const body =
    object.op === 'probe' ? [object, toward(object, PROBE_LABEL.angle, PROBE_LABEL.ems * em)] : bodyOf(object);
  // A dot lies on top of any line through it.
  if (object.op === 'probe' || body.length === 1) return distanceToLine(point, body) - em / 2;
  return distanceToLine(point, body) - (isSolid(object) ? 0 : (object.thickness ?? 0) / 2);
}

/**
 * The nearest line, or else a solid round the point. A solid's inside, a trap and a section lie just where one would
 * drop or throw, so they need the Select tool.
 * @type {(waves: WaveContext, point: Point, reach: number) => SceneObject | undefined}
 */
function objectAt({ scene, readings, tool, viewport }, point, reach) {
  const isWanted = (/** @type {SceneObject} */ { id }) => tool.get() === 'select' || id === scene.selected?.id;
  const objects = scene.objects
    .filter((object) => isWanted(object) || (object.op !== 'section' && object.shape !== 'trap'))
    .map((object) => readings.withPosition(object))
    .reverse();
  const gaps = objects.map((object) => gapTo(object, point, EM / viewport.scale));
  const least = Math.min(...gaps);
  if (least <= reach) return objects[gaps.indexOf(least)];
  return objects.find((object) => isWanted(object) && isSolid(object) && encloses(bodyOf(object), point));
}

/** @type {(waves: WaveContext, event: PointerEvent) => { object: SceneObject, handle?: import('./handles.js').Handle } | undefined} */
function hitTest(waves, event) {
  const { scene, readings, viewport } = waves;
  const point = cellAt(waves, event);
  const reach = (event.pointerType === 'touch' ? REACH.touch : REACH.fine) / viewport.scale;
  const selected = scene.selected && readings.withPosition(scene.selected);
  const [handle] = (selected ? handlesOf(selected, scene.size, viewport.scale) : [])
    .filter(({ shown }) => distance(shown, point) <= reach)
    .sort((one, other) => distance(one.shown, point) - distance(other.shown, point));
  const object = handle ? selected : objectAt(waves, point, reach);
  return object && { object, handle };
}

/** @type {(from: Point, to: Point) => Point} so that a thin barrier or a slit covers as many cells as it did */
const byWholeCells = (from, to) => ({
  x: round(from.x + Math.round(to.x - from.x), 2),
  y: round(from.y + Math.round(to.y - from.y), 2),
});

/** @type {(waves: WaveContext, hit: NonNullable<ReturnType<typeof hitTest>>, start: Point) => Drag} */
function dragOf({ scene, viewport }, { object, handle }, start) {
  const origin = handle?.at ?? object;
  let moved = false;
  scene.select(object.id);
  return {
    move(point) {
      moved ||= distance(start, point) * viewport.scale > SLACK;
      if (!moved || scene.selected?.id !== object.id) return;
      const to = { x: origin.x + point.x - start.x, y: origin.y + point.y - start.y };
      scene.change(object, handle ? handle.dragTo(to) : within(byWholeCells(origin, to), scene.size, 0));
    },
  };
}

/** @type {(waves: WaveContext, item: import('../objects.js').PaletteItem, start: Point) => Drag} */
function drawingOf({ scene, sendCommand }, item, start) {
  const tidy = (/** @type {Point} */ { x, y }) => ({ x: round(x, 1), y: round(y, 1) });
  let id = 0;
  let last = start;
  return {
    move(point) {
      if (distance(last, point) < TRACE_SPACING) return;
      if (!id && (id = scene.add({ ...item.event, ...tidy(start) }))) sendCommand({ op: 'trace', id, ...tidy(start) });
      if (id) sendCommand({ op: 'trace', id, ...tidy((last = point)) });
    },
  };
}

/** @param {WaveContext} waves */
export function bindEditorPointers(waves) {
  const { scene, stage, pointers, tool, drawing } = waves;
  /** @type {(Drag & { pointer: number }) | null} */
  let drag = null;
  const isOurs = (/** @type {PointerEvent} */ { target }) =>
    target === stage && scene.isCurrent && scene.editable.get() && tool.get() !== 'marker' && !pointers.grabbing.get();

  /** @type {(event: PointerEvent) => Drag | undefined} */
  function begin(event) {
    const item = drawing.get();
    if (item) return drawingOf(waves, item, cellAt(waves, event));
    const hit = hitTest(waves, event);
    if (hit) return dragOf(waves, hit, cellAt(waves, event));
    if (!scene.selected) return undefined;
    // The tap that deselects an object makes no drop.
    scene.select(0);
    return { move() {} };
  }

  /** @param {PointerEvent} event */
  function down(event) {
    if (!isOurs(event) || event.button !== 0 || pointers.painting) return;
    const begun = event.isPrimary && begin(event);
    if (begun) {
      drag = { ...begun, pointer: event.pointerId };
      focusWithoutScrolling(stage);
      stage.setPointerCapture(event.pointerId);
    }
    if (drag) event.stopPropagation();
  }

  /** @param {PointerEvent} event */
  function move(event) {
    if (drag?.pointer === event.pointerId) drag.move(cellAt(waves, event));
    else if (scene.isCurrent) {
      const hit = isOurs(event) && !pointers.painting && !drawing.get() && hitTest(waves, event);
      stage.dataset.hit = hit ? (hit.handle ? 'handle' : 'body') : '';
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

/** @type {(waves: WaveContext) => import('../../../ui/keys.js').Keymap} */
export function editingKeys({ scene, readings, notify }) {
  function next() {
    const object = scene.objects[scene.objects.findIndex(({ id }) => id === scene.selected?.id) + 1];
    scene.select(object?.id ?? 0);
    if (object) notify(nameOf(scene, object));
  }
  if (!scene.selected) return { n: next };

  const object = readings.withPosition(scene.selected);
  /** @type {(names: string[], change: (key: string) => import('../scene.js').Changes) => () => void} */
  const firstOf = (names, change) => () => {
    const key = names.find((name) => keysOf(object).includes(name));
    if (key) scene.change(object, change(key));
  };
  /** @type {(dx: number, dy: number) => () => void} */
  const nudge = (dx, dy) => () => scene.change(object, within({ x: object.x + dx, y: object.y + dy }, scene.size, 0));
  const turn = (/** @type {number} */ by) =>
    firstOf(['angle', 'heading'], (key) => ({ [key]: wrapAngle(object[key] + by) }));
  const grow = (/** @type {number} */ by) =>
    firstOf(['length', 'scale'], (key) => sized(object, key, object[key] * by));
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
    Delete: () => scene.remove(object),
    Backspace: () => scene.remove(object),
    'mod+d': () => scene.duplicate(object),
    Escape: () => scene.select(0),
  };
}
