// The graph of the probes: each one's recent samples, with the newest at the right.
import { fillIn, TEXT } from '../../../text/text.js';
import { COLORS, roundNumbers } from '../graphics.js';
import { formatNumber, timeText, withUnit } from '../quantities.js';
import { listening } from '../sound/listening.js';
import { hasRealUnits, unitOf } from '../units.js';
import { GRID, NUMBERS } from './axes.js';
import { Graph, TRACE } from './graph.js';
import { roundUp } from './scale.js';
import { shortNumber, titleOf, valueText } from './values.js';

/** @typedef {import('../readings.js').Sample} Sample */
/** @typedef {import('../scene.js').Scene} Scene */

const WORDS = TEXT.waveGraphs;

/** @type {(samples: Sample[]) => number} the time between them */
function intervalOf(samples) {
  const [before, last] = samples.slice(-2);
  return last ? last.time - before.time : 0;
}

const probeName = (/** @type {number} */ index) => fillIn(WORDS.probe, { number: formatNumber(index + 1) });

/** @type {(scene: Scene, period: number) => string} with the frequency, where that has a real unit */
function periodText(scene, period) {
  const text = fillIn(WORDS.period, { time: timeText(scene, period, 1) });
  return hasRealUnits(scene)
    ? fillIn(WORDS.withFrequency, { period: text, frequency: valueText(1 / period, unitOf(scene, 'frequency')) })
    : text;
}

/** @param {import('../panel.js').WaveContext} waves */
export function traceGraph(waves) {
  const { scene, readings } = waves;
  const { faintest, shown, signed } = scene.physics.probe;
  const sound = listening(waves);

  const probes = new Graph('traces', (graphics, graph) => {
    const { width, height, em } = graphics;
    const [plotted, clock] = [scene.physics.graphValues(scene).field, unitOf(scene, 'time')];
    const traces = scene.all('probe').map(({ id }) => readings.traces.get(id) ?? []);
    const now = Math.max(...traces.map((samples) => samples.at(-1)?.time ?? 0));
    const interval = Math.max(0, ...traces.map(intervalOf)) || 1;
    const span = shown * interval;
    const top = roundUp(Math.max(faintest, ...traces.flat().map(({ value }) => Math.abs(value))) * plotted.factor);
    const low = signed ? -top : 0;
    const left = Math.max(3.2 * em, graphics.measure(shortNumber(low || top), NUMBERS.size) + 0.8 * em);
    const [right, head, foot] = [width - 0.8 * em, 0.5 * em, height - 1.6 * em];
    /** @type {(time: number, value: number) => import('../../../core/math.js').Point} the time is from now */
    const plot = (time, value) => ({
      x: right + ((right - left) * time) / span,
      y: foot + ((head - foot) * (value - low)) / (top - low),
    });
    const pointOf = (/** @type {Sample} */ { time, value }) => plot(time - now, value * plotted.factor);
    const agoText = (/** @type {number} */ time) =>
      time ? withUnit(formatNumber(time * clock.factor), clock.unit) : WORDS.now;

    for (const value of new Set([low, 0, top])) {
      graphics.stroke([[plot(-span, value), plot(0, value)]], GRID);
      graphics.write(shortNumber(value), { x: left - 0.4 * em, y: plot(0, value).y }, { ...NUMBERS, align: 'right' });
    }
    const shownSpan = span * clock.factor;
    for (const mark of roundNumbers(-shownSpan, 0, (shownSpan * 6 * em) / (right - left))) {
      const time = mark / clock.factor;
      graphics.stroke([[plot(time, low), plot(time, top)]], GRID);
      const align = time ? 'center' : 'right';
      graphics.write(agoText(time), { x: plot(time, 0).x, y: foot + 0.9 * em }, { ...NUMBERS, align });
    }
    traces.forEach((samples, i) => {
      const curve = samples.filter(({ time }) => time >= now - span).map(pointOf);
      graphics.stroke([curve], { color: COLORS.probes[i], width: TRACE, rim: true });
    });

    const keys = scene.all('probe').map(({ id }, i) => {
      const period = !scene.concealed && readings.periodOf(id);
      return {
        text: probeName(i),
        color: COLORS.probes[i],
        value: period ? periodText(scene, period) : '',
      };
    });
    const note = sound.note();
    graph.caption([{ text: titleOf(plotted) }, ...keys, note !== '' && { text: note }]);

    const times = Array.from({ length: shown + 1 }, (_, i) => (i - shown) * interval);
    return {
      places: times.map((time) => plot(time, 0)),
      read: (index) => ({
        place: agoText(times[index]),
        values: traces.map((samples, i) => {
          const sample = samples.find(({ time }) => Math.abs(time - now - times[index]) <= interval / 2);
          if (!sample) return false;
          const value = valueText(sample.value, plotted);
          return { name: probeName(i), value, color: COLORS.probes[i], at: pointOf(sample) };
        }),
      }),
    };
  });
  probes.root.append(sound.buttons);
  return probes;
}
