// What is heard at a probe, how light's fringes look, and how a graph writes its numbers.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import './english.js';
import { fringeColor, huesAlong } from '../../client-web/kinds/waves/graphs/fringe-colors.js';
import { roundUp } from '../../client-web/kinds/waves/graphs/scale.js';
import { shortNumber, valueText } from '../../client-web/kinds/waves/graphs/values.js';
import { QUANTUM } from '../../client-web/kinds/waves/physics/quantum.js';
import { RIPPLE } from '../../client-web/kinds/waves/physics/ripple.js';
import { beatSlowing, LOUDEST, periodHeard, volumeOf } from '../../client-web/kinds/waves/sound/pitch-and-volume.js';
import { colorOfWavelength } from '../../client-web/kinds/waves/spectrum.js';

const source = (keys) => ({ op: 'source', amplitude: 1, wavelength: 24, frequency: 0, speed: 0, ...keys });
const SOUND = { speed: 0.5, slow: 1, steps: 4, step_time: 1 / 12000 };
const sounding = (...objects) => ({ objects, settings: SOUND });
const sine = (period, time) => Math.sin((2 * Math.PI * time) / period);
const traceOf = (count, wave) => Array.from({ length: count }, (_, time) => ({ time, value: wave(time) }));

function near(actual, expected, share = 1e-9) {
  assert.ok(Math.abs(actual - expected) <= share * Math.abs(expected), `${actual} is not ${expected}`);
}

test("the pitch is the sources' own, unless one of them moves", () => {
  const [low, high] = [source({ frequency: 0.02 }), source({ frequency: 0.03 })];
  near(periodHeard(sounding(source()), 31), 48);
  near(periodHeard(sounding(low, high), null), 40);
  near(periodHeard(sounding(low, { ...high, on: false }), null), 50);
  near(periodHeard(sounding({ ...low, on: false }), null), 50);
  near(periodHeard(sounding({ ...low, speed: 0.5 }), 25), 25);
  near(periodHeard(sounding({ ...low, speed: 0.5 }), null), 50);
  assert.equal(periodHeard(sounding(), null), null);
});

test('the volume is steady for a steady wave, follows its amplitude, and has a limit', () => {
  const volumeAt = (count, amplitude) =>
    volumeOf(
      traceOf(count, (time) => 3 + amplitude * sine(29.4, time)),
      29.4,
    );
  for (let count = 100; count < 130; count++) near(volumeAt(count, 0.1), 0.1 * LOUDEST, 0.02);
  near(volumeAt(100, 0.01), volumeAt(100, 0.1) / 10, 0.01);
  assert.ok(volumeAt(100, 1000) <= LOUDEST);
  assert.equal(volumeAt(100, 0), 0);
  assert.equal(volumeOf([], 40), 0);
});

test('beats swell and fade at the difference of the frequencies, in slowed time', () => {
  const scene = sounding(source({ frequency: 0.024 }), source({ frequency: 0.026 }));
  const trace = traceOf(1100, (time) => 0.2 * (sine(1 / 0.024, time) + sine(1 / 0.026, time)));
  const volumeAt = (time) => volumeOf(trace.slice(0, time + 20), periodHeard(scene, null));
  for (const loud of [500, 1000]) assert.ok(volumeAt(loud) > 10 * volumeAt(loud - 250));
  near(beatSlowing(scene), 50);
  assert.equal(beatSlowing(sounding(source(), source())), null);
});

test('fringes have the colour of the light that falls there, and its brightness', () => {
  const settings = { waves: 'light', cell: 25e-9, step_time: 4e-17, speed: 0.5 };
  const lit = (...objects) => ({ physics: RIPPLE, settings, objects });
  const [red, blue] = [source({ frequency: 0.5 / 26 }), source({ wavelength: 18 })];
  const [hue] = huesAlong(lit(red, { ...blue, on: false }), 1, () => null);
  assert.deepEqual(fringeColor(hue, 1), colorOfWavelength(650));
  assert.deepEqual(fringeColor(hue, 0), [0, 0, 0]);
  // Half of the light is 188 of 255 in sRGB.
  near(fringeColor(hue, 0.5)[0] / fringeColor(hue, 1)[0], 188 / 255, 0.02);

  const apart = huesAlong(lit(red, blue), 2, ([{ wavelength }]) => (wavelength > 20 ? [1, 0] : [0, 1]));
  assert.deepEqual(
    apart.map((each) => fringeColor(each, 1)),
    [650, 450].map(colorOfWavelength),
  );
  const [[mixedRed, , mixedBlue]] = huesAlong(lit(red, blue), 1, () => null);
  assert.ok(mixedRed > 0.4 && mixedBlue > 0.4);
});

test('axes end at round numbers, and small values have a power of ten', () => {
  assert.deepEqual([1, 1.01, 2.5, 8.1, 300].map(roundUp), [1, 1.5, 3, 10, 300]);
  const written = [0, 0.25, 0.001, -0.000152, 9.999e-13].map(shortNumber);
  assert.deepEqual(written, ['0', '0.25', '0.001', '−1.52×10⁻⁴', '1×10⁻¹²']);
  const { field } = QUANTUM.graphValues({ physics: QUANTUM, settings: { particle: 'electron', cell: 1e-10 } });
  assert.equal(valueText(0.002, field), '0.2 per nm²');
});
