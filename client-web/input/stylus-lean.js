// How a stylus leans: the part along the screen of the unit vector from its tip to its far end.

/** @typedef {import('../core/math.js').Point} Point */

export const UPRIGHT = { x: 0, y: 0 };

/**
 * Pointer Events has two ways to say it, and a browser may fill in only one. `tiltX` and `tiltY` are the stylus's angles
 * from the vertical, in degrees, as seen along each axis. `altitudeAngle` is its angle from the screen and `azimuthAngle`
 * its direction clockwise from the right, in radians.
 * @param {{ pointerType: string, tiltX?: number, tiltY?: number, altitudeAngle?: number, azimuthAngle?: number }} event
 * @returns {Point}
 */
export function leanOf({ pointerType, tiltX = 0, tiltY = 0, altitudeAngle = 0, azimuthAngle = 0 }) {
  if (pointerType !== 'pen') return UPRIGHT;
  if (tiltX !== 0 || tiltY !== 0) {
    const [x, y] = [tiltX, tiltY].map((degrees) => Math.tan((degrees * Math.PI) / 180));
    const length = Math.hypot(x, y, 1);
    return { x: x / length, y: y / length };
  }
  // Nobody draws with a stylus that lies flat, so an altitude of 0 is no reading.
  if (altitudeAngle === 0) return UPRIGHT;
  const length = Math.cos(altitudeAngle);
  return { x: length * Math.cos(azimuthAngle), y: length * Math.sin(azimuthAngle) };
}
