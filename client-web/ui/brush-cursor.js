// The cursor: a ring the size of the mark that the selected tool makes.
import { element, setCssVariables } from './dom.js';

/** Screen pixels. A smaller ring would be lost on the paper. */
const SMALLEST = 7;

/**
 * @param {HTMLElement} stage
 * @param {import('../input/pointers.js').Pointers} pointers
 * @param {() => number} diameter on the screen; 0 for a plain crosshair
 * @returns {() => void} to call when the diameter has changed
 */
export function mountBrushCursor(stage, pointers, diameter) {
  const cursor = element('div', { class: 'brush-cursor' });
  stage.append(cursor);

  function refresh() {
    const place = pointers.position.get();
    const grabbing = pointers.grabbing.get();
    cursor.hidden = !place || place.touch || grabbing || diameter() === 0;
    stage.classList.toggle('has-brush-cursor', !cursor.hidden);
    stage.classList.toggle('grabbing', grabbing);
    if (!place) return;
    setCssVariables(cursor, { diameter: `${Math.max(diameter(), SMALLEST)}px` });
    cursor.style.transform = `translate(${place.x}px, ${place.y}px)`;
  }

  pointers.position.watch(refresh);
  pointers.grabbing.watch(refresh);
  return refresh;
}
