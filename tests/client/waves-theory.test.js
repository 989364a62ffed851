// The theory that the page draws beside its measurements, against textbook figures.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Readings } from '../../client-web/kinds/waves/readings.js';
import * as fringes from '../../client-web/kinds/waves/theory/fringes.js';
import { planeTransmission, transmission } from '../../client-web/kinds/waves/theory/packet.js';

const SHEET = { width: 512, height: 256 };
const onSheet = ({ y }) => Math.abs(y) < 1000;
const rippleFringes = (objects, points, speed = 0.5) => fringes.rippleFringes(objects, { speed }, { points, onSheet });
const quantumFringes = (objects, thrown, points) => fringes.quantumFringes(objects, thrown, { points, onSheet });

const ACROSS = { y: 0, angle: 90, length: 4000 };
const plane = { op: 'source', shape: 'line', x: -100, ...ACROSS, wavelength: 16, amplitude: 1, phase: 0 };
const point = (y, keys) => ({ ...plane, shape: 'point', x: 0, y, ...keys });
const slits = { op: 'wall', shape: 'slits', x: 0, ...ACROSS, count: 2, gap: 7, spacing: 64, finish: 'fixed' };
const barrier = { op: 'potential', shape: 'line', x: 256, y: 128, angle: 90, length: 300, thickness: 8, level: 0.06 };
const packet = { x: 120, y: 128, sigma: 20, kx: 0.3, ky: 0 };

function near(actual, expected, share) {
  assert.ok(Math.abs(actual - expected) <= share * Math.abs(expected), `${actual} is not ${expected}`);
}

/** How far from the axis a screen at `x` is darkest. */
function darkFringes(x, reach, intensitiesAt) {
  const points = Array.from({ length: reach * 20 }, (_, i) => ({ x, y: i / 20 }));
  const values = intensitiesAt(points);
  return points.filter((_, i) => values[i] < values[i - 1] && values[i] < values[i + 1]).map(({ y }) => y);
}

test('two slits are dark where the exact paths differ by half a wave, not where small angles say', () => {
  const dark = darkFringes(300, 150, (points) => rippleFringes([plane, slits], points));
  assert.equal(dark.length, 2);
  near(dark[0], 38.01, 0.003);
  near(dark[1], 121.95, 0.003);
});

test('theory takes a wavelength from the frequency and the speed, and leaves out a source that makes no waves', () => {
  const tuned = { ...plane, wavelength: 99, frequency: 1 / 64 };
  near(darkFringes(300, 150, (points) => rippleFringes([tuned, slits], points, 0.25))[0], 38.01, 0.003);
  const places = [0, 10, 20].map((y) => ({ x: 200, y }));
  const alone = rippleFringes([point(30)], places);
  assert.deepEqual(rippleFringes([point(30), point(-30, { on: false, rest: 5 })], places), alone);
  assert.deepEqual(rippleFringes([point(30), point(-30, { frequency: 0.25 })], places), alone);
  assert.equal(rippleFringes([point(30, { on: false })], places), null);
});

test('a single slit is first dark where its width times the sine is a wavelength', () => {
  const [dark] = darkFringes(2000, 900, (points) => rippleFringes([plane, { ...slits, count: 1, gap: 48 }], points));
  near(dark, 2000 * Math.tan(Math.asin(16 / 48)), 0.005);
});

test('two sources add as amplitudes, unless their wavelengths differ', () => {
  const middle = (...sources) => rippleFringes(sources, [{ x: 300, y: 0 }])[0];
  const one = middle(point(40));
  near(one, 16 / Math.hypot(300, 40) / 2, 1e-9);
  near(middle(point(40), point(-40)), 4 * one, 1e-9);
  assert.ok(middle(point(40), point(-40, { phase: 180 })) < 1e-12);
  near(middle(point(40), point(-40, { wavelength: 32 })), 3 * one, 1e-9);
});

test('a source that is ahead in phase pushes the bright fringe away from itself', () => {
  const screen = [-19, 19].map((y) => ({ x: 300, y }));
  const [far, close] = rippleFringes([point(32, { phase: 90 }), point(-32)], screen);
  assert.ok(far > 20 * close);
});

test('there is no curve for a scene that the theory does not cover', () => {
  const behind = [{ x: 300, y: 0 }];
  assert.equal(rippleFringes([plane, slits, { op: 'region', shape: 'lens' }], behind), null);
  assert.equal(rippleFringes([plane, slits], [{ x: -50, y: 0 }]), null);
  assert.equal(rippleFringes([plane, { ...slits, length: 200 }], behind), null);
  assert.equal(rippleFringes([{ ...plane, length: 200 }], behind), null);
  assert.equal(rippleFringes([point(0, { speed: 0.5 })], behind), null);
  assert.equal(transmission([{ ...barrier, length: 60 }], packet, SHEET), null);
  assert.equal(transmission([barrier], { ...packet, kx: -0.3 }, SHEET), null);
  assert.equal(transmission([barrier, { ...barrier, x: 300, angle: 60 }], packet, SHEET), null);
});

test('a particle behind two slits is dark at the exact path difference', () => {
  const wall = { ...slits, op: 'potential', level: 2, gap: 5, spacing: 32 };
  const thrown = { x: -100, y: 0, sigma: 40, kx: (2 * Math.PI) / 8, ky: 0 };
  const dark = darkFringes(120, 60, (points) => quantumFringes([wall], thrown, points));
  near(dark[0], 15.25, 0.005);
  near(dark[1], 48.91, 0.005);
});

test("tunnelling is averaged over the packet's spectrum", () => {
  near(planeTransmission(0.3, [{ width: 8, level: 0.06 }]), 0.176, 0.001);
  near(transmission([barrier], packet, SHEET), 0.1873, 0.001);
  const block = { ...barrier, shape: 'block', angle: 0, length: 8, width: 300 };
  near(transmission([block], { ...packet, x: 400, kx: -0.3 }, SHEET), 0.1873, 0.001);
});

test('a well that holds a whole number of half waves is transparent, and a thick wall is opaque', () => {
  near(planeTransmission(0.3, [{ width: Math.PI / 0.5, level: -0.08 }]), 1, 1e-9);
  assert.equal(planeTransmission(0.3, [{ width: 500, level: 2 }]), 0);
});

test('a trace is joined from its parts, and gives its period only while it is regular', () => {
  const readings = new Readings();
  const send = (from, to, wave) => {
    const values = Array.from({ length: to - from + 1 }, (_, i) => Math.round(999 * wave(from + i)));
    readings.take({ traces: [{ id: 7, from, to, scale: 0.001, values }] });
  };
  const steady = (time) => Math.sin((2 * Math.PI * time) / 48.5);
  send(0, 150, steady);
  send(140, 300, steady);
  assert.equal(readings.traces.get(7).length, 301);
  near(readings.periodOf(7), 48.5, 0.001);
  send(301, 340, (time) => steady(2 * time));
  assert.equal(readings.periodOf(7), null);
});

test('a trace forgets what the sheet has forgotten', () => {
  const readings = new Readings();
  const part = (id, from, values) => ({ id, from, to: from + values.length - 1, scale: 1, values });
  const held = () => [...readings.traces].map(([id, samples]) => [id, ...samples.map(({ value }) => value)]);
  readings.take({ traces: [part(7, 1, [9, 8, 7]), part(8, 1, [6, 5, 4])] });
  readings.take({ traces: [part(7, 4, [1, 2])], samples: [[7, 2]] });
  assert.deepEqual(held(), [[7, 1, 2]]);
  readings.take({ samples: [[7, 0]] });
  assert.deepEqual(held(), [[7]]);
});
