// How high curves are drawn.

/** As a share of the graph. It leaves room for a measured peak that is a little higher than the theory's. */
export const USUAL_PEAK = 0.88;
const ROUND_TOPS = [1, 1.5, 2, 3, 4, 6, 8];

export const sum = (/** @type {number[]} */ values) => values.reduce((total, value) => total + value, 0);

/** @type {(values: number[], factor: number) => number[]} */
const times = (values, factor) => values.map((value) => value * factor);

/**
 * A screen's two curves as shares of the graph's height, with equal areas, and the measured value that would fill it.
 * @type {(physics: import('../kind.js').WavePhysics, measured: number[], theory: number[] | null)
 *   => [measured: number[], theory: number[], top: number]}
 */
export function toScale(physics, measured, theory) {
  const { alone, besideTheory = alone } = physics.screen.faintest;
  const peak = Math.max(...measured);
  if (!theory || sum(theory) === 0) {
    const top = Math.max(peak, alone) / USUAL_PEAK;
    return [times(measured, 1 / top), theory ?? [], top];
  }
  const expected = times(theory, USUAL_PEAK / Math.max(...theory));
  const gain = sum(expected) / Math.max(sum(measured), besideTheory * measured.length);
  const fit = 1 / Math.max(gain * peak, 1);
  return [times(measured, gain * fit), times(expected, fit), 1 / (gain * fit)];
}

/** @type {(value: number) => number} the round number at or just above it, so that an axis holds still as a wave runs */
export function roundUp(value) {
  const decade = 10 ** Math.floor(Math.log10(value));
  return decade * (ROUND_TOPS.find((top) => top * decade >= value * (1 - 1e-9)) ?? 10);
}
