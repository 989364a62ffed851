// The graph of a screen: the intensity along it beside the theory, and on a quantum sheet the detector's hits.
import { TEXT } from '../../../text/text.js';
import { lengthUnit } from '../quantities.js';
import { COLORS } from '../graphics.js';
import { axesAlong, DOTTED, Graph, filledCurve, pointsAlong } from './graph.js';
import { sum, toScale } from './scale.js';

/** @typedef {import('../../../core/math.js').Point} Point */
/** @typedef {import('../scene.js').Scene} Scene */

const WORDS = TEXT.waves.graphs;
const PARTS = 256;
/** The share of the graph that the hits take, and the dots in one part past which the fringes would fill in. */
const HITS_HEIGHT = 0.42;
const MOST_DOTS = 40;

/** @type {(scene: Scene, points: Point[]) => number[] | null} */
function theoryOf({ physics, objects, settings, size }, points) {
  if (settings.edge !== 'absorbing') return null;
  const onSheet = (/** @type {Point} */ { x, y }) => x > 0 && y > 0 && x < size.width - 1 && y < size.height - 1;
  return physics.screen.theory?.(objects, settings, { points, onSheet }) ?? null;
}

/** @type {(a: number, b: number) => number} from 0 to 1, the same on every page */
function scatter(a, b) {
  let bits = Math.imul(a + 1, 0x9e3779b1) ^ Math.imul(b + 1, 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 15), 0x2c1b3c6d);
  bits = Math.imul(bits ^ (bits >>> 13), 0x297a2d39);
  return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
}

/** @type {(graphics: import('../graphics.js').Graphics, hits: number[], points: Point[], plot: (point: Point, share: number) => Point) => void} */
function drawHits(graphics, hits, points, plot) {
  const thinning = Math.min(MOST_DOTS / Math.max(...hits), 1);
  const side = graphics.em * (sum(hits) < 300 ? 0.26 : 0.17);
  const [dx, dy] = [points[1].x - points[0].x, points[1].y - points[0].y];
  graphics.context.fillStyle = COLORS.instrument;
  hits.forEach((count, part) => {
    for (let hit = 0; hit < Math.round(count * thinning); hit++) {
      const aside = scatter(part, 2 * hit) - 0.5;
      const place = { x: points[part].x + aside * dx, y: points[part].y + aside * dy };
      const { x, y } = plot(place, 0.9 * HITS_HEIGHT * scatter(part, 2 * hit + 1));
      graphics.context.fillRect(x - side / 2, y - side / 2, side, side);
    }
  });
}

/** @param {import('../panel.js').WaveContext} waves */
export function screenGraph(waves) {
  const { scene, readings } = waves;
  /** @type {number[] | null | undefined} Worked out again only once the scene has changed. */
  let theory;
  scene.changed.listen(() => (theory = undefined));

  return new Graph('screen', (graphics, graph) => {
    const [screen] = scene.all('screen');
    if (!screen) return;
    const points = pointsAlong(screen, PARTS);
    if (theory === undefined) theory = theoryOf(scene, points);
    const { screen: values = points.map(() => 0), hits = [] } = readings.latest;
    const [measured, expected] = toScale(scene.physics, values, theory);
    const counts = scene.physics.screen.countsHits && screen.hits > 0;
    const floor = counts ? HITS_HEIGHT : 0;
    const plot = axesAlong(graphics, waves, screen, graph.root.classList.contains('upright'));
    const curve = (/** @type {number[]} */ shares) =>
      shares.map((share, i) => plot(points[i], floor + (1 - floor) * share));

    if (counts) drawHits(graphics, hits, points, plot);
    filledCurve(graphics, curve(measured), curve(points.map(() => 0)), COLORS.measured);
    graphics.stroke([curve(expected)], { ...DOTTED, color: COLORS.theory, rim: true });
    graph.caption([
      { text: scene.physics.words.screenValue, color: COLORS.measured },
      theory && { text: WORDS.theory, color: COLORS.theory, dotted: true },
      counts ? { text: WORDS.hits, value: String(sum(hits)) } : { text: WORDS.along(lengthUnit(scene).unit) },
    ]);
  });
}
