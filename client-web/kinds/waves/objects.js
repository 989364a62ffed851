// The objects of a wave scene: where a new one is placed, which values each has, and what it is called.
import { distance } from '../../core/math.js';
import { TEXT } from '../../text/text.js';
import { isSolid, toward } from './geometry.js';

/** @typedef {import('./geometry.js').SceneObject} SceneObject */
/** @typedef {import('./scene.js').Scene} Scene */
/** @typedef {{ op: string } & import('./scene.js').Changes} Placement */
/**
 * `at` is where it first lands, as a share of the sheet's width. `length` and `width` are in heights of the sheet.
 * `keysFor` gives further keys that depend on the sheet's settings.
 * @typedef {{ name: string, icon?: string, at?: number, event: Placement,
 *   keysFor?: (settings: Scene['settings']) => import('./scene.js').Changes }} PaletteItem
 */

/** Cells that a new object keeps from the centre of any other, and the places that it tries. */
const MIN_SPACING = 30;
const OFFSETS = [0, 1, -1, 2, -2, 3, -3];

/** @type {Record<string, number>} A sheet holds no more of these. */
export const MAX_PER_SHEET = { probe: 2, screen: 1, section: 1, stopwatch: 1 };
const MAX_OBJECTS = 64;

/** @type {(objects: { op: string }[], op: string) => boolean} whether a sheet with these can take one more of that op */
export function hasRoomFor(objects, op) {
  const alike = objects.filter((object) => object.op === op);
  return objects.length < MAX_OBJECTS && alike.length < (MAX_PER_SHEET[op] ?? MAX_OBJECTS);
}

/** @type {(object: { op: string } & Record<string, any>) => Placement[]} the events that make exactly this object */
export function placingEvents({ points = [], ...event }) {
  const trace = (/** @type {number[]} */ [x, y]) => ({ op: 'trace', id: event.id, x, y, local: true });
  return [event, ...points.map(trace)];
}

/** @type {(scene: Scene, object: SceneObject) => { x: number, y: number }} a free spot beside it, whole cells away */
export function spotBeside({ size: { width, height }, objects }, object) {
  const gap = MIN_SPACING + (isSolid(object) ? Math.min(object.width, height / 4) : 0);
  const spots = OFFSETS.slice(1)
    .map((offset) => toward({ x: 0, y: 0 }, (object.angle ?? 0) + 90, -offset * gap))
    .map(({ x, y }) => ({ x: object.x + Math.round(x), y: object.y + Math.round(y) }))
    .filter(({ x, y }) => x >= 0 && y >= 0 && x < width && y < height);
  const free = spots.find((spot) => objects.every((other) => distance(other, spot) >= MIN_SPACING / 2));
  return free ?? spots[0] ?? { x: width / 2 - 0.5, y: height / 2 - 0.5 };
}

/** @type {(scene: Scene, item: PaletteItem) => Placement} the event that puts it in a free spot */
export function placementEvent({ size: { width, height }, objects, settings }, { at = 0.5, event, keysFor }) {
  // Between cells, so that a barrier or a slit of an even size has exactly that size on the grid, as theory takes it.
  const between = (/** @type {number} */ place) => Math.round(place) - 0.5;
  const spots = OFFSETS.map((offset) => ({ x: between(at * width), y: between(height * (0.5 + offset / 8)) }));
  const spansSheet = Number(event.length) > 0.9;
  const free = spots.find((spot) => spansSheet || objects.every((object) => distance(object, spot) >= MIN_SPACING));
  const sizes = ['length', 'width']
    .filter((key) => key in event)
    .map((key) => [key, Math.ceil(Number(event[key]) * height)]);
  return { ...event, ...(free ?? spots[0]), ...Object.fromEntries(sizes), ...keysFor?.(settings) };
}

/** @type {Record<string, string[]>} The keys that matter most in a lesson come first. */
const OP_KEYS = {
  source: ['frequency', 'wavelength', 'phase', 'amplitude', 'speed', 'heading', 'rest', 'cycles'],
  boat: ['speed', 'heading', 'sigma', 'draught'],
  region: ['index'],
  potential: ['level'],
  screen: ['pace', 'hits', 'length', 'angle'],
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

/** @type {(scene: Scene, object: SceneObject) => string} */
function typeName({ physics }, { op, shape, level }) {
  const { objects } = TEXT.waves;
  if (op === 'section' && physics.probe.signed) return objects.side;
  const family = op === 'potential' && level < 0 ? 'well' : op;
  return objects[`${family}.${shape}`] ?? objects[family] ?? op;
}

/** @type {(scene: Scene, object: SceneObject) => string} numbered, where there are several of its sort */
export function nameOf(scene, object) {
  const alike = scene.objects.filter((other) => typeName(scene, other) === typeName(scene, object));
  const number = alike.findIndex(({ id }) => id === object.id) + 1;
  return alike.length > 1 ? `${typeName(scene, object)} ${number}` : typeName(scene, object);
}
