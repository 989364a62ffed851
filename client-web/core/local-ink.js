// The painter's own strokes, drawn at once on a clear layer over the picture. The drawn part shrinks from its tail as
// the server's picture takes over, so that only what is still on its way is ever local.
import { Curve } from './curve.js';
import { distance } from './math.js';

/** @typedef {import('./curve.js').Dot} Dot */
/** @typedef {import('./messages.js').SheetEvent} SheetEvent */
/**
 * How one stroke looks. `radius` is asked once for each sample, in order, with the travel and time since the last.
 * `strength` then gives the share of `opacity` that is left at that sample.
 * @typedef {{ color: string, opacity: number, radius: (sample: SheetEvent, pixels: number, ms: number) => number,
 *   strength: () => number }} PreviewBrush
 */
/** @typedef {{ event: SheetEvent, dots: Dot[], strength: number }} Span What one sample adds to a stroke. */
/** @typedef {{ line: object, brush: PreviewBrush, curve: Curve, spans: Span[], up?: SheetEvent, fadeStart?: number }} PreviewStroke */

const FADE_MS = 120;
/** A stroke less opaque than this would show darker where it lies over the server's. */
const SOLID = 0.9;

export class LocalInk {
  canvas = document.createElement('canvas');
  #context = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext('2d'));
  /** @type {PreviewStroke[]} */
  #strokes = [];
  /** @type {WeakSet<PreviewStroke>} */
  #undone = new WeakSet();
  #isShown;
  #scheduled = false;
  /** What the last frame drew on. */
  #dirty = emptyBounds();

  /** @param {(event: SheetEvent) => boolean} isShown whether the server's picture has this event in it */
  constructor(isShown) {
    this.#isShown = isShown;
  }

  /** @param {{ width: number, height: number }} size */
  reset({ width, height }) {
    this.#strokes = [];
    this.canvas.width = width;
    this.canvas.height = height;
  }

  /** Drops every stroke, whether or not the picture has it. */
  clear() {
    this.#strokes = [];
    this.refresh();
  }

  /** @type {(line: object, down: SheetEvent, brush: PreviewBrush) => void} `line` tells this stroke from others under way */
  begin(line, down, brush) {
    const dot = dotOf(brush, down, down);
    this.#strokes.push({ line, brush, curve: new Curve(dot), spans: [{ event: down, dots: [dot], strength: 1 }] });
    this.refresh();
  }

  /** @type {(line: object, event: SheetEvent) => void} */
  add(line, event) {
    const stroke = this.#strokes.find((one) => one.line === line);
    if (!stroke) return;
    if (event.op === 'cancel') this.#strokes = this.#strokes.filter((one) => one !== stroke);
    else if (event.op === 'up') stroke.up = event;
    else
      stroke.spans.push({
        event,
        dots: stroke.curve.extend(dotOf(stroke.brush, stroke.spans[stroke.spans.length - 1].event, event)),
        strength: stroke.brush.strength(),
      });
    this.refresh();
  }

  /**
   * Hides the newest stroke, or shows it again, while the server has yet to hear of it.
   * @param {string} op of any event that is no part of a stroke
   */
  applyUndo(op) {
    const newest = this.#strokes.map((stroke) => this.#undone.has(stroke)).lastIndexOf(false);
    if (op === 'undo' && newest >= 0) this.#undone.add(this.#strokes[newest]);
    if (op === 'redo') this.#undone.delete(this.#strokes[newest + 1]);
    this.refresh();
  }

  /** Redraws before the next display frame. Call it when the picture has changed. */
  refresh() {
    if (!this.#scheduled) requestAnimationFrame((now) => this.#draw(now));
    this.#scheduled = true;
  }

  /** @param {number} now */
  #draw(now) {
    this.#scheduled = false;
    const { left, top, right, bottom } = this.#dirty;
    if (right > left) this.#context.clearRect(left, top, right - left, bottom - top);
    this.#dirty = emptyBounds();
    for (const stroke of this.#strokes) {
      // The newest span that the picture has stays, so that the two overlap and never show a gap.
      while (stroke.spans.length > 1 && this.#isShown(stroke.spans[1].event)) stroke.spans.shift();
      if (stroke.up && this.#isShown(stroke.up)) stroke.fadeStart ??= now;
    }
    this.#strokes = this.#strokes.filter(({ fadeStart = now }) => now - fadeStart < FADE_MS);
    for (const { brush, spans, fadeStart = now } of this.#strokes.filter((stroke) => !this.#undone.has(stroke))) {
      this.#context.globalAlpha = brush.opacity * spans[0].strength * (1 - (now - fadeStart) / FADE_MS);
      this.#context.fillStyle = brush.color;
      this.#fill(spans.flatMap(({ dots }) => dots));
      if (brush.opacity < SOLID && this.#isShown(spans[0].event)) this.#cutOut(spans[0].dots);
    }
    // An empty layer would still be blended over the picture on every frame.
    this.canvas.hidden = this.#strokes.length === 0;
    if (this.#strokes.some((stroke) => stroke.fadeStart !== undefined)) this.refresh();
  }

  /** @param {Dot[]} dots */
  #cutOut(dots) {
    this.#context.globalAlpha = 1;
    this.#context.globalCompositeOperation = 'destination-out';
    this.#fill(dots);
    this.#context.globalCompositeOperation = 'source-over';
  }

  /**
   * Fills a capsule from each dot to the next, as one shape, so that a thin wash does not darken where they overlap.
   * @param {Dot[]} dots
   */
  #fill(dots) {
    const context = this.#context;
    const dirty = this.#dirty;
    context.beginPath();
    dots.forEach((to, index) => {
      const from = dots[index - 1] ?? to;
      const left = Math.atan2(to.y - from.y, to.x - from.x) + Math.PI / 2;
      context.moveTo(from.x + from.radius * Math.cos(left), from.y + from.radius * Math.sin(left));
      context.arc(from.x, from.y, from.radius, left, left + Math.PI);
      context.arc(to.x, to.y, to.radius, left - Math.PI, left);
      dirty.left = Math.min(dirty.left, Math.floor(to.x - to.radius) - 1);
      dirty.top = Math.min(dirty.top, Math.floor(to.y - to.radius) - 1);
      dirty.right = Math.max(dirty.right, Math.ceil(to.x + to.radius) + 1);
      dirty.bottom = Math.max(dirty.bottom, Math.ceil(to.y + to.radius) + 1);
    });
    context.fill();
  }
}

function emptyBounds() {
  return { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
}

/** @type {(brush: PreviewBrush, previous: SheetEvent, event: SheetEvent) => Dot} */
function dotOf(brush, previous, event) {
  const [from, to] = [previous, event].map(({ x, y }) => ({ x: Number(x), y: Number(y) }));
  return {
    ...to,
    radius: brush.radius(event, distance(from, to), Number(event.ms) - Number(previous.ms)),
  };
}
