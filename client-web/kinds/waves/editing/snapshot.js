// A scene at one moment, as named parts, and the differences between two such snapshots. Nothing here knows what a
// key means, so a key that the protocol gains is compared, and so undone, like any other.

/** @typedef {import('../../../core/messages.js').MarkerStroke} MarkerStroke */
/** @typedef {{ op: string } & Record<string, any>} Part The settings, the packet, a text, a slider, an object or a mark. */
/**
 * @typedef {object} Snapshot
 * @property {Map<string, Part>} parts by name, with the objects from the lowest to the topmost
 * @property {number[]} outdated the ids of the instruments whose readings belong to an earlier scene
 */
/** @typedef {(name: string, key: string, part: Part) => boolean} Scope Its key `op` stands for the whole of a part. */
/**
 * A part that was added has no `from`, and one that was removed has no `to`.
 * @typedef {{ name: string, from?: Part, to?: Part, keys: string[] }} Difference
 */

/** These run or reveal a demonstration and do not change it, and a mark that is drawn again gets a new number. */
const UNTRACKED_KEYS = ['paused', 'conceal', 'running', 'number'];
/** The members of a sheet's `settings` that are not keys of `set`. */
const OTHER_MEMBERS = ['objects', 'sliders', 'packet', 'title', 'hint', 'original'];
/** The server reports numbers to six figures, places to a thousandth of a cell, and points to a tenth. */
const RELATIVE_TOLERANCE = 1e-5;
const PLACE_TOLERANCE = 1e-3;
const POINT_TOLERANCE = 0.11;

export const objectName = (/** @type {number} */ id) => `object ${id}`;
export const isObject = (/** @type {Part} */ { op, id }) => Boolean(id) && op !== 'slider';

/** @type {(settings: Record<string, any>, marks: MarkerStroke[], outdated?: number[]) => Snapshot} */
export function snapshotOf(settings, marks, outdated = []) {
  const { objects = [], sliders = [], packet, title = '', hint = '' } = settings;
  const keys = Object.entries(settings).filter(([key]) => !OTHER_MEMBERS.includes(key));
  /** @type {Map<string, Part>} */
  const parts = new Map();
  parts.set('set', { op: 'set', ...Object.fromEntries(keys) });
  parts.set('title', { op: 'title', text: title });
  parts.set('hint', { op: 'hint', text: hint });
  for (const object of objects) parts.set(objectName(object.id), object);
  if (packet) parts.set('fire', { op: 'fire', ...packet });
  for (const { slot, label, ids, key, min, max, step } of sliders)
    parts.set(`slider ${slot}`, { op: 'slider', slot, label, id: ids[0] ?? 0, also: ids[1] ?? 0, key, min, max, step });
  for (const mark of marks) {
    let name = `mark ${mark.color} ${mark.points.slice(0, 2)}`;
    while (parts.has(name)) name += '+';
    parts.set(name, { op: 'mark', ...mark });
  }
  return { parts, outdated };
}

/** @type {(key: string, one: unknown, other: unknown) => boolean} */
export function isSameValue(key, one, other) {
  if (Array.isArray(one) && Array.isArray(other))
    return one.length === other.length && one.every((item, i) => isSameValue(key, item, other[i]));
  if (typeof one !== 'number' || typeof other !== 'number') return one === other;
  const least = key === 'points' ? POINT_TOLERANCE : key === 'x' || key === 'y' ? PLACE_TOLERANCE : 0;
  return Math.abs(one - other) <= Math.max(RELATIVE_TOLERANCE * Math.abs(one), least);
}

/** @type {(one: Part, other: Part) => string[]} */
export function differingKeys(one, other) {
  return Object.keys(one).filter((key) => !UNTRACKED_KEYS.includes(key) && !isSameValue(key, one[key], other[key]));
}

/** @type {(before: Snapshot, after: Snapshot, scope: Scope) => Difference[]} */
export function differences(before, after, scope) {
  return [...new Set([...before.parts.keys(), ...after.parts.keys()])].flatMap((name) => {
    const [from, to] = [before.parts.get(name), after.parts.get(name)];
    const part = /** @type {Part} */ (from ?? to);
    const keys = (from && to ? differingKeys(from, to) : ['op']).filter((key) => scope(name, key, part));
    return keys.length > 0 ? [{ name, from, to, keys }] : [];
  });
}

/** @type {(part: Part, keys: string[]) => Record<string, any>} */
export const pick = (part, keys) => Object.fromEntries(keys.map((key) => [key, part[key]]));

/** @type {(after: Snapshot, before: Snapshot, scope: Scope) => Snapshot} `after`, without what has changed in `scope` */
export function rolledBack(after, before, scope) {
  const parts = new Map(after.parts);
  for (const { name, from, to, keys } of differences(before, after, scope)) {
    if (from) parts.set(name, to ? { ...to, ...pick(from, keys) } : from);
    else parts.delete(name);
  }
  return { ...after, parts };
}

/**
 * What an event can change, so that what other people change meanwhile is not taken for its doing.
 * @type {(event: Part, before: Snapshot) => Scope | null} null if it changes no part of the scene
 */
export function scopeOf(event, before) {
  const { op, id } = event;
  const given = Object.keys(event).filter((key) => key !== 'op' && key !== 'id' && !UNTRACKED_KEYS.includes(key));
  /** @type {(wanted: string) => Scope} */
  const whole = (wanted) => (name) => name === wanted;
  /** @type {(wanted: string) => Scope | null} */
  const givenKeys = (wanted) => (given.length > 0 ? (name, key) => name === wanted && given.includes(key) : null);

  if (op === 'clear' || op === 'reset' || op === 'revert') return () => true;
  if (op === 'set' || op === 'fire') return givenKeys(op);
  if (op === 'packet') return whole('fire');
  if (op === 'title' || op === 'hint') return whole(op);
  if (op === 'slider') return whole(`slider ${event.slot ?? 1}`);
  if (op === 'wipe') {
    const isWiped = (/** @type {Part} */ mark) => !event.number || mark.number === event.number;
    return (name, key, part) => part.op === 'mark' && before.parts.has(name) && isWiped(part);
  }
  if (op === 'remove') return (name, key, part) => part.id === id || part.also === id;
  if (op === 'trace') return (name, key) => name === objectName(id) && key === 'points';
  const object = before.parts.get(objectName(id));
  if (!object) return id ? whole(objectName(id)) : null;
  return object.op === op ? givenKeys(objectName(id)) : null;
}

/**
 * The marks that a stroke of the marker has made. A long one makes several, which each start at one of its points.
 * @type {(stroke: { x: number, y: number }[], before: Snapshot) => Scope}
 */
export function markerScope(stroke, before) {
  return (name, key, { op, points }) =>
    op === 'mark' &&
    !before.parts.has(name) &&
    stroke.some(({ x, y }) => isSameValue('points', [x, y], points.slice(0, 2)));
}
