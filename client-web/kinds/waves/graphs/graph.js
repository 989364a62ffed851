// What the graphs have in common: a dark card with a caption and a readout, and the look of their curves.
import { TEXT } from '../../../text/text.js';
import { element } from '../../../ui/dom.js';
import { placed, radians } from '../geometry.js';
import { Graphics } from '../graphics.js';
import { entryList } from './caption.js';
import { Readout } from './readout.js';

/** @typedef {import('../../../core/math.js').Point} Point */
/** @typedef {import('../geometry.js').SceneObject} SceneObject */

/** In ems. A trace must be read from the back of a room. */
export const TRACE = 0.26;
/** Sparse, so that a trace which agrees with it still shows between the dots. */
export const DOTTED = { width: 0.3, dash: [0, 0.85] };

export class Graph {
  /**
   * @param {'screen' | 'section' | 'traces'} name the card's CSS class
   * @param {(graphics: Graphics, graph: Graph) => import('./readout.js').Readable | undefined} paint
   */
  constructor(name, paint) {
    const caption = element('figcaption');
    /** @type {Graphics} */
    this.graphics = new Graphics((graphics) => readout.draw(paint(graphics, this)));
    const readout = new Readout(this.graphics, TEXT.waveGraphs.readouts[name]);
    this.caption = entryList(caption);
    this.root = element('figure', { class: `graph ${name}`, hidden: true }, caption, readout.root);
  }

  /** @param {boolean} shown */
  refresh(shown) {
    this.root.hidden = !shown;
    if (shown) this.graphics.repaint();
  }
}

/** @type {(line: SceneObject) => boolean} whether it runs more down the sheet than across */
export const isSteep = ({ angle }) => Math.abs(Math.sin(radians(angle))) > Math.SQRT1_2;

/** @type {(line: SceneObject, count: number) => Point[]} the middles of that many equal parts of it */
export const pointsAlong = (line, count) =>
  Array.from({ length: count }, (_, i) => placed(line, { x: ((i + 0.5) / count - 0.5) * line.length, y: 0 }));

/** @type {(graphics: Graphics, curve: Point[], base: Point[], color: string) => void} a trace, tinted down to its base */
export function filledCurve(graphics, curve, base, color) {
  graphics.fill([base[0], ...curve, base[base.length - 1]], `${color}45`);
  graphics.stroke([curve], { color, width: TRACE });
}
