// The events that take back one step of editing. They never overwrite what someone else has changed since.
import { hasRoomFor, placingEvents } from '../objects.js';
import { differingKeys, isObject, isSameValue, pick } from './snapshot.js';

/** @typedef {import('./snapshot.js').Part} Part */
/** @typedef {import('./snapshot.js').Snapshot} Snapshot */
/** @typedef {import('./snapshot.js').Difference} Difference */
/** @typedef {{ before: Snapshot, differences: Difference[] }} Step */

/** @type {(snapshot: Snapshot) => Part[]} */
const objectsIn = ({ parts }) => [...parts.values()].filter(isObject);

/** @type {(difference: Difference, present: Part | undefined) => boolean} whether the part is as the step left it */
function isUntouched({ from, to, keys }, present) {
  if (!to || !present) return to === present;
  // A source or a boat with a speed moves by itself.
  const drifts = isObject(to) && (to.speed > 0 || present.speed > 0);
  const changed = differingKeys(to, present).filter((key) => !(drifts && (key === 'x' || key === 'y')));
  if (!from) return changed.length === 0;
  return keys.every((key) => !changed.includes(key) || isSameValue(key, present[key], from[key]));
}

/** @type {(mark: Part) => Part[]} */
function markerEvents({ color, points }) {
  const moves = [];
  for (let i = 2; i < points.length; i += 2) moves.push({ op: 'move', x: points[i], y: points[i + 1] });
  return [{ op: 'down', tool: 'marker', color, x: points[0], y: points[1] }, ...moves, { op: 'up' }];
}

/** @type {(part: Part) => Part} */
function removalOf({ op, id, slot, number }) {
  if (op === 'mark') return { op: 'wipe', number };
  return op === 'slider' ? { op, slot, label: '' } : { op: 'remove', id };
}

/**
 * Puts an object back above the nearest one that was below it.
 * @param {Part} object
 * @param {Snapshot} before
 * @param {Part[]} objects those on the sheet, which it joins
 * @returns {Part[]}
 */
function reinsert(object, before, objects) {
  const earlier = objectsIn(before).map(({ id }) => id);
  const lower = earlier.slice(0, earlier.indexOf(object.id));
  const place = objects.map(({ id }) => lower.includes(id)).lastIndexOf(true) + 1;
  const order = place < objects.length ? [{ op: 'order', id: object.id, place }] : [];
  objects.splice(place, 0, object);
  return [...placingEvents(object), ...order];
}

/**
 * @param {Step} step
 * @param {Snapshot} now
 * @returns {{ events: Part[], kept: number }} `kept` counts the parts that must stay as they are
 */
export function reverse({ before, differences }, now) {
  const wanted = differences.filter((difference) => isUntouched(difference, now.parts.get(difference.name)));
  let kept = differences.length - wanted.length;
  const removed = wanted.flatMap(({ name, from }) => (from ? [] : (now.parts.get(name) ?? [])));
  const objects = objectsIn(now).filter((object) => !removed.includes(object));
  const isThere = (/** @type {number} */ id) => !id || objects.some((object) => object.id === id);
  const events = removed.map(removalOf);
  /** @type {Part[]} */
  const last = [];

  // A snapshot lists a slider after its objects, and the packet after the barriers into which it is fired.
  for (const { name, from, keys } of wanted) {
    if (!from) continue;
    const { op, id } = from;
    const present = now.parts.get(name);
    if (op === 'slider') {
      if (isThere(id) && isThere(from.also)) events.push(from);
      else kept++;
    } else if (op === 'mark') {
      if (present) events.push(removalOf(present));
      events.push(...markerEvents(from));
    } else if (present && !keys.includes('points')) {
      events.push({ op, ...(id && { id }), ...pick(from, keys) });
    } else if (present) {
      // A path's points cannot be replaced, so it is drawn again, and its sliders are offered again.
      objects.splice(objects.indexOf(present), 1);
      events.push(removalOf(present), ...reinsert(from, before, objects));
      events.push(
        ...[...now.parts.values()].filter((part) => part.op === 'slider' && [part.id, part.also].includes(id)),
      );
    } else if (hasRoomFor(objects, op)) {
      events.push(...reinsert(from, before, objects));
      // The return of any other object outdates a protractor, and an event of its own brings it up to date.
      if (op === 'protractor') last.push({ op: before.outdated.includes(id) ? 'outdate' : op, id });
    } else {
      kept++;
    }
  }
  return { events: [...events, ...last], kept };
}
