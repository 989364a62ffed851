// The graph of a screen: the intensity along it beside the theory, over light's fringes or a quantum detector's hits.
import { fillIn, TEXT } from '../../../text/text.js';
import { COLORS } from '../graphics.js';
import { formatNumber } from '../quantities.js';
import { unitOf } from '../units.js';
import { axesAlong, placeText, valueAxis } from './axes.js';
import { fringeColor, huesAlong } from './fringe-colors.js';
import { DOTTED, Graph, filledCurve, pointsAlong } from './graph.js';
import { sum, toScale, USUAL_PEAK } from './scale.js';
import { titleOf, valueText } from './values.js';

/** @typedef {import('../../../core/math.js').Point} Point */
/** @typedef {import('../graphics.js').Graphics} Graphics */
/** @typedef {import('./axes.js').Plot} Plot */

const WORDS = TEXT.waveGraphs;
const PARTS = 256;
/** The share of the graph that the hits take, and the dots in one part past which the fringes would fill in. */
const HITS_HEIGHT = 0.42;
const MOST_DOTS = 40;
/** The share of the graph that light's fringes take. */
const FRINGES_HEIGHT = 0.36;
/** As a share of the graph: a lower curve looks flat. */
const FAINTEST_NUMBERED = 0.01;

/** @type {(scene: import('../scene.js').Scene, objects: import('../geometry.js').SceneObject[], points: Point[]) => number[] | null} */
function theoryOf({ physics, settings, size }, objects, points) {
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

/** @type {(graphics: Graphics, hits: number[], points: Point[], plot: Plot) => void} */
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

/** @type {(graphics: Graphics, colors: number[][], points: Point[], plot: Plot) => void} */
function drawFringes({ context }, colors, points, plot) {
  const [first, last] = [points[0], points[points.length - 1]];
  const [from, to, corner] = [plot(first, 0), plot(last, 0), plot(last, 0.92 * FRINGES_HEIGHT)];
  const gradient = context.createLinearGradient(from.x, from.y, to.x, to.y);
  colors.forEach((color, i) => gradient.addColorStop(i / (colors.length - 1), `rgb(${color.join()})`));
  context.fillStyle = gradient;
  context.fillRect(from.x, from.y, corner.x - from.x, corner.y - from.y);
}

/** @param {import('../panel.js').WaveContext} waves */
export function screenGraph(waves) {
  const { scene, readings } = waves;
  /** @type {{ theory: number[] | null, hues: number[][] | null } | null} Worked out again only once the scene has changed. */
  let known = null;
  scene.changed.listen(() => (known = null));

  return new Graph('screen', (graphics, graph) => {
    const [screen] = scene.all('screen');
    if (!screen) return;
    const points = pointsAlong(screen, PARTS);
    known ??= {
      theory: theoryOf(scene, scene.objects, points),
      hues: scene.settings.waves === 'light' ? huesAlong(scene, PARTS, (some) => theoryOf(scene, some, points)) : null,
    };
    const { theory, hues } = known;
    const { screen: values = points.map(() => 0), hits = [] } = readings.latest;
    // Hidden theory still sets the scale, so that the measured curve stays where it is when the theory is revealed.
    const [measured, expected, top] = toScale(scene.physics, values, theory);
    const showsTheory = theory !== null && !scene.concealed;
    const counts = Boolean(scene.physics.screen.countsHits) && screen.hits > 0;
    const floor = counts ? HITS_HEIGHT : hues ? FRINGES_HEIGHT : 0;
    const upright = graph.root.classList.contains('upright');
    const plot = axesAlong(graphics, waves, screen, upright);
    /** @type {Plot} */
    const onCurve = (point, share) => plot(point, floor + (1 - floor) * share);
    const curve = (/** @type {number[]} */ shares) => shares.map((share, i) => onCurve(points[i], share));
    const [base, measuredCurve, theoryCurve] = [points.map(() => 0), measured, expected].map(curve);
    const plotted = scene.physics.graphValues(scene).screen;
    const high = top * plotted.factor;

    if (counts) drawHits(graphics, hits, points, plot);
    const colors = hues?.map((hue, i) => fringeColor(hue, measured[i] / USUAL_PEAK));
    if (colors) drawFringes(graphics, colors, points, plot);
    filledCurve(graphics, measuredCurve, base, COLORS.measured);
    if (showsTheory) graphics.stroke([theoryCurve], { ...DOTTED, color: COLORS.theory, rim: true });
    // Theory takes its scale from the measurement, so until waves arrive the axis has no numbers to give.
    if (Math.max(...measured) > FAINTEST_NUMBERED || !theory)
      valueAxis(graphics, { pointOf: (value) => onCurve(screen, value / high), low: 0, high, upright });
    graph.caption([
      { text: titleOf(plotted), color: COLORS.measured },
      showsTheory && { text: WORDS.theory, color: COLORS.theory, dotted: true },
      counts && { text: WORDS.hits, value: formatNumber(sum(hits), 15) },
      { text: fillIn(WORDS.along, { unit: unitOf(scene, 'length').unit }) },
    ]);

    return {
      places: base,
      upright,
      read: (i) => ({
        place: placeText(scene, screen, i, PARTS),
        values: [
          { name: plotted.name, value: valueText(values[i], plotted), color: COLORS.measured, at: measuredCurve[i] },
          showsTheory && {
            name: WORDS.theory,
            value: valueText(expected[i] * top, plotted),
            color: COLORS.theory,
            at: theoryCurve[i],
          },
        ],
      }),
    };
  });
}
