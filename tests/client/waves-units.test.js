// Real units, and the sliders that keep a ripple tank's waves long enough to be accurate.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import './english.js';
import { QUANTUM } from '../../client-web/kinds/waves/physics/quantum.js';
import { RIPPLE } from '../../client-web/kinds/waves/physics/ripple.js';
import { quantityOf, readValue, timeText, withUnit, writeValue } from '../../client-web/kinds/waves/quantities.js';
import { SHORTEST_WAVELENGTH, wavelengthFault } from '../../client-web/kinds/waves/sources.js';
import { unitOf } from '../../client-web/kinds/waves/units.js';

const SETTINGS = { op: 'set' };
const SOURCE = { op: 'source', id: 1, frequency: 0, wavelength: 40, amplitude: 1, speed: 0 };
const GLASS = { op: 'region', id: 2, index: 1.5 };

/** A scene whose changes take effect at once. */
function sceneOf(physics, choice, ...objects) {
  const start = { speed: 0.5, packet: { kx: 0.5, ky: 0 } };
  const scene = {
    physics,
    size: { width: 960, height: 540 },
    settings: { ...start, ...physics.scales.settingsFor(choice, start) },
    objects: structuredClone(objects),
    all: (op) => scene.objects.filter((object) => object.op === op),
    valuesOf: ({ id }) => scene.objects.find((object) => object.id === id) ?? scene.settings,
    change: (target, changes) => Object.assign(scene.valuesOf(target), changes),
  };
  return scene;
}

const legendOf = (scene) => scene.physics.legend(scene).map(({ terms }) => terms.join(', '));
const type = (scene, target, key, shown) =>
  writeValue(scene, target, key, shown / quantityOf(scene, target, key).factor);

test('water, sound and light have their true speeds, at any width of the scene', () => {
  const expected = {
    water: 'f = 3.00 Hz, λ = 8.00 cm, v = 24.0 cm/s',
    sound: 'f = 343 Hz, λ = 1.00 m, v = 343 m/s',
    light: 'f = 300 THz, λ = 1000 nm, v = 3.00 × 10⁸ m/s',
  };
  for (const [waves, line] of Object.entries(expected))
    assert.deepEqual(legendOf(sceneOf(RIPPLE, waves, SOURCE)), [line]);
  assert.deepEqual(legendOf(sceneOf(RIPPLE, 'abstract', SOURCE)), []);
  const hall = sceneOf(RIPPLE, 'sound', SOURCE);
  type(hall, SETTINGS, 'cell', 240);
  assert.deepEqual(legendOf(hall), ['f = 34.3 Hz, λ = 10.0 m, v = 343 m/s']);
  assert.equal(timeText(hall, 80), '29.2 ms');
});

test('a lower speed shortens the waves and keeps their frequency', () => {
  const scene = sceneOf(RIPPLE, 'sound', SOURCE);
  type(scene, SETTINGS, 'speed', 171.5);
  assert.equal(readValue(scene, 'source', scene.objects[0], 'wavelength'), 20);
  type(scene, SOURCE, 'wavelength', 0.7);
  assert.match(legendOf(scene)[0], /^f = 245 Hz, λ = 0.700 m/);
});

test('a source of a scene without units keeps its wavelength until it is given a frequency', () => {
  const scene = sceneOf(RIPPLE, 'abstract', SOURCE);
  type(scene, SOURCE, 'wavelength', 30);
  type(scene, SETTINGS, 'speed', 0.25);
  assert.deepEqual(scene.objects, [{ ...SOURCE, wavelength: 30 }]);
});

test("each slider's limit is where the waves in the slowest glass become too short", () => {
  const limits = [
    [SOURCE, 'wavelength', 'least', 0.98],
    [SOURCE, 'frequency', 'most', 1.02],
    [SETTINGS, 'speed', 'least', 0.98],
    [GLASS, 'index', 'most', 1.02],
  ];
  for (const [target, key, end, further] of limits) {
    const scene = sceneOf(RIPPLE, 'water', SOURCE, GLASS);
    const limit = quantityOf(scene, target, key)[end];
    writeValue(scene, target, key, limit * (1 + (1 - further) / 100));
    assert.equal(wavelengthFault(scene), null, key);
    writeValue(scene, target, key, limit * further);
    assert.match(legendOf(scene).at(-1), /too short to be accurate/, key);
  }
  assert.equal(quantityOf(sceneOf(RIPPLE, 'water', GLASS), SOURCE, 'wavelength').least, 1.5 * SHORTEST_WAVELENGTH);
});

test('the sheet says why a source has fallen silent', () => {
  const scene = sceneOf(RIPPLE, 'sound', SOURCE);
  type(scene, SOURCE, 'frequency', 20);
  assert.match(legendOf(scene).at(-1), /too long for this scene/);
  type(scene, SOURCE, 'frequency', 5000);
  assert.match(legendOf(scene).at(-1), /too short for this scene/);
});

test('an electron of 1 eV has a wavelength of 1.23 nm and a speed of 593 km/s', () => {
  const scene = sceneOf(QUANTUM, 'electron');
  scene.settings.packet.kx = Math.sqrt(2 / unitOf(scene, 'energy').factor);
  assert.deepEqual(legendOf(scene), ['λ = 1.23 nm, v = 593 km/s']);
  assert.equal(timeText(scene, 100), '8.64 fs');
  assert.deepEqual(legendOf({ ...scene, concealed: true }), []);
});

test('a unit that is a word agrees with its number', () => {
  assert.equal(withUnit('1', 'cells'), '1 cell');
  assert.equal(withUnit('1.5', 'cells'), '1.5 cells');
  assert.equal(withUnit('1', 'periods'), '1 period');
  assert.equal(withUnit('0', 'steps'), '0 steps');
  assert.equal(withUnit('1', 'cm'), '1 cm');
});
