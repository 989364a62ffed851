// A sheet's own time, which is counted in ticks.

export const TICKS_PER_S = 60;

/**
 * As `4:07`, or `1:04:07` from an hour on.
 * @param {number} tick
 */
export function formatTicks(tick) {
  const total = Math.floor(tick / TICKS_PER_S);
  const [hours, minutes, seconds] = [Math.floor(total / 3600), Math.floor(total / 60) % 60, total % 60];
  /** @param {number} part */
  const pad = (part) => String(part).padStart(2, '0');
  return hours ? `${hours}:${pad(minutes)}:${pad(seconds)}` : `${minutes}:${pad(seconds)}`;
}
