// What can be put on each kind of wave sheet, and which values each thing has.
import { distance } from '../../core/math.js';
import { TEXT } from '../../text/text.js';
import { boatFor } from './quantities.js';

/** @typedef {import('./geometry.js').SceneObject} SceneObject */
/** @typedef {import('./scene.js').Scene} Scene */
/** @typedef {{ op: string } & import('./scene.js').Changes} Placement */
/**
 * `at` is where it first lands, as a share of the sheet's width. `length` and `width` are in heights of the sheet.
 * @typedef {{ name: string, icon?: string, at?: number, event: Placement }} PaletteItem
 */

/** A little over the sheet's height, so that no wave goes round the ends. */
const ACROSS = { angle: 90, length: 1.2 };
/** Cells that a new object keeps from the centre of any other, and the places that it tries. */
const MIN_SPACING = 30;
const OFFSETS = [0, 1, -1, 2, -2, 3, -3];

/** @type {(name: string, event: Placement, more?: Partial<PaletteItem>) => PaletteItem} */
const item = (name, event, more) => ({ name, event, ...more });

/** @type {(op: string, shape: string, keys?: import('./scene.js').Changes, more?: Partial<PaletteItem>) => PaletteItem} */
const shaped = (op, shape, keys, more) => item(shape, { op, shape, ...keys }, more);

const [probe, ...measures] = [
  item('probe', { op: 'probe' }, { at: 0.65 }),
  item('screen', { op: 'screen', angle: 90, length: 0.94 }, { at: 0.85 }),
  item('ruler', { op: 'ruler', length: 0.45 }),
  item('protractor', { op: 'protractor', length: 0.3, angle: 0, spread: -45 }),
  item('stopwatch', { op: 'stopwatch' }, { at: 0.15 }),
];

/** @type {Record<string, Record<string, PaletteItem[]>>} For each kind, the shelves of its dock. */
export const SHELVES = {
  ripple: {
    source: [
      shaped('source', 'point', {}, { at: 0.25 }),
      shaped('source', 'line', ACROSS, { name: 'plane', at: 0.04 }),
      shaped('source', 'point', { cycles: 2, rest: 10 }, { name: 'pulse', at: 0.25 }),
      shaped('source', 'point', { speed: 0.5 }, { name: 'moving', at: 0.1 }),
    ],
    wall: [
      shaped('wall', 'path'),
      shaped('wall', 'line', { angle: 90, length: 0.5 }),
      shaped('wall', 'slits', { ...ACROSS, gap: 16, spacing: 96 }, { at: 0.3 }),
      shaped('wall', 'circle', { length: 0.7 }),
      shaped('wall', 'ellipse', { length: 1.2, width: 0.75 }),
      shaped('wall', 'parabola', { angle: -90, length: 0.8, width: 0.25 }, { at: 0.65 }),
      shaped('wall', 'block', { length: 0.2, width: 0.2 }),
    ],
    region: [
      shaped('region', 'block', { angle: 90, length: 0.7, width: 0.35 }),
      shaped('region', 'lens', { angle: 90, length: 0.75, width: 0.2 }, { at: 0.35 }),
      shaped('region', 'prism', { length: 0.55, width: 0.55 }),
      shaped('region', 'disc', { length: 0.45, width: 0.45 }),
    ],
    measure: [probe, ...measures],
  },
  water: {
    boat: [item('boat', { op: 'boat' }, { at: 0.15 })],
    measure: [probe, ...measures],
  },
  quantum: {
    barrier: [
      shaped('potential', 'path'),
      shaped('potential', 'line', { ...ACROSS, level: 0.28 }),
      shaped('potential', 'slits', { ...ACROSS, gap: 6, spacing: 32 }, { at: 0.45 }),
      shaped('potential', 'block', { length: 0.25, width: 0.25, level: 0.5 }),
      shaped('potential', 'disc', { length: 0.15, width: 0.15 }),
      shaped('potential', 'circle', { length: 0.7 }),
    ],
    well: [
      shaped('potential', 'path', { level: -0.3, thickness: 12 }),
      shaped('potential', 'block', { ...ACROSS, width: 0.15, level: -0.3 }, { icon: 'well' }),
      shaped('potential', 'disc', { length: 0.3, width: 0.3, level: -0.3 }),
      shaped('potential', 'trap', { length: 1, width: 1, level: 0.4 }),
    ],
    measure: [item('section', { op: 'section', length: 2 }), probe, ...measures],
  },
};

/** @type {Record<string, number>} A sheet holds no more of these. */
export const MAX_PER_SHEET = { probe: 2, screen: 1, section: 1, stopwatch: 1 };

/** @type {(scene: Scene, item: PaletteItem) => Placement} the event that puts it in a free spot */
export function placementEvent({ size: { width, height }, objects, settings }, { at = 0.5, event }) {
  // Between cells, so that a barrier or a slit of an even size has exactly that size on the grid, as theory takes it.
  const between = (/** @type {number} */ place) => Math.round(place) - 0.5;
  const spots = OFFSETS.map((offset) => ({ x: between(at * width), y: between(height * (0.5 + offset / 8)) }));
  const spansSheet = Number(event.length) > 0.9;
  const free = spots.find((spot) => spansSheet || objects.every((object) => distance(object, spot) >= MIN_SPACING));
  const sizes = ['length', 'width']
    .filter((key) => key in event)
    .map((key) => [key, Math.ceil(Number(event[key]) * height)]);
  const scaled = event.op === 'boat' ? boatFor(settings) : Object.fromEntries(sizes);
  return { ...event, ...(free ?? spots[0]), ...scaled };
}

/** @type {Record<string, string[]>} Those that a lesson turns on come first. */
const OP_KEYS = {
  source: ['wavelength', 'phase', 'amplitude', 'speed', 'heading', 'rest', 'cycles'],
  boat: ['speed', 'heading', 'sigma', 'draught'],
  region: ['index'],
  potential: ['level'],
  screen: ['length', 'angle', 'hits'],
  section: ['length', 'angle'],
  ruler: ['length', 'angle'],
  protractor: ['spread', 'angle', 'length'],
};

/** @type {Record<string, string[]>} */
const SHAPE_KEYS = {
  point: [],
  line: ['thickness', 'angle', 'length', 'taper'],
  slits: ['thickness', 'angle', 'length'],
  circle: ['length', 'thickness'],
  ellipse: ['length', 'width', 'angle', 'thickness'],
  parabola: ['width', 'length', 'angle', 'thickness'],
  path: ['thickness', 'scale', 'angle'],
};

/** @type {(object: SceneObject) => string[]} the numeric keys that mean something for it */
export function keysOf(object) {
  const { op, shape } = object;
  const ofShape = shape ? (SHAPE_KEYS[shape] ?? ['width', 'length', 'angle']) : [];
  const ofSlits = shape === 'slits' ? ['gap', 'spacing', 'count'] : [];
  const keys = [...ofSlits, ...(OP_KEYS[op] ?? []), ...ofShape, 'x', 'y'];
  return keys.filter((key) => key in object && !(op === 'source' && key === 'thickness'));
}

/** @type {(object: SceneObject) => string} */
function typeName({ op, shape, level }) {
  const { objects } = TEXT.waves;
  const family = op === 'potential' && level < 0 ? 'well' : op;
  return objects[`${family}.${shape}`] ?? objects[family] ?? op;
}

/** @type {(scene: Scene, object: SceneObject) => string} numbered, where there are several of its sort */
export function nameOf(scene, object) {
  const alike = scene.objects.filter((other) => typeName(other) === typeName(object));
  const number = alike.findIndex(({ id }) => id === object.id) + 1;
  return alike.length > 1 ? `${typeName(object)} ${number}` : typeName(object);
}
