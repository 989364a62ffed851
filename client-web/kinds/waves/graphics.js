// A 2D canvas for overlays and graphs. It matches the device's pixels, repaints at most once a frame, and draws in ems.
import { element } from '../../ui/dom.js';

/** @typedef {import('../../core/math.js').Point} Point */
/** @typedef {{ color: string, width: number, dash?: number[], rim?: boolean }} Line Lengths are in ems. */

/** Bright on the dark of a graph, and told apart without red or green. */
export const COLORS = {
  probes: ['#ffd83d', '#5fe0ff'],
  measured: '#ffd83d',
  theory: '#ffffff',
  energy: '#5fe0ff',
  potential: '#9aa4b5',
  instrument: '#ffffff',
  selection: '#7dffc4',
  axis: '#c9ced8',
  grid: '#ffffff2e',
  dark: '#12151b',
};

/** Ems of dark on each side of a line over the waves. */
const RIM = 0.11;

export class Graphics {
  canvas = element('canvas', { 'aria-hidden': 'true' });
  context = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext('2d'));
  /** In CSS pixels. The em is the canvas's font size, so the style sheet scales all of it for a projector. */
  width = 0;
  height = 0;
  em = 14;
  #family = '';
  #paint;
  #wanted = false;

  /** @param {(graphics: Graphics) => void} paint */
  constructor(paint) {
    this.#paint = paint;
    new ResizeObserver(([{ contentRect }]) => {
      const { fontSize, fontFamily } = getComputedStyle(this.canvas);
      ({ width: this.width, height: this.height } = contentRect);
      this.em = parseFloat(fontSize) || this.em;
      this.#family = fontFamily;
      this.repaint();
    }).observe(this.canvas);
  }

  repaint() {
    if (this.#wanted) return;
    this.#wanted = true;
    requestAnimationFrame(() => {
      this.#wanted = false;
      if (this.width < 1 || this.height < 1) return;
      const { canvas, context } = this;
      const [width, height] = [this.width, this.height].map((side) => Math.round(side * devicePixelRatio));
      if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
      context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
      context.clearRect(0, 0, this.width, this.height);
      context.lineCap = context.lineJoin = 'round';
      context.textBaseline = 'middle';
      this.#paint(this);
    });
  }

  /** @type {(lines: Point[][], style: Line) => void} */
  stroke(lines, { color, width, dash = [], rim }) {
    const { context, em } = this;
    this.#buildPath(lines);
    context.setLineDash(dash.map((length) => length * em));
    if (rim) this.#strokePath(COLORS.dark, width + 2 * RIM);
    this.#strokePath(color, width);
    context.setLineDash([]);
  }

  /** @type {(points: Point[], color: string) => void} */
  fill(points, color) {
    this.#buildPath([points]);
    this.context.fillStyle = color;
    this.context.fill();
  }

  /** @type {(centre: Point, radius: number, color: string) => void} with a dark rim; the radius is in ems */
  dot({ x, y }, radius, color) {
    const { context } = this;
    context.beginPath();
    context.arc(x, y, radius * this.em, 0, 2 * Math.PI);
    this.#strokePath(COLORS.dark, 2 * RIM);
    context.fillStyle = color;
    context.fill();
  }

  /** @type {(text: string, at: Point, style: { color: string, size?: number, align?: CanvasTextAlign, rim?: boolean }) => void} */
  write(text, { x, y }, { color, size = 1, align = 'center', rim = false }) {
    Object.assign(this.context, { font: this.#font(size), fillStyle: color, textAlign: align });
    if (rim)
      Object.assign(this.context, { strokeStyle: COLORS.dark, lineWidth: 4 * RIM * this.em }).strokeText(text, x, y);
    this.context.fillText(text, x, y);
  }

  /** @type {(text: string, size?: number) => number} its width in pixels */
  measure(text, size = 1) {
    this.context.font = this.#font(size);
    return this.context.measureText(text).width;
  }

  /** @type {(text: string, centre: Point, size?: number, color?: string) => void} in a dark box, to be read over any waves */
  labelBox(text, { x, y }, size = 1.1, color = COLORS.instrument) {
    const reach = this.measure(text, size) / 2 - 0.2 * size * this.em;
    const ends = [x - reach, x + reach].map((end) => ({ x: end, y }));
    this.stroke([ends], { color: COLORS.dark, width: 1.7 * size });
    this.write(text, { x, y: y + 0.05 * this.em }, { color, size });
  }

  /** @param {number} size */
  #font(size) {
    return `600 ${size * this.em}px ${this.#family}`;
  }

  /** @param {Point[][]} lines */
  #buildPath(lines) {
    this.context.beginPath();
    for (const points of lines.filter(({ length }) => length > 0)) {
      this.context.moveTo(points[0].x, points[0].y);
      for (const { x, y } of points) this.context.lineTo(x, y);
    }
  }

  /** @type {(color: string, width: number) => void} */
  #strokePath(color, width) {
    Object.assign(this.context, { strokeStyle: color, lineWidth: width * this.em });
    this.context.stroke();
  }
}

/**
 * Round numbers between two values, no closer together than `least`.
 * @type {(low: number, high: number, least: number) => number[]}
 */
export function roundNumbers(low, high, least) {
  if (!(least > 0 && least < Infinity)) return [];
  const decade = 10 ** Math.floor(Math.log10(least));
  const step = decade * ([1, 2, 5].find((multiple) => multiple * decade >= least) ?? 10);
  const first = Math.ceil(low / step - 1e-9);
  return Array.from({ length: Math.floor(high / step + 1e-9) - first + 1 }, (_, i) => (first + i) * step);
}
