// Decides what each mouse, pen and finger on the sheet is doing: painting, moving the view, or resting.
import { focusWithoutScrolling } from '../core/focus.js';
import { distance, midpoint } from '../core/math.js';
import { Signal, Value } from '../core/signal.js';
import { leanOf } from './stylus-lean.js';
import { Line, LineQueue } from './line-queue.js';
import { PressureSensor } from './pressure.js';
import { REST_MS, Stroke } from './stroke.js';
import { hasStayed, isIntentional, isPalm, isParked, ALLOWED_CONTACTS, mayPinch, withinReach } from './touch.js';

/** @typedef {import('../core/math.js').Point} Point */
/** @typedef {import('../core/messages.js').SheetEvent} SheetEvent */
/** @typedef {'tip' | 'eraser' | 'finger'} PointerMode `finger` is one that helps a pen; any other finger is a tip. */
/** @typedef {{ id: number, line: Line, stroke: Stroke, timer: number }} ActiveStroke A stroke under way. */

/** Bits of `PointerEvent.buttons`. */
const TIP = 1;
const BARREL = 2;
const ERASER = 32;
/** A touch this soon after the pen was near the glass, and within reach of it, belongs to the hand that holds it. */
const PEN_NEAR_MS = 400;
/** For this long after that, a touch that only rests is still taken for that hand. */
const PEN_IN_USE_MS = 5000;

export class Pointers {
  #queue = new LineQueue();
  /** @type {Signal<import('./line-queue.js').LineEvent>} Every stroke event at once, for local ink. Lines may interleave. */
  drawn = new Signal();
  /** The events to send to the server: those of intentional lines only, one line after another. */
  committed = this.#queue.sent;
  /** The pen's barrel button was pressed. */
  barrel = new Signal();
  /** Where the pointer is on the screen, while it is over the sheet's surface. */
  position = new Value(/** @type {(Point & { touch: boolean }) | null} */ (null));
  /** While true, as when Space is down, dragging moves the view. */
  grabbing = new Value(false);
  /** A finger's mode: null until a pen has touched the sheet, and then `finger` until a finger picks a tool. */
  fingerMode = new Value(/** @type {'finger' | 'tip' | null} */ (null));

  #stage;
  #viewport;
  #toolFor;
  /** @type {Map<number, ActiveStroke>} By pointer. */
  #active = new Map();
  /** @type {{ active: ActiveStroke, from: Point }[]} Two fingers that are a pinch if they stay, or none. */
  #pinchCandidates = [];
  /** @type {Map<number, Point>} The pointers that are moving the view. */
  #panPointers = new Map();
  /** @type {Map<string, PressureSensor>} */
  #sensors = new Map();
  /** Where and when the pen was last near the glass. */
  #pen = { x: 0, y: 0, time: -Infinity };
  #barrelDown = false;
  /** Safari's Force Touch, as a pressure; 0 where there is none. */
  #force = 0;

  /**
   * @param {HTMLElement} stage
   * @param {import('../core/viewport.js').Viewport} viewport
   * @param {(mode: PointerMode) => import('./stroke.js').Tool | null} toolFor null while painting is not possible
   */
  constructor(stage, viewport, toolFor) {
    this.#stage = stage;
    this.#viewport = viewport;
    this.#toolFor = toolFor;
    stage.addEventListener('pointerdown', (event) => this.#down(event));
    stage.addEventListener('pointermove', (event) => this.#move(event));
    stage.addEventListener('pointerup', (event) => this.#up(event));
    stage.addEventListener('pointercancel', (event) => this.#onLost(event));
    stage.addEventListener('lostpointercapture', (event) => this.#onLost(event));
    stage.addEventListener('pointerleave', () => this.position.set(null));
    // webkitForce is 1 at a click and 3 at the hardest press.
    stage.addEventListener('webkitmouseforcechanged', (event) => {
      this.#force = Math.min(Reflect.get(event, 'webkitForce') / 3, 1);
    });
    keepBrowserGesturesOff(stage);
    window.addEventListener('blur', () => this.#releaseAll());
    document.addEventListener('visibilitychange', () => this.#releaseAll());
    viewport.changed.listen(() => this.interrupt());
  }

  get painting() {
    return this.#active.size > 0;
  }

  /** Ends the strokes under way where they are. Their pointers paint no more until they have lifted. */
  interrupt() {
    for (const active of this.#active.values()) this.#end(active);
  }

  /** Withdraws the strokes under way. */
  cancel() {
    for (const active of this.#active.values()) this.#cancelStroke(active);
  }

  #releaseAll() {
    this.interrupt();
    this.#panPointers.clear();
    this.grabbing.set(false);
  }

  /** @param {PointerEvent} event */
  #down(event) {
    focusWithoutScrolling(this.#stage);
    this.#stage.setPointerCapture(event.pointerId);
    if (event.pointerType === 'touch') {
      this.#touchDown(event);
      return;
    }
    if (event.pointerType === 'pen') this.#notePen(event);
    const contact = event.buttons & (TIP | ERASER);
    if (this.grabbing.get() || (!contact && event.pointerType !== 'pen'))
      this.#panPointers.set(event.pointerId, pointOf(event));
    else if (contact) this.#tipDown(event, event.buttons & ERASER ? 'eraser' : 'tip');
  }

  /** @type {(event: PointerEvent, mode: PointerMode) => void} of a pen or a mouse */
  #tipDown(event, mode) {
    for (const active of this.#active.values()) {
      const { touch, moved, place } = active.line;
      // A touch that is still down was the palm, unless it is someone else's line.
      if (!touch) this.#end(active);
      else if (!moved || withinReach(place, pointOf(event))) this.#cancelStroke(active);
    }
    this.#panPointers.clear();
    if (event.pointerType === 'pen') this.fingerMode.set('finger');
    this.#begin(event, mode, ALLOWED_CONTACTS.alone);
  }

  /** @param {PointerEvent} event */
  #touchDown(event) {
    const place = pointOf(event);
    const penNear = event.timeStamp - this.#pen.time < PEN_NEAR_MS;
    if (isPalm(event) || (penNear && withinReach(this.#pen, place)) || this.#pinchCandidates.length > 0) return;
    const others = [...this.#active.values()];
    const mode = this.fingerMode.get() ?? 'tip';
    const active =
      this.#panPointers.size === 0 && !this.grabbing.get() && this.#begin(event, mode, this.#allowedContactsOf(event));
    if (!active) {
      // A finger that cannot paint moves the view, and can be half of a pinch.
      if (this.#panPointers.size < 2) this.#panPointers.set(event.pointerId, place);
    } else if (others.length === 1 && others[0].line.touch && mayPinch(others[0].line, active.line)) {
      this.#pinchCandidates = [others[0], active].map((one) => ({ active: one, from: one.line.place }));
    }
  }

  /** @param {PointerEvent} landing of a touch */
  #allowedContactsOf(landing) {
    const sincePen = landing.timeStamp - this.#pen.time;
    const lines = [...this.#active.values()].map(({ line }) => line);
    if (sincePen < PEN_NEAR_MS || lines.some(({ touch, place }) => !touch || withinReach(place, pointOf(landing))))
      return ALLOWED_CONTACTS.besideHand;
    if (lines.length > 0) return ALLOWED_CONTACTS.farFromFinger;
    return sincePen < PEN_IN_USE_MS || this.fingerMode.get() === 'finger'
      ? ALLOWED_CONTACTS.penInUse
      : ALLOWED_CONTACTS.alone;
  }

  /** @param {PointerEvent} event */
  #notePen(event) {
    this.#pen = { ...pointOf(event), time: event.timeStamp };
    const barrelDown = (event.buttons & BARREL) !== 0;
    if (barrelDown && !this.#barrelDown) this.barrel.emit();
    this.#barrelDown = barrelDown;
  }

  /** @type {(event: PointerEvent, mode: PointerMode, allowedContacts: Line['allowedContacts']) => ActiveStroke | null} */
  #begin(event, mode, allowedContacts) {
    const tool = this.#toolFor(mode);
    if (!tool) return null;
    const sensor = this.#sensors.get(event.pointerType) ?? new PressureSensor();
    this.#sensors.set(event.pointerType, sensor);
    const line = new Line(event, allowedContacts);
    this.position.set({ ...line.place, touch: line.touch });
    const stroke = new Stroke(this.#read(event), {
      tool,
      sensor,
      toSheet: this.#viewport.fixedToSheet(),
      emit: (sample) => this.#route(line, sample),
    });
    const timer = setInterval(() => stroke.rest(performance.now()), REST_MS / 4);
    const active = { id: event.pointerId, line, stroke, timer };
    this.#active.set(active.id, active);
    return active;
  }

  /**
   * A touch's events are kept from the server until it has proved to be no pinch, palm or graze.
   * @type {(line: Line, event: SheetEvent) => void}
   */
  #route(line, event) {
    line.unsent.push(event);
    line.ended = event.op === 'up' || event.op === 'cancel';
    this.drawn.emit({ line, event });
    const undecided = event.op === 'cancel' || this.#pinchCandidates.length > 0;
    if (!line.touch || this.#queue.has(line) || (!undecided && isIntentional(line, Number(event.ms))))
      this.#queue.push(line);
    else if (event.op === 'up') this.drawn.emit({ line, event: { op: 'cancel' } });
  }

  /** @param {PointerEvent} event */
  #move(event) {
    if (event.pointerType === 'pen') this.#notePen(event);
    this.#decidePinch(event.timeStamp);
    const active = this.#active.get(event.pointerId);
    if (active) {
      this.#paint(active, event);
    } else if (this.#panPointers.has(event.pointerId)) {
      this.#moveView([[event.pointerId, pointOf(event)]]);
    } else if (event.pointerType !== 'touch') {
      this.position.set({ ...pointOf(event), touch: false });
      // A tip that lands while the barrel button is held is reported as a move.
      if (event.button === 0 && event.buttons & TIP) this.#tipDown(event, 'tip');
    }
  }

  /** @type {(active: ActiveStroke, event: PointerEvent) => void} */
  #paint(active, event) {
    const { line, stroke } = active;
    this.position.set({ ...pointOf(event), touch: line.touch });
    if (!line.touch && !(event.buttons & (TIP | ERASER))) return this.#end(active);
    // A palm lands small, and spreads.
    if (line.touch && isPalm(event) && !line.moved && !this.#queue.has(line)) return this.#cancelStroke(active);
    line.follow(pointOf(event));
    for (const part of coalescedEvents(event)) stroke.move(this.#read(part));
    if (!line.moved || !this.#queue.has(line)) return;
    // A parked finger must not keep this line waiting. Close by, it is the hand that holds the tablet.
    for (const other of this.#active.values()) {
      if (!isParked(other.line, event.timeStamp)) continue;
      if (withinReach(other.line.place, line.place)) this.#cancelStroke(other);
      else this.#end(other);
    }
  }

  /**
   * Two fingers that have stayed give up their lines, and the view catches up with them.
   * @param {number} time
   */
  #decidePinch(time) {
    const pair = this.#pinchCandidates;
    if (pair.length === 0 || !hasStayed(pair[1].active.line, time)) return;
    this.cancel();
    for (const { active, from } of pair) this.#panPointers.set(active.id, from);
    this.#moveView(pair.map(({ active }) => [active.id, active.line.place]));
  }

  /** @param {[id: number, place: Point][]} moves */
  #moveView(moves) {
    const [a, b = a] = this.#panPointers.values();
    for (const [id, place] of moves) this.#panPointers.set(id, place);
    const [c, d = c] = this.#panPointers.values();
    const spread = distance(a, b) > 0 ? distance(c, d) / distance(a, b) : 1;
    this.#viewport.zoomBy(spread, midpoint(a, b), midpoint(c, d));
    this.position.set(null);
  }

  /** @param {PointerEvent} event */
  #up(event) {
    if (event.pointerType === 'pen') this.#notePen(event);
    this.#decidePinch(event.timeStamp);
    this.#panPointers.delete(event.pointerId);
    const active = this.#active.get(event.pointerId);
    active?.line.follow(pointOf(event));
    if (active) this.#end(active, this.#read(event));
  }

  /** @param {PointerEvent} event */
  #onLost(event) {
    this.#panPointers.delete(event.pointerId);
    const active = this.#active.get(event.pointerId);
    if (!active) return;
    // The system cancels a touch that it takes for a palm or for a gesture of its own.
    if (active.line.touch && event.type === 'pointercancel') this.#cancelStroke(active);
    else this.#end(active);
  }

  /** @type {(active: ActiveStroke, lift?: import('./stroke.js').Reading) => void} */
  #end(active, lift) {
    this.#forget(active);
    active.stroke.end(lift);
  }

  /** @param {ActiveStroke} active */
  #cancelStroke(active) {
    this.#forget(active);
    active.stroke.cancel();
  }

  /** @param {ActiveStroke} active */
  #forget({ id, timer }) {
    this.#active.delete(id);
    this.#pinchCandidates = [];
    this.#force = 0;
    clearInterval(timer);
  }

  /** @param {PointerEvent} event */
  #read(event) {
    return { ...pointOf(event), pressure: this.#force || event.pressure, lean: leanOf(event), time: event.timeStamp };
  }
}

/** @param {HTMLElement} surface */
export function keepBrowserGesturesOff(surface) {
  // Left alone, these bring up menus, Look Up, and iPad Scribble, which swallows quick strokes.
  for (const type of ['contextmenu', 'webkitmouseforcewillbegin', 'touchstart', 'touchmove']) {
    surface.addEventListener(type, (event) => event.preventDefault(), { passive: false });
  }
}

/** @param {PointerEvent} event */
function pointOf(event) {
  return { x: event.clientX, y: event.clientY };
}

/**
 * The readings that the browser merged into one event. Plain http has only the event itself.
 * @param {PointerEvent} event
 */
export function coalescedEvents(event) {
  // safari-lacks getCoalescedEvents: the event itself is then the one reading.
  const parts = event.getCoalescedEvents?.() ?? [];
  return parts.length > 0 ? parts : [event];
}
