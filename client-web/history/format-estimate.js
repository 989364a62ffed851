// How long a job is expected to take, in words.
import { fillIn, TEXT } from '../text/text.js';

/**
 * Rounded, since it is an estimate, and so that a screen reader is not given a new one every second.
 * @param {number} seconds
 */
export function formatEstimate(seconds) {
  const words = TEXT.history.removal;
  if (seconds <= 90) return fillIn(words.seconds, { count: Math.ceil(seconds / 10) * 10 });
  return fillIn(words.minutes, { count: Math.round(seconds / 60) });
}
