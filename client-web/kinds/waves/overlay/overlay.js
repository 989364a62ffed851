// What the page draws over waves and walls: instruments, the marker's strokes, the selection, and a throw being aimed.
import { distance } from '../../../core/math.js';
import { fillIn, TEXT } from '../../../text/text.js';
import { barsOf, bearing, toward } from '../geometry.js';
import { COLORS, Graphics } from '../graphics.js';
import { formatNumber } from '../numbers.js';
import { bodyOf, handlesOf } from './handles.js';
import { DRAW_BY_OP } from './instruments.js';
import { drawLegend } from './legend.js';

/** @typedef {import('../../../core/math.js').Point} Point */
/** @typedef {import('./instruments.js').View} View */
/** @typedef {{ line: { ended: boolean }, tool: string, color: string, points: Point[] }} OwnStroke */

const MARKER_WIDTH = 0.32;
/** One's own mark stays this long after it is lifted, by when the server's copy is under it. */
const HANDOVER_MS = 600;
/** Screen pixels. A shorter throw is a stray tap, which must not replace the packet of a prepared scene. */
const SHORTEST_THROW = 8;
/** In perspective, their labels may stand over the backdrop. Other objects end where the water does. */
const LABELLED_OPS = ['probe', 'ruler', 'protractor', 'stopwatch'];

/** @type {(view: View, color: string, points: Point[]) => void} */
function mark({ graphics, viewport }, color, points) {
  graphics.stroke([points.map((point) => viewport.toScreen(point))], { color, width: MARKER_WIDTH, rim: true });
}

/** @type {(view: View, points: Point[]) => void} */
function aim({ graphics, scene, viewport }, points) {
  const [from, to] = [points[0], points[points.length - 1]].map((point) => viewport.toScreen(point));
  const radius = 2 * scene.settings.packet.sigma * viewport.scale;
  const ring = Array.from({ length: 61 }, (_, i) => toward(from, 6 * i, radius));
  const [left, right] = [150, -150].map((turn) => toward(to, bearing(from, to) + turn, graphics.em));
  graphics.stroke([ring], { color: COLORS.instrument, width: 0.12, dash: [0.4, 0.5] });
  graphics.stroke(
    [
      [from, to],
      [left, to, right],
    ],
    { color: COLORS.instrument, width: 0.24, rim: true },
  );
}

/** @type {(view: View, object: import('../geometry.js').SceneObject) => void} */
function outline({ graphics, at }, object) {
  const body = bodyOf(object).map(at);
  const ring = () => Array.from({ length: 37 }, (_, i) => toward(body[0], 10 * i, 1.1 * graphics.em));
  const lines = object.shape === 'slits' ? barsOf(object).map((bar) => bar.map(at)) : [body.length > 1 ? body : ring()];
  graphics.stroke(lines, { color: COLORS.selection, width: 0.16, rim: true });
}

/** @type {(view: View, object: import('../geometry.js').SceneObject) => void} */
function handles({ graphics, scene, viewport, at }, object) {
  for (const { shown, turns } of handlesOf(object, scene.size, viewport.scale)) {
    const centre = at(shown);
    if (turns)
      graphics.stroke([[at(object), centre]], { color: COLORS.selection, width: 0.1, dash: [0.2, 0.4], rim: true });
    graphics.dot(centre, turns ? 0.75 : 0.5, COLORS.selection);
    if (!turns) continue;
    const arc = Array.from({ length: 10 }, (_, i) => toward(centre, 30 * i, 0.38 * graphics.em));
    const barbs = [135, 225].map((turn) => toward(arc[9], turn, 0.26 * graphics.em));
    graphics.stroke([arc, [barbs[0], arc[9], barbs[1]]], { color: COLORS.dark, width: 0.11 });
  }
}

/** @type {(view: View) => void} so that nobody takes a held or slowed sheet for a poor connection */
function clock({ graphics, scene, viewport }) {
  const { paused, slow = 1 } = scene.settings;
  const text = paused ? TEXT.waves.paused : slow > 1 && fillIn(TEXT.waves.slowed, { times: formatNumber(slow) });
  if (!text) return;
  const corner = { x: viewport.x, y: viewport.y + scene.size.height * viewport.scale };
  graphics.labelBox(
    text,
    { x: corner.x + graphics.measure(text) / 2 + 1.2 * graphics.em, y: corner.y - 1.4 * graphics.em },
    1,
  );
}

/** @type {(view: View) => void} */
function clipToWater({ graphics: { context }, scene, viewport }) {
  const { width, height } = scene.size;
  context.beginPath();
  for (const [x, y] of [
    [0, 0],
    [width, 0],
    [width, height],
    [0, height],
  ]) {
    const corner = viewport.toScreen({ x, y });
    context.lineTo(corner.x, corner.y);
  }
  context.clip();
}

/** @type {(object: import('../geometry.js').SceneObject) => boolean} */
const isLongLine = ({ op, shape }) => op === 'screen' || op === 'section' || shape === 'line';

/** @type {(view: View, object: import('../geometry.js').SceneObject) => void} */
function drawObject(view, object) {
  const { context } = view.graphics;
  context.save();
  if (view.viewport.projection && !LABELLED_OPS.includes(object.op)) clipToWater(view);
  DRAW_BY_OP[object.op]?.(view, view.readings.withPosition(object));
  context.restore();
}

/** @type {(view: View, own: OwnStroke | null) => void} */
function paint(view, own) {
  const { graphics, scene, readings, viewport } = view;
  const { context } = graphics;
  const selected = scene.selected && readings.withPosition(scene.selected);
  const towed = (readings.latest.towed ?? []).map((/** @type {number[]} */ [x, y]) => ({ x, y }));
  context.save();
  context.beginPath();
  context.rect(viewport.x, viewport.y, scene.size.width * viewport.scale, scene.size.height * viewport.scale);
  context.clip();
  // A line that crosses the sheet goes under the legend, whose numbers it would spoil. A small object must not be lost there.
  for (const object of scene.objects.filter(isLongLine)) drawObject(view, object);
  drawLegend(view);
  for (const object of scene.objects.filter((other) => !isLongLine(other))) drawObject(view, object);
  for (const place of towed) graphics.dot(view.at(place), 0.5, COLORS.instrument);
  for (const { color, points } of readings.marks.values())
    mark(
      view,
      color,
      points.flatMap((x, i) => (i % 2 ? [] : [{ x, y: points[i + 1] }])),
    );
  if (own?.tool === 'marker') mark(view, own.color, own.points);
  if (own?.tool === 'packet') aim(view, own.points);
  if (selected && selected.op !== 'stopwatch') outline(view, selected);
  clock(view);
  context.restore();
  if (selected) handles(view, selected);
}

/** @param {import('../panel.js').WaveContext} waves */
export function waveOverlay(waves) {
  const { scene, readings, viewport, pointers } = waves;
  const at = (/** @type {Point} */ { x, y }) => viewport.toScreen({ x: x + 0.5, y: y + 0.5 });
  /** @type {OwnStroke | null} */
  let own = null;
  const graphics = new Graphics((self) => paint({ ...waves, graphics: self, at }, own));
  const repaint = () => graphics.repaint();

  /** @param {OwnStroke | null} stroke */
  function forget(stroke) {
    if (own === stroke) own = null;
    repaint();
  }

  pointers.drawn.listen(({ line, event: { op, tool, color, x, y } }) => {
    if (op === 'down' && scene.isCurrent && (tool === 'marker' || tool === 'packet') && (!own || own.line.ended))
      own = { line, tool, color: String(color), points: [] };
    if (own?.line !== line) return;
    if (op === 'down' || op === 'move') own.points.push({ x: Number(x), y: Number(y) });
    else setTimeout(forget, op === 'up' && own.tool === 'marker' ? HANDOVER_MS : 0, own);
    repaint();
  });

  /** @param {PointerEvent} event */
  function dropStrayThrow({ clientX: x, clientY: y }) {
    if (own?.tool === 'packet' && distance(viewport.toScreen(own.points[0]), { x, y }) < SHORTEST_THROW)
      pointers.cancel();
  }
  window.addEventListener('pointerup', dropStrayThrow, { capture: true });

  scene.changed.listen(repaint);
  viewport.changed.listen(repaint);
  readings.changed.listen(
    (changed) =>
      ['whole', 'moving', 'towed', 'marks', 'stopwatch', 'outdated'].some((name) => name in changed) && repaint(),
  );
  graphics.canvas.className = 'instruments';
  return graphics.canvas;
}
