// What a touch means. Lengths are screen pixels, and times are the events' own, so a busy page judges as an idle one.
import { distance } from '../core/math.js';

/** @typedef {import('./line-queue.js').Line} Line */
/**
 * What a touch can do other than draw a line: be gone at once, come and go in one place, or stay in one place.
 * @typedef {'graze' | 'tap' | 'rest'} Contact
 */

/** An iPad reports a fingertip as up to 52 wide, a flat finger as up to 129, and a resting hand as 230 or more. */
export const PALM_WIDTH = 180;
/** One hand's span on a tablet, and about an arm's length on a wall-sized board. */
const REACH = 700;
/** A touch that is gone sooner only grazed the glass. */
const STAY_MS = 60;
/** Most pinches have both fingers down by now, so a touch's line is not sent before. */
const HOLD_MS = 120;
/** The fingers of a pinch land within this time of each other, unless the first waits where it is. */
const TOGETHER_MS = 200;
const LONGEST_TAP_MS = 350;
/** A finger that has waited this long is no longer about to pinch. */
const LONGEST_WAIT_MS = 1000;

/**
 * The contacts that leave a mark, by what else was going on when the touch landed. A line always does.
 * @satisfies {Record<string, Contact[]>}
 */
export const ALLOWED_CONTACTS = {
  alone: ['graze', 'tap', 'rest'],
  penInUse: ['graze', 'tap'],
  farFromFinger: ['tap'],
  besideHand: [],
};

/** @param {PointerEvent} event */
export function isPalm({ width, height }) {
  return Math.max(width, height) > PALM_WIDTH;
}

/** @type {(a: import('../core/math.js').Point, b: import('../core/math.js').Point) => boolean} */
export function withinReach(a, b) {
  return distance(a, b) < REACH;
}

/**
 * Whether a touch has shown that it means to paint.
 * @type {(line: Line, ms: number) => boolean}
 */
export function isIntentional({ allowedContacts, moved, ended }, ms) {
  if (!ended) return ms >= HOLD_MS && (moved || allowedContacts.includes('rest'));
  if (ms < STAY_MS) return allowedContacts.includes('graze');
  return moved || allowedContacts.includes(ms < LONGEST_TAP_MS ? 'tap' : 'rest');
}

/**
 * Whether two fingers began together and close by. They are a pinch if they also stay.
 * @type {(first: Line, second: Line) => boolean}
 */
export function mayPinch(first, second) {
  const gap = second.startTime - first.startTime;
  return withinReach(first.place, second.place) && gap < (first.moved ? TOGETHER_MS : LONGEST_WAIT_MS);
}

/** @type {(line: Line, time: number) => boolean} */
export function hasStayed(line, time) {
  return time - line.startTime >= STAY_MS;
}

/** @type {(line: Line, time: number) => boolean} Whether a finger has long lain in one place. */
export function isParked(line, time) {
  return line.touch && !line.moved && time - line.startTime >= LONGEST_WAIT_MS;
}
