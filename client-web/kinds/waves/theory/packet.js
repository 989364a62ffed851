// A Gaussian packet's spectrum, and how much of it should cross a row of barriers. ħ = m = 1.
import { inFrameOf, radians, wrapAngle } from '../geometry.js';

/** @typedef {import('../geometry.js').SceneObject} SceneObject */
/** @typedef {{ x: number, y: number, sigma: number, kx: number, ky: number }} Packet */
/** @typedef {{ width: number, level: number }} Layer */

/** Enough to follow the narrow resonances between two barriers. */
const SAMPLES = 1201;
/** Standard deviations of the spectrum that are covered, each way. */
const REACH = 4;
/** Standard deviations of the packet that a barrier must cover, each way, to count as endless. */
const COVER = 3;

/**
 * @param {number} k the mean wavenumber
 * @param {number} sigma the standard deviation of the packet's density
 * @param {number} count
 * @returns {{ wavenumber: number, weight: number }[]} the weights add up to 1
 */
export function spectrumOf(k, sigma, count) {
  const offsets = Array.from({ length: count }, (_, i) => REACH * ((2 * i + 1) / count - 1));
  const bell = (/** @type {number} */ offset) => Math.exp(-(offset ** 2) / 2);
  const total = offsets.reduce((sum, offset) => sum + bell(offset), 0);
  return offsets.map((offset) => ({ wavenumber: k + offset / (2 * sigma), weight: bell(offset) / total }));
}

/**
 * The share of a plane wave that crosses flat layers, from the matrix that carries (ψ, ψ′) through them.
 * @type {(k: number, layers: Layer[]) => number}
 */
export function planeTransmission(k, layers) {
  if (k <= 0) return 0;
  let [a, b, c, d] = [1, 0, 0, 1];
  for (const { width, level } of layers) {
    const square = k * k - 2 * level;
    const q = Math.sqrt(Math.abs(square)) || Number.EPSILON;
    const cos = square > 0 ? Math.cos(q * width) : Math.cosh(q * width);
    const sinc = (square > 0 ? Math.sin(q * width) : Math.sinh(q * width)) / q;
    [a, b, c, d] = [cos * a + sinc * c, cos * b + sinc * d, cos * c - square * sinc * a, cos * d - square * sinc * b];
  }
  // A barrier so thick that the matrix overflows lets nothing through.
  return 4 / ((a + d) ** 2 + (k * b - c / k) ** 2) || 0;
}

/**
 * A straight barrier or well as a slab. A block's longer side is its face.
 * @type {(object: SceneObject) => SceneObject & Layer | null}
 */
function slabOf(object) {
  const { shape, angle, length, width, thickness, level } = object;
  if (shape === 'line') return { ...object, width: thickness, level };
  if (shape !== 'block') return null;
  return length >= width
    ? { ...object, width, level }
    : { ...object, angle: angle + 90, length: width, width: length, level };
}

/**
 * The layers that a packet meets, if all the potentials are parallel slabs, apart, ahead of it and too long to go round.
 * @type {(objects: SceneObject[], packet: Packet, sheet: { width: number, height: number }) => { k: number, layers: Layer[] } | null}
 */
function layersAhead(objects, packet, sheet) {
  const slabs = objects.filter(({ op }) => op === 'potential').map(slabOf);
  const [first] = slabs;
  if (!first) return null;
  const normal = radians(first.angle + 90);
  const k = packet.kx * Math.cos(normal) + packet.ky * Math.sin(normal);
  const spans = [];
  for (const slab of slabs) {
    if (!slab || Math.abs(wrapAngle(2 * (slab.angle - first.angle))) > 1) return null;
    const covers = slab.length / 2 - Math.abs(inFrameOf(slab, packet).x);
    if (covers < Math.min(2 * COVER * packet.sigma, sheet.height / 2 - 1)) return null;
    const middle = Math.sign(k) * (inFrameOf(first, slab).y - inFrameOf(first, packet).y);
    spans.push({ start: middle - slab.width / 2, width: slab.width, level: slab.level });
  }
  const layers = [];
  let reached = 0;
  for (const { start, width, level } of spans.sort((one, other) => one.start - other.start)) {
    if (start < reached) return null;
    layers.push({ width: start - reached, level: 0 }, { width, level });
    reached = start + width;
  }
  return { k: Math.abs(k), layers };
}

/**
 * The chance that a packet gets through, averaged over its spectrum.
 * @param {SceneObject[]} objects all that are on the sheet
 * @param {Packet} packet
 * @param {{ width: number, height: number }} sheet
 * @returns {number | null} null for a scene that this theory does not cover
 */
export function transmission(objects, packet, sheet) {
  const ahead = layersAhead(objects, packet, sheet);
  if (!ahead) return null;
  return spectrumOf(ahead.k, packet.sigma, SAMPLES).reduce(
    (sum, { wavenumber, weight }) => sum + weight * planeTransmission(wavenumber, ahead.layers),
    0,
  );
}
