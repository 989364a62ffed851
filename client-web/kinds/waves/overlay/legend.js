// What stands in the corners of the part of a sheet that shows: the waves' f, λ and v, and a scale bar.
import { fillIn, TEXT } from '../../../text/text.js';
import { concealNotice } from '../conceal.js';
import { COLORS, roundNumbers } from '../graphics.js';
import { formatNumber, withUnit } from '../quantities.js';
import { hasRealUnits, unitOf } from '../units.js';

/** @typedef {import('./instruments.js').View} View */
/** @typedef {{ left: number, top: number, right: number, bottom: number }} Sides On the screen. */

/** In ems. */
const MARGIN = 0.5;
const LINE_HEIGHT = 1.85;
const SHORTEST_BAR = 3.5;
const NARROW_SHEET = 40;
const SMALL_TEXT = 0.82;
const BETWEEN_TERMS = '\u2003';

/** @type {(view: View) => Sides} */
function visibleSides({ graphics, scene, viewport }) {
  const { frame } = viewport;
  const { width, height } = scene.size;
  const margin = MARGIN * graphics.em;
  return {
    left: Math.max(viewport.x, frame.x) + margin,
    top: Math.max(viewport.y, frame.y) + margin,
    right: Math.min(viewport.x + width * viewport.scale, frame.x + frame.width) - margin,
    bottom: Math.min(viewport.y + height * viewport.scale, frame.y + frame.height) - margin,
  };
}

/** @type {(view: View, sides: Sides) => string} its length */
function scaleBar({ graphics, scene, viewport }, { right, bottom }) {
  const { em } = graphics;
  const { unit, factor } = unitOf(scene, 'length');
  const shortest = (SHORTEST_BAR * em * factor) / viewport.scale;
  const [, length] = roundNumbers(0, 10 * shortest, shortest);
  if (!length) return '';
  const y = bottom - 0.4 * em;
  const ends = [right - (length / factor) * viewport.scale, right];
  const ticks = ends.map((x) => [-0.35, 0.35].map((side) => ({ x, y: y + side * em })));
  const text = withUnit(formatNumber(length), unit);
  graphics.stroke([ends.map((x) => ({ x, y })), ...ticks], { color: COLORS.instrument, width: 0.16, rim: true });
  graphics.labelBox(text, { x: (ends[0] + ends[1]) / 2, y: y - 1.15 * em }, 0.9);
  return text;
}

/** @type {(view: View) => void} It also gives the canvas the same words for screen readers. */
export function drawLegend(view) {
  const { graphics, scene } = view;
  const { em, canvas } = graphics;
  const sides = visibleSides(view);
  const lines = [...(scene.physics.legend?.(scene) ?? []), ...concealNotice(scene)];
  const texts = lines.map(({ terms }) => terms.join(BETWEEN_TERMS));
  const room = sides.right - sides.left;
  const usual = room < NARROW_SHEET * em ? SMALL_TEXT : 1;
  const size = Math.min(usual, ...texts.map((text) => room / (graphics.measure(text) + 1.3 * em)));
  texts.forEach((text, i) => {
    const x = sides.left + graphics.measure(text, size) / 2 + 0.65 * size * em;
    const y = sides.top + (i + 0.5) * LINE_HEIGHT * size * em;
    graphics.labelBox(text, { x, y }, size, lines[i].isWarning ? COLORS.measured : COLORS.instrument);
  });
  // In perspective, no one scale holds for the whole sheet.
  const bar = hasRealUnits(scene) && scene.settings.view !== 'perspective' && scaleBar(view, sides);

  const spoken = [
    ...lines.map(({ terms }) => terms.join(TEXT.comma)),
    ...(bar ? [fillIn(TEXT.waves.legend.scaleBar, { length: bar })] : []),
  ];
  if (canvas.getAttribute('aria-label') === spoken.join('. ')) return;
  canvas.setAttribute('role', 'img');
  canvas.setAttribute('aria-hidden', String(spoken.length === 0));
  canvas.setAttribute('aria-label', spoken.join('. '));
}
