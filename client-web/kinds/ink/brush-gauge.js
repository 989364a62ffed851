// Shows what the brush carries: as a drop beside the pointer, and in the dock on the paint that the brush holds.
// Both only repeat what the sheet shows, so screen readers are not told of them.
import { watchAll } from '../../core/signal.js';
import { element, setCssVariables } from '../../ui/dom.js';
import { colorCanvas } from '../../ui/swatch.js';
import { freshLoad } from './brush-load.js';
import { WATER } from './palette.js';
import { TOOLS } from './tools.js';

/** @typedef {import('./brush-load.js').BrushLoad} BrushLoad */
/** @typedef {import('../../core/signal.js').Value<BrushLoad | null>} OpenLoad */

/** Screen pixels from the pointer to the drop. A finger hides more than a cursor does. */
const RING_GAP = 14;
const FINGER_GAP = 64;

/** @param {string} className */
function gauge(className) {
  const [own, picked] = [colorCanvas(), colorCanvas()];
  const tint = element('span', { class: 'picked' }, picked.canvas);
  const level = element('span', { class: 'level' }, own.canvas, tint);
  const root = element('span', { class: `brush-gauge ${className}`, 'aria-hidden': 'true' }, level);
  /** @param {BrushLoad} load */
  function show({ paint, color, opacity, left }) {
    own.fill(paint ?? WATER);
    if (opacity > 0) picked.fill(color); // otherwise the last colour fades out
    // A tint that shows in a broad wash would be lost on so small a thing.
    setCssVariables(root, { left, picked: Math.sqrt(opacity) });
  }
  return { root, show };
}

/**
 * The drop follows a mouse or a stylus whenever it holds the brush, and a finger while it paints with one.
 * @type {(app: import('../panel.js').App, toolState: import('./tool-state.js').ToolState, load: OpenLoad,
 *   diameter: () => number) => HTMLElement} `diameter` is the brush's, in sheet pixels
 */
export function pointerGauge({ room, pointers, viewport }, toolState, load, diameter) {
  const drop = gauge('drop');
  const root = element('div', { class: 'pointer-gauge' }, drop.root);
  function place() {
    const pointer = pointers.position.get();
    const held = load.get() !== null || (!pointer?.touch && TOOLS[toolState.tool].carries);
    root.hidden = !pointer || !held || pointers.grabbing.get() || !room.acceptsStrokes;
    if (!pointer || root.hidden) return;
    const radius = (diameter() * viewport.scale) / 2;
    const diagonal = (radius + RING_GAP) * Math.SQRT1_2;
    const [right, up] = pointer.touch ? [0, Math.max(radius + RING_GAP, FINGER_GAP)] : [diagonal, diagonal];
    root.style.transform = `translate(${pointer.x + right}px, ${pointer.y - up}px)`;
  }
  function refresh() {
    drop.root.classList.toggle('painting', load.get() !== null);
    drop.show(load.get() ?? freshLoad(toolState.settings));
    place();
  }
  load.watch(refresh);
  toolState.changed.listen(refresh);
  watchAll([pointers.position, pointers.grabbing, room.ops], place);
  viewport.changed.listen(place);
  return root;
}

/**
 * Covers the swatch of the brush's paint during a stroke.
 * @type {(load: OpenLoad, swatchOf: (paint: string | null) => Element) => void}
 */
export function mountSwatchGauge(load, swatchOf) {
  const { root, show } = gauge('on-swatch');
  load.watch((carried) => {
    root.classList.toggle('painting', carried !== null);
    if (!carried) return;
    const swatch = swatchOf(carried.paint);
    if (root.parentElement !== swatch) swatch.append(root);
    show(carried);
  });
}
