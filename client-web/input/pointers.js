// Decides what each mouse, pen and finger on the sheet is doing: painting, moving the view, or resting.
import { distance, midpoint } from '../core/math.js';
import { Signal, Value } from '../core/signal.js';
import { Sensor } from './pressure.js';
import { REST_MS, Stroke } from './stroke.js';

/** @typedef {import('../core/math.js').Point} Point */
/** @typedef {import('../core/wire.js').SheetEvent} SheetEvent */
/** @typedef {'tip' | 'eraser' | 'finger'} Grip `finger` only once a pen has been seen; until then a finger is a tip. */
/**
 * The stroke under way. `held` keeps a touch's events back until it has proved to be neither a pinch nor a palm.
 * @typedef {{ id: number, touch: boolean, stroke: Stroke, held: SheetEvent[] | null, timer: number }} Painting
 */

/** Bits of `PointerEvent.buttons`. */
const TIP = 1;
const BARREL = 2;
const ERASER = 32;
/** Screen pixels. Fingertips report up to about 60. */
const PALM_WIDTH = 80;
/** A touch this soon after the pen was near the glass belongs to the hand that holds it. */
const PEN_NEAR_MS = 400;
/** The fingers of most pinches land within this time of each other. */
const TOUCH_HOLD_MS = 120;
/** A second finger still makes a pinch while the first one's stroke is this young or this short. */
const PINCH_MS = 350;
const PINCH_PIXELS = 24;

export class Pointers {
  /** @type {Signal<SheetEvent>} Every stroke event at once, for local ink. */
  drawn = new Signal();
  /** @type {Signal<SheetEvent>} The same objects, when they are fit for the server. */
  committed = new Signal();
  /** The pen's barrel button was pressed. */
  barrel = new Signal();
  /** Where the pointer is on the screen, while it is over the sheet's surface. */
  position = new Value(/** @type {(Point & { touch: boolean }) | null} */ (null));
  /** While true, as when Space is down, dragging moves the view. */
  grabbing = new Value(false);

  #surface;
  #viewport;
  #toolFor;
  /** @type {Painting | null} */
  #painting = null;
  /** @type {Map<number, Point>} The pointers that are moving the view. */
  #movers = new Map();
  /** @type {Map<string, Sensor>} */
  #sensors = new Map();
  #penTime = -Infinity;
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
    return this.#painting !== null;
  }

  /** Ends the stroke under way where it is. Its pointer paints no more until it has lifted. */
  interrupt() {
    this.#finish((stroke) => stroke.end());
  }

  /** Withdraws the stroke under way. */
  cancel() {
    this.#finish((stroke) => stroke.cancel());
  }

  #letGo() {
    this.interrupt();
    this.#movers.clear();
    this.grabbing.set(false);
  }

  get #penSeen() {
    return this.#penTime > -Infinity;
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
    else if (contact) this.#begin(event, event.buttons & ERASER ? 'eraser' : 'tip');
  }

  /** @param {PointerEvent} event */
  #touchDown(event) {
    if (isPalm(event) || event.timeStamp - this.#penTime < PEN_NEAR_MS) return;
    const first = this.#painting;
    const place = this.position.get();
    if (first) {
      const settled = event.timeStamp - first.stroke.startTime > PINCH_MS && first.stroke.travel > PINCH_PIXELS;
      if (!first.touch || settled || !place) return;
      this.cancel();
      this.#movers.set(first.id, place);
    }
    if (this.#movers.size === 0 && !this.grabbing.get()) this.#begin(event, this.#penSeen ? 'finger' : 'tip');
    else if (this.#movers.size < 2) this.#movers.set(event.pointerId, pointOf(event));
  }

  /** @param {PointerEvent} event */
  #notePen(event) {
    this.#penTime = event.timeStamp;
    const barrelDown = (event.buttons & BARREL) !== 0;
    if (barrelDown && !this.#barrelDown) this.barrel.emit();
    this.#barrelDown = barrelDown;
  }

  /** @type {(event: PointerEvent, grip: Grip) => void} */
  #begin(event, grip) {
    // A touch that is still down when the pen lands was the palm.
    if (this.#painting?.touch) this.cancel();
    else this.interrupt();
    this.#movers.clear();
    const tool = this.#toolFor(grip);
    const touch = event.pointerType === 'touch';
    if (!tool) {
      // A finger that cannot paint moves the view, and can be half of a pinch.
      if (touch) this.#movers.set(event.pointerId, pointOf(event));
      return;
    }

    const sensor = this.#sensors.get(event.pointerType) ?? new Sensor();
    this.#sensors.set(event.pointerType, sensor);
    this.position.set({ ...pointOf(event), touch });
    const { x, y, scale } = this.#viewport;
    /** @type {Painting} */
    const painting = /** @type {any} */ ({ id: event.pointerId, touch, held: touch ? [] : null });
    painting.stroke = new Stroke(this.#read(event), {
      tool,
      sensor,
      toSheet: (point) => ({ x: (point.x - x) / scale, y: (point.y - y) / scale }),
      emit: (sample) => this.#route(painting, sample),
    });
    painting.timer = setInterval(() => painting.stroke.rest(performance.now()), REST_MS / 4);
    this.#painting = painting;
  }

  /** @type {(painting: Painting, event: SheetEvent) => void} */
  #route(painting, event) {
    this.drawn.emit(event);
    if (!painting.held) {
      this.committed.emit(event);
      return;
    }
    painting.held.push(event);
    if (event.op === 'down' || event.op === 'cancel') return;
    // Beside a pen, a touch that only rests is a palm, however long it stays.
    const deliberate = !this.#penSeen || painting.stroke.travel > PINCH_PIXELS;
    const ms = Number(event.ms);
    if (event.op === 'up' ? deliberate || ms < PINCH_MS : deliberate && ms >= TOUCH_HOLD_MS) {
      for (const held of painting.held) this.committed.emit(held);
      painting.held = null;
    } else if (event.op === 'up') {
      this.drawn.emit({ op: 'cancel' });
    }
  }

  /** @param {PointerEvent} event */
  #move(event) {
    if (event.pointerType === 'pen') this.#notePen(event);
    const painting = this.#painting;
    const touch = event.pointerType === 'touch';
    if (event.pointerId === painting?.id) {
      this.position.set({ ...pointOf(event), touch });
      if (touch && isPalm(event)) this.cancel();
      else if (!touch && !(event.buttons & (TIP | ERASER))) this.interrupt();
      else for (const part of partsOf(event)) painting.stroke.move(this.#read(part));
    } else if (this.#movers.has(event.pointerId)) {
      this.#moveView(event);
    } else if (!touch && !painting) {
      this.position.set({ ...pointOf(event), touch });
      // A tip that lands while the barrel button is held is reported as a move.
      if (event.button === 0 && event.buttons & TIP) this.#begin(event, 'tip');
    }
  }

  /** @param {PointerEvent} event */
  #moveView(event) {
    const [a, b = a] = this.#movers.values();
    this.#movers.set(event.pointerId, pointOf(event));
    const [c, d = c] = this.#movers.values();
    const spread = distance(a, b) > 0 ? distance(c, d) / distance(a, b) : 1;
    this.#viewport.zoomBy(spread, midpoint(a, b), midpoint(c, d));
    this.position.set(null);
  }

  /** @param {PointerEvent} event */
  #up(event) {
    if (event.pointerType === 'pen') this.#notePen(event);
    this.#movers.delete(event.pointerId);
    if (event.pointerId === this.#painting?.id) this.#finish((stroke) => stroke.end(this.#read(event)));
  }

  /** @param {PointerEvent} event */
  #lose(event) {
    this.#movers.delete(event.pointerId);
    if (event.pointerId !== this.#painting?.id) return;
    // The system cancels a touch that it takes for a palm or for a gesture of its own.
    if (this.#painting.touch && event.type === 'pointercancel') this.cancel();
    else this.interrupt();
  }

  /** @param {(stroke: Stroke) => void} close */
  #finish(close) {
    const painting = this.#painting;
    if (!painting) return;
    this.#painting = null;
    this.#force = 0;
    clearInterval(painting.timer);
    close(painting.stroke);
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

/** @param {PointerEvent} event */
function isPalm(event) {
  return Math.max(event.width, event.height) > PALM_WIDTH;
}

/**
 * The readings that the browser merged into one event. Plain http has only the event itself.
 * @param {PointerEvent} event
 */
function partsOf(event) {
  const parts = event.getCoalescedEvents?.() ?? [];
  return parts.length > 0 ? parts : [event];
}
