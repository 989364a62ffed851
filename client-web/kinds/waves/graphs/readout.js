// Reading a graph: a line that follows the mouse, a finger or the arrow keys, and the values where it stands.
import { focusWithoutScrolling } from '../../../core/focus.js';
import { clamp } from '../../../core/math.js';
import { element, setCssVariables } from '../../../ui/dom.js';
import { COLORS } from '../graphics.js';
import { entryList } from './caption.js';

/** @typedef {import('../../../core/math.js').Point} Point */
/** @typedef {{ name: string, value: string, color: string, at?: Point }} CurveValue `at` is its point on the canvas. */
/**
 * What there is to read on a graph.
 * @typedef {object} Readable
 * @property {Point[]} places a point of the canvas for each sample, in order along the graph
 * @property {boolean} [upright] whether they run down the canvas, and not across it
 * @property {(index: number) => { place: string, values: (CurveValue | false)[] }} read
 */

/** Samples that Shift or a page key moves by. */
const LONG_STEP = 10;
const LINE = { color: COLORS.instrument, width: 0.1, rim: true };

export class Readout {
  #label = element('p', { class: 'graph-readout', hidden: true, 'aria-hidden': 'true' });
  #showEntries = entryList(this.#label);
  #graphics;
  /** @type {{ index: number, pixel: number }[]} The samples that are in view, from the left or the top. */
  #stops = [];
  #upright = false;
  /** @type {number | null} The sample being read. */
  #index = null;
  /** A screen reader is told a value when the line moves, since it would never stop speaking a live one. */
  #moved = false;

  /**
   * @param {import('../graphics.js').Graphics} graphics
   * @param {string} name for a screen reader
   */
  constructor(graphics, name) {
    this.#graphics = graphics;
    const follow = (/** @type {PointerEvent} */ event) => this.#follow(event);
    const attributes = {
      role: 'slider',
      tabindex: 0,
      'aria-label': name,
      'aria-valuenow': 50,
      pointerdown: follow,
      pointermove: follow,
      // A finger hides what it points at, so its readout stays until something else is touched.
      pointerleave: (/** @type {PointerEvent} */ { pointerType }) => pointerType === 'touch' || this.#moveTo(null),
      focus: () => this.#index === null && this.#step(0),
      blur: () => this.#moveTo(null),
      keydown: (/** @type {KeyboardEvent} */ event) => this.#onKey(event),
    };
    this.root = element('div', attributes, graphics.canvas, this.#label);
  }

  /** @param {Readable | undefined} readable of the graph that has just been painted, if it shows anything */
  draw(readable) {
    const { width, height } = this.#graphics;
    const { places = [], upright = false } = readable ?? {};
    this.#upright = upright;
    this.#stops = places
      .map(({ x, y }, index) => ({ index, pixel: upright ? y : x }))
      .filter(({ pixel }) => pixel >= 0 && pixel <= (upright ? height : width))
      .sort((a, b) => a.pixel - b.pixel);
    const stop = this.#stops.find(({ index }) => index === this.#index);
    this.#label.hidden = !stop;
    if (!stop || !readable) return this.#showEntries([]);

    const { place, values: all } = readable.read(stop.index);
    const values = all.flatMap((value) => value || []);
    const ends = upright
      ? [0, width].map((x) => ({ x, y: stop.pixel }))
      : [0, height].map((y) => ({ x: stop.pixel, y }));
    this.#graphics.stroke([ends], LINE);
    for (const { at, color } of values) if (at) this.#graphics.dot(at, 0.32, color);
    this.#showEntries([{ text: '', value: place }, ...values.map(({ value, color }) => ({ text: '', value, color }))]);
    const share = stop.pixel / (upright ? height : width);
    setCssVariables(this.#label, { at: `${100 * share}%` }).classList.toggle('before', share > 0.5);
    if (this.#moved) this.#announce([place, ...values.map(({ name, value }) => `${name} ${value}`)], share);
  }

  /** @type {(parts: string[], share: number) => void} */
  #announce(parts, share) {
    this.#moved = false;
    this.root.setAttribute('aria-orientation', this.#upright ? 'vertical' : 'horizontal');
    this.root.setAttribute('aria-valuenow', (100 * (this.#upright ? 1 - share : share)).toFixed(1));
    this.root.setAttribute('aria-valuetext', parts.join('; '));
  }

  /** @param {number | null} index */
  #moveTo(index) {
    this.#index = index;
    this.#moved = true;
    this.#graphics.repaint();
  }

  /** @param {PointerEvent} event */
  #follow({ type, pointerType, clientX, clientY }) {
    const { x, y } = this.#graphics.canvas.getBoundingClientRect();
    const pixel = this.#upright ? clientY - y : clientX - x;
    const gaps = this.#stops.map((stop) => Math.abs(stop.pixel - pixel));
    this.#moveTo(this.#stops[gaps.indexOf(Math.min(...gaps))]?.index ?? null);
    // A finger that drags gives no focus by itself, and it is the loss of focus that ends its readout.
    if (type === 'pointerdown' && pointerType === 'touch') focusWithoutScrolling(this.root);
  }

  /** @param {number} count of samples to the right or down, from the middle if nothing is being read */
  #step(count) {
    const present = this.#stops.findIndex(({ index }) => index === this.#index);
    const from = present < 0 ? Math.floor(this.#stops.length / 2) : present;
    this.#moveTo(this.#stops[clamp(from + count, 0, this.#stops.length - 1)]?.index ?? null);
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const { key, shiftKey, altKey, ctrlKey, metaKey } = event;
    const [step, up] = [shiftKey ? LONG_STEP : 1, this.#upright ? -1 : 1];
    /** @type {Record<string, number | undefined>} */
    const steps = {
      ArrowLeft: -step,
      ArrowRight: step,
      ArrowUp: up * step,
      ArrowDown: -up * step,
      PageUp: up * LONG_STEP,
      PageDown: -up * LONG_STEP,
      Home: -Infinity,
      End: Infinity,
    };
    const count = steps[key];
    if (key === 'Escape') this.#moveTo(null);
    if (count === undefined || altKey || ctrlKey || metaKey) return;
    // The same keys move the selected object.
    event.stopPropagation();
    event.preventDefault();
    this.#step(count);
  }
}
