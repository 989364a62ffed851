// How high a screen's two curves are drawn.

/** As a share of the graph. It leaves room for a measured peak that is a little higher than the theory's. */
const USUAL_PEAK = 0.88;

export const sum = (/** @type {number[]} */ values) => values.reduce((total, value) => total + value, 0);

/** @type {(values: number[], factor: number) => number[]} */
const times = (values, factor) => values.map((value) => value * factor);

/**
 * Both curves as shares of the graph's height, with equal areas.
 * @type {(physics: import('../kind.js').WavePhysics, measured: number[], theory: number[] | null) => number[][]}
 */
export function toScale(physics, measured, theory) {
  const { alone, besideTheory = alone } = physics.screen.faintest;
  const peak = Math.max(...measured);
  if (!theory || sum(theory) === 0) return [times(measured, USUAL_PEAK / Math.max(peak, alone)), theory ?? []];
  const expected = times(theory, USUAL_PEAK / Math.max(...theory));
  const gain = sum(expected) / Math.max(sum(measured), besideTheory * measured.length);
  const fit = 1 / Math.max(gain * peak, 1);
  return [times(measured, gain * fit), times(expected, fit)];
}
