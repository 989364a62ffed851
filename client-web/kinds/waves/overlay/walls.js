// Draws walls, and the edges of regions and potentials, over the server's picture of them, which a slow connection blurs.
// They have a canvas of their own, because instruments change on most frames and these seldom do.
import { clamp } from '../../../core/math.js';
import { Graphics } from '../graphics.js';
import { areaOf } from './shapes.js';

/** @typedef {import('../geometry.js').SceneObject} SceneObject */
/**
 * A shape has this colour up to `rim` cells inside its edge, or throughout if it has no rim. Within the rim it is
 * `core`, or else clear. Shapes of one `material` join with no rim between them.
 * @typedef {{ material: string, color: string, rim?: number, core?: string }} Style
 */

/** @type {Record<string, Style>} By finish, as shaders/waves/height_view.glsl colours them. */
const WALL_STYLES = {
  fixed: { material: 'fixed', color: '#f6f5ee' },
  free: { material: 'free', color: '#e0b25b' },
  absorbing: { material: 'absorbing', color: '#d9dce0', rim: 1, core: '#222226' },
};

/** @type {(object: SceneObject) => Style} a rim is fainter where the waves would hardly notice the edge */
function styleOf({ op, finish, index, level }) {
  if (op === 'wall') return WALL_STYLES[finish];
  if (op === 'region') {
    const opacity = 0.8 * clamp(2.5 * (1 - 1 / index ** 2), 0, 1);
    return { material: `index ${index}`, color: `rgba(203, 249, 237, ${opacity})`, rim: 1 };
  }
  const opacity = 0.7 * Math.min(Math.sqrt(3 * Math.abs(level)), 1);
  const hue = level < 0 ? '91, 178, 255' : '217, 231, 255';
  return { material: `level ${level}`, color: `rgba(${hue}, ${opacity})`, rim: 0.5 };
}

/** @type {(objects: SceneObject[]) => SceneObject[]} lowest first. A trap has no edge, and walls cover regions. */
const inDrawingOrder = (objects) =>
  ['potential', 'region', 'wall'].flatMap((op) =>
    objects.filter((object) => object.op === op && object.shape !== 'trap'),
  );

/** @type {(context: CanvasRenderingContext2D, area: import('./shapes.js').Area, color?: string) => void} no colour clears it */
function cover(context, { lines, thickness }, color) {
  context.globalCompositeOperation = color ? 'source-over' : 'destination-out';
  context.fillStyle = context.strokeStyle = color ?? '#000';
  context.beginPath();
  for (const points of lines.filter(({ length }) => length > 0)) {
    context.moveTo(points[0].x, points[0].y);
    for (const { x, y } of points) context.lineTo(x, y);
  }
  if (thickness) {
    context.lineWidth = thickness;
    context.stroke();
  } else context.fill();
}

/** @type {(context: CanvasRenderingContext2D, objects: SceneObject[]) => void} in cells */
function drawShapes(context, objects) {
  const styles = objects.map(styleOf);
  let first = 0;
  for (const [i, { material, color, rim, core }] of styles.entries()) {
    const area = areaOf(objects[i]);
    if (rim && !core) cover(context, area);
    cover(context, area, color);
    if (styles[i + 1]?.material === material) continue;
    // The cores of a run of one material come after all its rims, which joins the shapes where they overlap.
    if (rim) for (const object of objects.slice(first, i + 1)) cover(context, areaOf(object, rim), core);
    first = i + 1;
  }
}

/** @param {import('../panel.js').WaveContext} waves */
export function wallCanvas({ scene, viewport }) {
  const graphics = new Graphics(({ context }) => {
    context.save();
    context.translate(viewport.x, viewport.y);
    context.scale(viewport.scale, viewport.scale);
    context.beginPath();
    context.rect(0, 0, scene.size.width, scene.size.height);
    context.clip();
    // The centre of a cell is at whole numbers.
    context.translate(0.5, 0.5);
    drawShapes(context, inDrawingOrder(scene.objects));
    context.restore();
  });
  let drawn = '';

  function repaintIfChanged() {
    // In perspective the walls stand up from the water, and waves hide parts of them.
    const objects = viewport.projection ? [] : inDrawingOrder(scene.objects);
    const wanted = JSON.stringify([objects, scene.size, viewport.x, viewport.y, viewport.scale, devicePixelRatio]);
    if (wanted === drawn) return;
    drawn = wanted;
    // Even an empty canvas would be blended over each frame of the waves.
    graphics.canvas.hidden = objects.length === 0;
    graphics.repaint();
  }

  scene.changed.listen(repaintIfChanged);
  viewport.changed.listen(repaintIfChanged);
  graphics.canvas.className = 'walls';
  return graphics.canvas;
}
