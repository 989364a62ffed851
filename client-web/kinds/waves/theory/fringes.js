// What a screen should show, by Huygens' principle: wavelets are added over their exact paths, with no small angles.
import { distance } from '../../../core/math.js';
import { endsOf, inFrameOf, openings, placed, radians } from '../geometry.js';
import { spectrumOf } from './packet.js';
import { activeSources } from './sources.js';

/** @typedef {import('../../../core/math.js').Point} Point */
/** @typedef {import('../geometry.js').SceneObject} SceneObject */
/** @typedef {{ size: number, phase: number }} Phasor The phase lags, in radians. */
/** @typedef {(point: Point) => Phasor} Wave of one wavelength */
/** @typedef {{ points: Point[], onSheet: (point: Point) => boolean }} Screen */

/** Wavelets to a wavelength across an opening. */
const FINENESS = 6;
/** Wavenumbers that stand for a packet. */
const PACKET_SAMPLES = 9;

/** @type {(waves: Wave[], point: Point) => Phasor} */
function sumAt(waves, point) {
  let [re, im] = [0, 0];
  for (const wave of waves) {
    const { size, phase } = wave(point);
    re += size * Math.cos(phase);
    im += size * Math.sin(phase);
  }
  return { size: Math.hypot(re, im), phase: Math.atan2(im, re) };
}

/** @type {(source: SceneObject) => Wave} */
function waveFrom(source) {
  const { wavelength, amplitude } = source;
  const lag = (/** @type {number} */ path) => (2 * Math.PI * path) / wavelength - radians(source.phase);
  if (source.shape === 'line')
    return (point) => ({ size: amplitude, phase: lag(Math.abs(inFrameOf(source, point).y)) });
  return (point) => {
    const path = distance(source, point);
    // A ring in two dimensions runs an eighth of a turn ahead of a plane wave.
    return { size: amplitude / Math.sqrt(Math.max(path / wavelength, 0.25)), phase: lag(path) - Math.PI / 4 };
  };
}

/**
 * The wavelets that leave the slits. A wall that pins the field sends none along itself, whence the cosine.
 * @type {(slits: SceneObject, arriving: Wave[], wavelength: number, screen: Screen) => Wave[]}
 */
function waveletsFrom(slits, arriving, wavelength, { onSheet }) {
  const [cos, sin] = [Math.cos(radians(slits.angle)), Math.sin(radians(slits.angle))];
  return openings(slits).flatMap(([from, to]) => {
    const count = Math.ceil(((to - from) * FINENESS) / wavelength);
    const breadth = (to - from) / count;
    const starts = Array.from({ length: count }, (_, i) => placed(slits, { x: from + (i + 0.5) * breadth, y: 0 }));
    return starts.filter(onSheet).map((start) => {
      const { size, phase } = sumAt(arriving, start);
      return (/** @type {Point} */ { x, y }) => {
        const path = Math.max(Math.hypot(x - start.x, y - start.y), 1);
        const cosine = slits.finish === 'free' ? 1 : Math.abs((y - start.y) * cos - (x - start.x) * sin) / path;
        return {
          size: (size * breadth * cosine) / Math.sqrt(wavelength * path),
          phase: phase + (2 * Math.PI * path) / wavelength,
        };
      };
    });
  });
}

/** @type {(line: SceneObject, screen: Screen) => boolean} whether no wave goes round its ends, or spreads from them */
const isEndless = (line, { onSheet }) => !endsOf(line).some(onSheet);

/** @type {(slits: SceneObject, starts: Point[], screen: Screen) => boolean} */
function liesBetween(slits, starts, screen) {
  const side = (/** @type {Point} */ point) => Math.sign(inFrameOf(slits, point).y);
  const allOn = (/** @type {Point[]} */ points, /** @type {number} */ sign) => points.every((p) => side(p) === sign);
  return isEndless(slits, screen) && allOn(starts, side(starts[0])) && allOn(screen.points, -side(starts[0]));
}

/**
 * Waves of different wavelengths do not interfere, so their intensities add.
 * @type {(colours: { wavelength: number, waves: Wave[] }[], slits: SceneObject | undefined, screen: Screen) => number[]}
 */
function intensities(colours, slits, screen) {
  const beams = colours.map(({ wavelength, waves }) =>
    slits ? waveletsFrom(slits, waves, wavelength, screen) : waves,
  );
  const at = (/** @type {Point} */ point) => beams.reduce((sum, beam) => sum + sumAt(beam, point).size ** 2, 0);
  return screen.points.map((point) => (screen.onSheet(point) ? at(point) : 0));
}

/**
 * The mean of the height squared, for still sources in open water or behind one wall with slits.
 * @param {SceneObject[]} objects all that are on a ripple sheet
 * @param {import('../../../core/messages.js').Settings} settings
 * @param {Screen} screen
 * @returns {number[] | null} null for a scene that this theory does not cover
 */
export function rippleFringes(objects, settings, screen) {
  const sources = activeSources(objects, settings);
  const [slits, ...others] = objects.filter(({ op }) => op === 'wall' || op === 'region');
  if (sources.length === 0 || others.length > 0 || sources.some(({ speed, rest }) => speed > 0 || rest > 0))
    return null;
  if (sources.some((source) => source.shape === 'line' && (source.taper > 0 || !isEndless(source, screen))))
    return null;
  if (slits && (slits.shape !== 'slits' || !liesBetween(slits, sources, screen))) return null;
  const colours = [...new Set(sources.map(({ wavelength }) => wavelength))].map((wavelength) => ({
    wavelength,
    waves: sources.filter((source) => source.wavelength === wavelength).map(waveFrom),
  }));
  return intensities(colours, slits, screen).map((square) => square / 2);
}

/**
 * The chance of a hit behind one barrier with slits, up to a factor.
 * @param {SceneObject[]} objects all that are on a quantum sheet
 * @param {import('./packet.js').Packet} packet
 * @param {Screen} screen
 * @returns {number[] | null} null for a scene that this theory does not cover
 */
export function quantumFringes(objects, packet, screen) {
  const [slits, ...others] = objects.filter(({ op }) => op === 'potential');
  const { kx, ky, sigma } = packet;
  const k = Math.hypot(kx, ky);
  if (slits?.shape !== 'slits' || others.length > 0 || slits.level < k * k) return null;
  if (k === 0 || !liesBetween(slits, [packet], screen)) return null;
  const colours = spectrumOf(k, sigma, PACKET_SAMPLES)
    .filter(({ wavenumber }) => wavenumber > 0)
    .map(({ wavenumber, weight }) => {
      /** @type {Wave} A Gaussian beam, which widens and bends as it goes. */
      const beam = ({ x, y }) => {
        const along = ((x - packet.x) * kx + (y - packet.y) * ky) / k;
        const across = ((y - packet.y) * kx - (x - packet.x) * ky) / k;
        const spread = along / (2 * wavenumber * sigma ** 2);
        const fall = across ** 2 / (4 * sigma ** 2 * (1 + spread ** 2));
        return { size: Math.sqrt(weight) * Math.exp(-fall), phase: wavenumber * along + fall * spread };
      };
      return { wavelength: (2 * Math.PI) / wavenumber, waves: [beam] };
    });
  return intensities(colours, slits, screen);
}
