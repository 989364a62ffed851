// The paper of the browser check. It draws what each pointer reports, and keeps the statistics of each type.
import { PAPER } from '../core/picture.js';
import { coalescedEvents, keepBrowserGesturesOff } from '../input/pointers.js';
import { element, setCssVariables } from '../ui/dom.js';
import { PointerStats } from './pointer-stats.js';

/** @typedef {import('../core/math.js').Point} Point */

const INK = '#2f5698';
const PALM = '#e3b8b0';
/** In CSS pixels. */
const LINE = { thinnest: 1, thickest: 12, sample: 1.2 };

export class Pad {
  /** @type {Map<string, PointerStats>} By pointer type. */
  stats = new Map();
  /** The type of the pointer that drew last, or ''. */
  latest = '';
  root;

  #canvas = element('canvas', { 'aria-hidden': 'true' });
  #context = /** @type {CanvasRenderingContext2D} */ (this.#canvas.getContext('2d'));
  /** @type {Map<number, { at: Point, ring: HTMLElement }>} The pointers that are down, by id. */
  #down = new Map();
  #changed;

  /**
   * @param {string} hint shown until the first stroke
   * @param {() => void} changed
   */
  constructor(hint, changed) {
    this.#changed = changed;
    this.root = element('div', { class: 'card pad' }, this.#canvas, element('p', {}, hint));
    this.root.addEventListener('pointerdown', (event) => this.#begin(event));
    this.root.addEventListener('pointermove', (event) => this.#move(event));
    this.root.addEventListener('pointerup', (event) => this.#end(event));
    this.root.addEventListener('pointercancel', (event) => this.#end(event));
    keepBrowserGesturesOff(this.root);
    new ResizeObserver(() => this.#wipe()).observe(this.#canvas);
  }

  clear() {
    this.stats.clear();
    this.latest = '';
    this.root.classList.remove('used');
    this.#wipe();
    this.#changed();
  }

  #wipe() {
    this.#canvas.width = this.#canvas.clientWidth * devicePixelRatio;
    this.#canvas.height = this.#canvas.clientHeight * devicePixelRatio;
    this.#context.scale(devicePixelRatio, devicePixelRatio);
    this.#context.lineCap = 'round';
  }

  /** @param {PointerEvent} event */
  #pointOf({ clientX, clientY }) {
    const { left, top } = this.#canvas.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  }

  /** @param {PointerEvent} event */
  #begin(event) {
    const stats = this.stats.get(event.pointerType) ?? new PointerStats();
    this.stats.set(event.pointerType, stats);
    stats.begin(event);
    const ring = element('i', { class: 'contact', hidden: event.pointerType !== 'touch' });
    this.#down.set(event.pointerId, { at: this.#pointOf(event), ring });
    this.root.append(ring);
    this.root.classList.add('used');
    this.root.setPointerCapture(event.pointerId);
    this.#draw(event, [event]);
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const samples = coalescedEvents(event);
    this.stats.get(event.pointerType)?.move(event, samples);
    this.#draw(event, samples);
  }

  /** @param {PointerEvent} event */
  #end(event) {
    this.stats.get(event.pointerType)?.end(event);
    this.#down.get(event.pointerId)?.ring.remove();
    this.#down.delete(event.pointerId);
    this.#changed();
  }

  /**
   * The line is as wide as the pressure, with a dot for each sample. A ring shows the size of a touch.
   * @type {(event: PointerEvent, samples: PointerEvent[]) => void}
   */
  #draw(event, samples) {
    const [contact, stats] = [this.#down.get(event.pointerId), this.stats.get(event.pointerType)];
    if (!contact || !stats) return;
    for (const sample of samples) {
      const [from, to] = [contact.at, this.#pointOf(sample)];
      this.#line(from, to, stats.palmNow ? PALM : INK, LINE.thinnest + LINE.thickest * sample.pressure);
      this.#line(from, from, PAPER, LINE.sample);
      contact.at = to;
    }
    setCssVariables(contact.ring, { ...contact.at, width: event.width, height: event.height });
    contact.ring.classList.toggle('palm', stats.palmNow);
    // A hand that rests beside a pen must not take the pen's place in the list.
    if (event.pointerType !== 'touch' || this.latest !== 'pen' || this.#down.size === 1)
      this.latest = event.pointerType;
    this.#changed();
  }

  /** @type {(from: Point, to: Point, color: string, width: number) => void} */
  #line(from, to, color, width) {
    const context = Object.assign(this.#context, { strokeStyle: color, lineWidth: width });
    context.beginPath();
    context.moveTo(from.x, from.y);
    context.lineTo(to.x + 0.01, to.y); // a line of no length may be left out
    context.stroke();
  }
}
