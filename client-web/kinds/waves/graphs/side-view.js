// The section of a ripple or water sheet: the waves seen from the side, as height against distance along a line.
import { fillIn, TEXT } from '../../../text/text.js';
import { COLORS } from '../graphics.js';
import { unitOf } from '../units.js';
import { axesAlong, placeText, valueAxis } from './axes.js';
import { Graph, filledCurve, pointsAlong } from './graph.js';
import { roundUp } from './scale.js';
import { titleOf, valueText } from './values.js';

/**
 * The share of its highest crest that the scale remembers from one reading to the next. It halves in about ten
 * seconds, so a standing wave is not magnified as it passes through flat.
 */
const MEMORY = 0.995;

/** @param {import('../panel.js').WaveContext} waves */
export function sideViewGraph(waves) {
  const { scene, readings } = waves;
  let peak = 0;
  readings.changed.listen(({ whole, height }) => {
    if (!whole && !height) return;
    const highest = Math.max(0, ...(readings.latest.height ?? []).map(Math.abs));
    peak = Math.max(highest, whole || highest === 0 ? 0 : peak * MEMORY ** (1 / scene.settings.slow));
  });

  return new Graph('section', (graphics, graph) => {
    const [section] = scene.all('section');
    const { height: values } = readings.latest;
    if (!section || !values) return;
    const plotted = scene.physics.graphValues(scene).field;
    const high = roundUp(Math.max(peak, scene.physics.probe.faintest) * plotted.factor);
    const points = pointsAlong(section, values.length);
    const plot = axesAlong(graphics, waves, section, false);
    /** @type {(point: import('../../../core/math.js').Point, value: number) => import('../../../core/math.js').Point} */
    const at = (point, value) => plot(point, (1 + value / high) / 2);
    const curve = values.map((value, i) => at(points[i], value * plotted.factor));
    const rest = points.map((point) => at(point, 0));

    filledCurve(graphics, curve, rest, COLORS.measured);
    valueAxis(graphics, { pointOf: (value) => at(section, value), low: -high, high });
    graph.caption([
      { text: titleOf(plotted), color: COLORS.measured },
      { text: fillIn(TEXT.waveGraphs.along, { unit: unitOf(scene, 'length').unit }) },
    ]);

    return {
      places: rest,
      read: (i) => ({
        place: placeText(scene, section, i, values.length),
        values: [{ name: plotted.name, value: valueText(values[i], plotted), color: COLORS.measured, at: curve[i] }],
      }),
    };
  });
}
