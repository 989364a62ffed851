// What the page works out from a scene and its readings, where a simpler sum would mislead.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import './english.js';
import { RIPPLE } from '../../client-web/kinds/waves/physics/ripple.js';
import { WATER } from '../../client-web/kinds/waves/physics/water.js';
import { placementEvent } from '../../client-web/kinds/waves/objects.js';
import { sum, toScale } from '../../client-web/kinds/waves/graphs/scale.js';
import { quantityOf } from '../../client-web/kinds/waves/quantities.js';
import { Readings } from '../../client-web/kinds/waves/readings.js';
import * as ruled from '../../client-web/kinds/waves/theory/wavelength.js';

function near(actual, expected, share = 1e-9) {
  assert.ok(Math.abs(actual - expected) <= share * Math.abs(expected), `${actual} is not ${expected}`);
}

test('a ruler counts the wavelength where it lies, or none', () => {
  const wavelengthAlong = (objects, line) => ruled.wavelengthAlong(objects, line, { speed: 0.5 });
  const source = { op: 'source', x: 0, y: 0, wavelength: 70, amplitude: 1, speed: 0 };
  const glass = { op: 'region', shape: 'block', x: 500, y: 200, angle: 30, length: 400, width: 300, index: 2 };
  const ruler = { op: 'ruler', x: 500, y: 200, angle: 0, length: 243 };
  assert.equal(wavelengthAlong([source], ruler), 70);
  assert.equal(wavelengthAlong([source, glass], ruler), 35);
  assert.equal(wavelengthAlong([source, { ...glass, shape: 'lens' }], ruler), 35);
  assert.equal(wavelengthAlong([source, glass, { ...glass, index: 1.4 }], ruler), 50);
  assert.equal(wavelengthAlong([source, glass], { ...ruler, y: 600 }), 70);
  assert.equal(wavelengthAlong([source, glass], { ...ruler, x: 700 }), null, 'half in the glass');
  assert.equal(wavelengthAlong([{ ...source, speed: 0.5 }], ruler), null);
  assert.equal(wavelengthAlong([source, { ...source, wavelength: 60 }], ruler), null);
  assert.equal(wavelengthAlong([source, { ...source, wavelength: 60, amplitude: 0 }], ruler), 70);
  assert.equal(wavelengthAlong([source, { ...source, wavelength: 60, on: false }], ruler), 70);
  assert.equal(wavelengthAlong([{ ...source, frequency: 1 / 64, on: false }, glass], ruler), 16, 'it can send a pulse');
});

test("a screen's curves have equal areas, however faint or peaked the measured one is", () => {
  const theory = Array.from({ length: 256 }, (_, i) => Math.cos((i - 128) / 200) ** 2);
  const faint = theory.map((value) => 6e-4 * value);
  const peaked = theory.map((value) => value ** 20);
  for (const values of [faint, faint.map((value) => value / 1000), peaked]) {
    const [measured, expected, full] = toScale(RIPPLE, values, theory);
    near(measured[128] * full, values[128]);
    near(sum(measured), sum(expected));
    const top = Math.max(...measured, ...expected);
    assert.ok(top > 0.87 && top < 1.001, `the graph is filled to ${top}`);
  }
  const [still, waiting] = toScale(RIPPLE, Array(256).fill(1e-14), theory);
  assert.ok(Math.max(...still) < 0.001 && Math.max(...waiting) > 0.87, 'the still before the waves stays flat');
});

test('a slow steady sine has a period, until it stops or its trace starts again', () => {
  // Drum modes at 246.7; a wave speed of 0.1; and the ends of the two sliders.
  for (const period of [246.7 / 0.7, 40 / 0.1, 120 / 0.05]) {
    const readings = new Readings();
    let now = 0;
    const run = (steps, wave) => {
      for (const end = now + steps; now < end; now += 16) {
        const values = Array.from({ length: 16 }, (_, i) => Math.round(999 * wave(now + i)));
        const traces = [{ id: 7, from: now, to: now + 15, scale: 0.001, values }];
        readings.take({ traces, samples: [[7, Math.min(now + 16, 4096)]] });
      }
    };
    const sine = (time) => Math.sin((2 * Math.PI * time) / period);
    run(4.1 * period, sine);
    for (let i = 0; i < 10; i++) {
      near(readings.periodOf(7), period, 0.001);
      run(period / 7, sine);
    }
    run(1.1 * period, () => -0.5);
    assert.equal(readings.periodOf(7), null);
    run(5.1 * period, sine);
    near(readings.periodOf(7), period, 0.001);
    readings.take({ samples: [[7, 4]] });
    assert.equal(readings.periodOf(7), null);
  }
});

test("a new boat and its sliders follow the pond's scale", () => {
  const pond = (cell) => ({
    physics: WATER,
    size: { width: 512, height: 256 },
    objects: [],
    settings: { cell, tension: 7.2e-5 },
  });
  const launch = (cell) => placementEvent(pond(cell), WATER.palettes.boat[0]);
  assert.deepEqual([launch(0.004).speed, launch(0.004).draught], [0.4, 0.001]);
  near(launch(0.25).speed, 3, 0.1); // as the boat of Kelvin wake
  for (const cell of [0.0001, 0.001, 0.004, 0.25, 10]) {
    const boat = launch(cell);
    assert.ok(boat.speed > 1.2 * 0.231, 'it outruns the slowest ripple');
    near(boat.draught, cell / 4, 0.05);
    for (const [key, limit] of Object.entries({ speed: 50, draught: 10 })) {
      const { max, step } = quantityOf(pond(cell), boat, key);
      assert.ok(
        max >= 2 * boat[key] && max <= limit && step <= boat[key] / 4,
        `${key} at ${cell}: to ${max} by ${step}`,
      );
    }
  }
});
