// What the graphs have in common: a dark card with a caption, and a line of the sheet as an axis.
import { element, setCssVariables } from '../../../ui/dom.js';
import { placed, radians } from '../geometry.js';
import { formatNumber, lengthUnit } from '../quantities.js';
import { COLORS, roundNumbers, Graphics } from '../graphics.js';

/** @typedef {import('../../../core/math.js').Point} Point */
/** @typedef {import('../geometry.js').SceneObject} SceneObject */
/** @typedef {{ text: string, value?: string, color?: string, dotted?: boolean }} Entry of a caption */

/** In ems. A trace must be read from the back of a room. */
export const TRACE = 0.26;
/** Sparse, so that a trace which agrees with it still shows between the dots. */
export const DOTTED = { width: 0.3, dash: [0, 0.85] };
export const GRID = { color: COLORS.grid, width: 0.08 };
export const NUMBERS = { color: COLORS.axis, size: 0.9 };

export class Graph {
  #caption = element('figcaption');
  #captioned = '';

  /**
   * @param {string} className the card's CSS class
   * @param {(graphics: Graphics, graph: Graph) => void} paint
   */
  constructor(className, paint) {
    this.graphics = new Graphics((graphics) => paint(graphics, this));
    const plot = element('div', {}, this.graphics.canvas);
    this.root = element('figure', { class: `graph ${className}`, hidden: true }, this.#caption, plot);
  }

  /** @param {boolean} shown */
  refresh(shown) {
    this.root.hidden = !shown;
    if (shown) this.graphics.repaint();
  }

  /** @param {(Entry | false | null)[]} entries one with a colour is the key to a trace */
  caption(entries) {
    const captioned = JSON.stringify(entries);
    if (captioned === this.#captioned) return;
    this.#captioned = captioned;
    this.#caption.replaceChildren(...entries.flatMap((entry) => (entry ? [captionEntry(entry)] : [])));
  }
}

/** @param {Entry} entry */
function captionEntry({ text, value, color, dotted = false }) {
  const key = color ? [setCssVariables(element('i', { class: dotted && 'dotted' }), { color })] : [];
  return element('span', {}, ...key, text, ...(value ? [' ', element('b', {}, value)] : []));
}

/** @type {(line: SceneObject) => boolean} whether it runs more down the sheet than across */
export const isSteep = ({ angle }) => Math.abs(Math.sin(radians(angle))) > Math.SQRT1_2;

/** @type {(line: SceneObject, count: number) => Point[]} the middles of that many equal parts of it */
export const pointsAlong = (line, count) =>
  Array.from({ length: count }, (_, i) => placed(line, { x: ((i + 0.5) / count - 0.5) * line.length, y: 0 }));

/**
 * Axes for values along a line of the sheet. Where the graph runs the same way as the line, each lies level with its
 * place on the sheet, at any zoom. Draws the distances from the line's middle.
 * @param {Graphics} graphics
 * @param {import('../panel.js').WaveContext} waves
 * @param {SceneObject} line
 * @param {boolean} upright whether the graph stands beside the sheet, with values rising to the right
 * @returns {(point: Point, share: number) => Point} where to plot a share of the full height
 */
export function axesAlong(graphics, { scene, viewport }, line, upright) {
  const { width, height, em } = graphics;
  const gutter = (upright ? 3.3 : 1.5) * em;
  const span = upright ? height : width;
  const axis = isSteep(line) ? 'y' : 'x';
  const [start, scale] =
    upright === isSteep(line) && !viewport.projection
      ? [viewport[axis] - graphics.canvas.getBoundingClientRect()[axis], viewport.scale]
      : [0, span / (axis === 'y' ? scene.size.height : scene.size.width)];
  const along = (/** @type {Point} */ point) => start + (point[axis] + 0.5) * scale;
  /** @type {(point: Point, share: number) => Point} */
  const plot = (point, share) =>
    upright
      ? { x: gutter + share * (width - gutter - TRACE * em), y: along(point) }
      : { x: along(point), y: height - gutter - share * (height - gutter - TRACE * em) };

  const { factor } = lengthUnit(scene);
  const reach = (line.length / 2) * factor;
  const pointAt = (/** @type {number} */ offset) => placed(line, { x: offset / factor, y: 0 });
  const pixels = Math.abs(along(pointAt(reach)) - along(line)) / reach;
  for (const offset of roundNumbers(-reach, reach, ((upright ? 3 : 4.5) * em) / pixels)) {
    const foot = plot(pointAt(offset), 0);
    if (Math.abs(along(pointAt(offset)) - span / 2) > span / 2 - (upright ? 0.7 : 1.4) * em) continue;
    graphics.stroke([[foot, plot(pointAt(offset), 1)]], GRID);
    if (upright)
      graphics.write(formatNumber(offset), { x: foot.x - 0.35 * em, y: foot.y }, { ...NUMBERS, align: 'right' });
    else graphics.write(formatNumber(offset), { x: foot.x, y: foot.y + 0.8 * em }, NUMBERS);
  }
  return plot;
}

/** @type {(graphics: Graphics, curve: Point[], base: Point[], color: string) => void} a trace, tinted down to its base */
export function filledCurve(graphics, curve, base, color) {
  graphics.fill([base[0], ...curve, base[base.length - 1]], `${color}45`);
  graphics.stroke([curve], { color, width: TRACE });
}
