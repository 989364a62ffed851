// The graph of the probes: each one's recent samples, with the newest at the right.
import { TEXT } from '../../../text/text.js';
import { formatNumber, timeText, withUnit } from '../quantities.js';
import { COLORS, roundNumbers } from '../graphics.js';
import { Graph, GRID, NUMBERS, TRACE } from './graph.js';

/** @typedef {import('../readings.js').Sample} Sample */

const WORDS = TEXT.waves.graphs;

/** @type {(samples: Sample[]) => number} the time between them */
function intervalOf(samples) {
  const [before, last] = samples.slice(-2);
  return last ? last.time - before.time : 0;
}

/** @param {import('../panel.js').WaveContext} waves */
export function traceGraph({ scene, readings }) {
  const { factor, faintest, shown, signed } = scene.physics.probe;

  return new Graph('traces', (graphics, graph) => {
    const { width, height, em } = graphics;
    const traces = scene.all('probe').map(({ id }) => readings.traces.get(id) ?? []);
    const now = Math.max(...traces.map((samples) => samples.at(-1)?.time ?? 0));
    const span = shown * (Math.max(...traces.map(intervalOf)) || 1);
    const peak = Math.max(faintest, ...traces.flat().map(({ value }) => Math.abs(value) * factor));
    // A round number, so that the scale holds still while the trace runs.
    const [, top] = roundNumbers(0, 10 * peak, peak);
    const low = signed ? -top : 0;
    const [left, right, head, foot] = [3.2 * em, width - 0.8 * em, 0.5 * em, height - 1.6 * em];
    /** @type {(time: number, value: number) => import('../../../core/math.js').Point} the time is from now */
    const plot = (time, value) => ({
      x: right + ((right - left) * time) / span,
      y: foot + ((head - foot) * (value - low)) / (top - low),
    });

    for (const value of new Set([low, 0, top])) {
      graphics.stroke([[plot(-span, value), plot(0, value)]], GRID);
      graphics.write(formatNumber(value), { x: left - 0.4 * em, y: plot(0, value).y }, { ...NUMBERS, align: 'right' });
    }
    for (const time of roundNumbers(-span, 0, (span * 6 * em) / (right - left))) {
      const text = time ? withUnit(formatNumber(time), scene.physics.words.timeUnit) : WORDS.now;
      graphics.stroke([[plot(time, low), plot(time, top)]], GRID);
      graphics.write(
        text,
        { x: plot(time, 0).x, y: foot + 0.9 * em },
        { ...NUMBERS, align: time ? 'center' : 'right' },
      );
    }
    traces.forEach((samples, i) => {
      const curve = samples
        .filter(({ time }) => time >= now - span)
        .map(({ time, value }) => plot(time - now, value * factor));
      graphics.stroke([curve], { color: COLORS.probes[i], width: TRACE, rim: true });
    });

    const keys = scene.all('probe').map(({ id }, i) => {
      const period = readings.periodOf(id);
      return {
        text: WORDS.probe(i + 1),
        color: COLORS.probes[i],
        value: period ? WORDS.period(timeText(scene, period, 1)) : '',
      };
    });
    graph.caption([{ text: scene.physics.words.probeValue }, ...keys]);
  });
}
