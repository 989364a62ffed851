// Decides what each mouse, pen and finger on the sheet is doing: painting, moving the view, or resting.
import { distance, midpoint } from '../core/math.js';
import { Signal, Value } from '../core/signal.js';
import { Line, LineQueue } from './line-queue.js';
import { Sensor } from './pressure.js';
import { REST_MS, Stroke } from './stroke.js';
import { hasStayed, isMeant, isPalm, isParked, MARKS, mayPinch, withinReach } from './touch.js';

/** @typedef {import('../core/math.js').Point} Point */
/** @typedef {import('../core/wire.js').SheetEvent} SheetEvent */
/** @typedef {'tip' | 'eraser' | 'finger'} Grip `finger` is one that helps a pen; any other finger is a tip. */
/** @typedef {{ id: number, line: Line, stroke: Stroke, timer: number }} Painting A stroke under way. */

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
  /** The same events, when they are fit for the server, one line after another. */
  committed = this.#queue.sent;
  /** The pen's barrel button was pressed. */
  barrel = new Signal();
  /** Where the pointer is on the screen, while it is over the sheet's surface. */
  position = new Value(/** @type {(Point & { touch: boolean }) | null} */ (null));
  /** While true, as when Space is down, dragging moves the view. */
  grabbing = new Value(false);
  /** A finger's grip: null until a pen has touched the sheet, and then `finger` until a finger picks a tool. */
  fingerGrip = new Value(/** @type {'finger' | 'tip' | null} */ (null));

  #surface;
  #viewport;
  #toolFor;
  /** @type {Map<number, Painting>} By pointer. */
  #paintings = new Map();
  /** @type {{ painting: Painting, from: Point }[]} Two fingers that are a pinch if they stay, or none. */
  #pair = [];
  /** @type {Map<number, Point>} The pointers that are moving the view. */
  #movers = new Map();
  /** @type {Map<string, Sensor>} */
  #sensors = new Map();
  /** Where and when the pen was last near the glass. */
  #pen = { x: 0, y: 0, time: -Infinity };
  #barrelDown = false;
  /** Safari's Force Touch, as a pressure; 0 where there is none. */
  #force = 0;

  /**
   * @param {HTMLElement} surface
   * @param {import('../core/viewport.js').Viewport} viewport
   * @param {(grip: Grip) => import('./stroke.js').Tool | null} toolFor null while painting is not possible
   */
  constructor(surface, viewport, toolFor) {
    this.#surface = surface;
    this.#viewport = viewport;
    this.#toolFor = toolFor;
    surface.addEventListener('pointerdown', (event) => this.#down(event));
    surface.addEventListener('pointermove', (event) => this.#move(event));
    surface.addEventListener('pointerup', (event) => this.#up(event));
    surface.addEventListener('pointercancel', (event) => this.#lose(event));
    surface.addEventListener('lostpointercapture', (event) => this.#lose(event));
    surface.addEventListener('pointerleave', () => this.position.set(null));
    // webkitForce is 1 at a click and 3 at the hardest press.
    surface.addEventListener('webkitmouseforcechanged', (event) => {
      this.#force = Math.min(Reflect.get(event, 'webkitForce') / 3, 1);
    });
    // Left alone, these bring up menus, Look Up, and iPad Scribble, which swallows quick strokes.
    for (const type of ['contextmenu', 'webkitmouseforcewillbegin', 'touchstart', 'touchmove']) {
      surface.addEventListener(type, (event) => event.preventDefault(), { passive: false });
    }
    window.addEventListener('blur', () => this.#letGo());
    document.addEventListener('visibilitychange', () => this.#letGo());
    viewport.changed.listen(() => this.interrupt());
  }

  get painting() {
    return this.#paintings.size > 0;
  }

  /** Ends the strokes under way where they are. Their pointers paint no more until they have lifted. */
  interrupt() {
    for (const painting of this.#paintings.values()) this.#end(painting);
  }

  /** Withdraws the strokes under way. */
  cancel() {
    for (const painting of this.#paintings.values()) this.#withdraw(painting);
  }

  #letGo() {
    this.interrupt();
    this.#movers.clear();
    this.grabbing.set(false);
  }

  /** @param {PointerEvent} event */
  #down(event) {
    this.#surface.focus({ preventScroll: true });
    this.#surface.setPointerCapture(event.pointerId);
    if (event.pointerType === 'touch') {
      this.#touchDown(event);
      return;
    }
    if (event.pointerType === 'pen') this.#notePen(event);
    const contact = event.buttons & (TIP | ERASER);
    if (this.grabbing.get() || (!contact && event.pointerType !== 'pen'))
      this.#movers.set(event.pointerId, pointOf(event));
    else if (contact) this.#tipDown(event, event.buttons & ERASER ? 'eraser' : 'tip');
  }

  /** @type {(event: PointerEvent, grip: Grip) => void} of a pen or a mouse */
  #tipDown(event, grip) {
    for (const painting of this.#paintings.values()) {
      const { touch, moved, place } = painting.line;
      // A touch that is still down was the palm, unless it is someone else's line.
      if (!touch) this.#end(painting);
      else if (!moved || withinReach(place, pointOf(event))) this.#withdraw(painting);
    }
    this.#movers.clear();
    if (event.pointerType === 'pen') this.fingerGrip.set('finger');
    this.#begin(event, grip, MARKS.alone);
  }

  /** @param {PointerEvent} event */
  #touchDown(event) {
    const place = pointOf(event);
    const penNear = event.timeStamp - this.#pen.time < PEN_NEAR_MS;
    if (isPalm(event) || (penNear && withinReach(this.#pen, place)) || this.#pair.length > 0) return;
    const others = [...this.#paintings.values()];
    const grip = this.fingerGrip.get() ?? 'tip';
    const painting = this.#movers.size === 0 && !this.grabbing.get() && this.#begin(event, grip, this.#marksOf(event));
    if (!painting) {
      // A finger that cannot paint moves the view, and can be half of a pinch.
      if (this.#movers.size < 2) this.#movers.set(event.pointerId, place);
    } else if (others.length === 1 && others[0].line.touch && mayPinch(others[0].line, painting.line)) {
      this.#pair = [others[0], painting].map((one) => ({ painting: one, from: one.line.place }));
    }
  }

  /** @param {PointerEvent} landing of a touch */
  #marksOf(landing) {
    const sincePen = landing.timeStamp - this.#pen.time;
    const lines = [...this.#paintings.values()].map(({ line }) => line);
    if (sincePen < PEN_NEAR_MS || lines.some(({ touch, place }) => !touch || withinReach(place, pointOf(landing))))
      return MARKS.besideHand;
    if (lines.length > 0) return MARKS.farFromFinger;
    return sincePen < PEN_IN_USE_MS || this.fingerGrip.get() === 'finger' ? MARKS.penInUse : MARKS.alone;
  }

  /** @param {PointerEvent} event */
  #notePen(event) {
    this.#pen = { ...pointOf(event), time: event.timeStamp };
    const barrelDown = (event.buttons & BARREL) !== 0;
    if (barrelDown && !this.#barrelDown) this.barrel.emit();
    this.#barrelDown = barrelDown;
  }

  /** @type {(event: PointerEvent, grip: Grip, marks: Line['marks']) => Painting | null} */
  #begin(event, grip, marks) {
    const tool = this.#toolFor(grip);
    if (!tool) return null;
    const sensor = this.#sensors.get(event.pointerType) ?? new Sensor();
    this.#sensors.set(event.pointerType, sensor);
    const line = new Line(event, marks);
    this.position.set({ ...line.place, touch: line.touch });
    const { x, y, scale } = this.#viewport;
    const stroke = new Stroke(this.#read(event), {
      tool,
      sensor,
      toSheet: (point) => ({ x: (point.x - x) / scale, y: (point.y - y) / scale }),
      emit: (sample) => this.#route(line, sample),
    });
    const timer = setInterval(() => stroke.rest(performance.now()), REST_MS / 4);
    const painting = { id: event.pointerId, line, stroke, timer };
    this.#paintings.set(painting.id, painting);
    return painting;
  }

  /**
   * A touch's events are kept from the server until it has proved to be no pinch, palm or graze.
   * @type {(line: Line, event: SheetEvent) => void}
   */
  #route(line, event) {
    line.unsent.push(event);
    line.ended = event.op === 'up' || event.op === 'cancel';
    this.drawn.emit({ line, event });
    const undecided = event.op === 'cancel' || this.#pair.length > 0;
    if (!line.touch || this.#queue.has(line) || (!undecided && isMeant(line, Number(event.ms)))) this.#queue.offer(line);
    else if (event.op === 'up') this.drawn.emit({ line, event: { op: 'cancel' } });
  }

  /** @param {PointerEvent} event */
  #move(event) {
    if (event.pointerType === 'pen') this.#notePen(event);
    this.#settlePair(event.timeStamp);
    const painting = this.#paintings.get(event.pointerId);
    if (painting) {
      this.#paint(painting, event);
    } else if (this.#movers.has(event.pointerId)) {
      this.#moveView([[event.pointerId, pointOf(event)]]);
    } else if (event.pointerType !== 'touch') {
      this.position.set({ ...pointOf(event), touch: false });
      // A tip that lands while the barrel button is held is reported as a move.
      if (event.button === 0 && event.buttons & TIP) this.#tipDown(event, 'tip');
    }
  }

  /** @type {(painting: Painting, event: PointerEvent) => void} */
  #paint(painting, event) {
    const { line, stroke } = painting;
    this.position.set({ ...pointOf(event), touch: line.touch });
    if (!line.touch && !(event.buttons & (TIP | ERASER))) return this.#end(painting);
    // A palm lands small, and spreads.
    if (line.touch && isPalm(event) && !line.moved && !this.#queue.has(line)) return this.#withdraw(painting);
    line.follow(pointOf(event));
    for (const part of partsOf(event)) stroke.move(this.#read(part));
    if (!line.moved || !this.#queue.has(line)) return;
    // A parked finger must not keep this line waiting. Close by, it is the hand that holds the tablet.
    for (const other of this.#paintings.values()) {
      if (!isParked(other.line, event.timeStamp)) continue;
      if (withinReach(other.line.place, line.place)) this.#withdraw(other);
      else this.#end(other);
    }
  }

  /**
   * Two fingers that have stayed give up their lines, and the view catches up with them.
   * @param {number} time
   */
  #settlePair(time) {
    const pair = this.#pair;
    if (pair.length === 0 || !hasStayed(pair[1].painting.line, time)) return;
    this.cancel();
    for (const { painting, from } of pair) this.#movers.set(painting.id, from);
    this.#moveView(pair.map(({ painting }) => [painting.id, painting.line.place]));
  }

  /** @param {[id: number, place: Point][]} moves */
  #moveView(moves) {
    const [a, b = a] = this.#movers.values();
    for (const [id, place] of moves) this.#movers.set(id, place);
    const [c, d = c] = this.#movers.values();
    const spread = distance(a, b) > 0 ? distance(c, d) / distance(a, b) : 1;
    this.#viewport.zoomBy(spread, midpoint(a, b), midpoint(c, d));
    this.position.set(null);
  }

  /** @param {PointerEvent} event */
  #up(event) {
    if (event.pointerType === 'pen') this.#notePen(event);
    this.#settlePair(event.timeStamp);
    this.#movers.delete(event.pointerId);
    const painting = this.#paintings.get(event.pointerId);
    painting?.line.follow(pointOf(event));
    if (painting) this.#end(painting, this.#read(event));
  }

  /** @param {PointerEvent} event */
  #lose(event) {
    this.#movers.delete(event.pointerId);
    const painting = this.#paintings.get(event.pointerId);
    if (!painting) return;
    // The system cancels a touch that it takes for a palm or for a gesture of its own.
    if (painting.line.touch && event.type === 'pointercancel') this.#withdraw(painting);
    else this.#end(painting);
  }

  /** @type {(painting: Painting, lift?: import('./stroke.js').Reading) => void} */
  #end(painting, lift) {
    this.#forget(painting);
    painting.stroke.end(lift);
  }

  /** @param {Painting} painting */
  #withdraw(painting) {
    this.#forget(painting);
    painting.stroke.cancel();
  }

  /** @param {Painting} painting */
  #forget({ id, timer }) {
    this.#paintings.delete(id);
    this.#pair = [];
    this.#force = 0;
    clearInterval(timer);
  }

  /** @param {PointerEvent} event */
  #read(event) {
    return { ...pointOf(event), pressure: this.#force || event.pressure, time: event.timeStamp };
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
function partsOf(event) {
  const parts = event.getCoalescedEvents?.() ?? [];
  return parts.length > 0 ? parts : [event];
}
