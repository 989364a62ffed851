// What the painter's brush carries during a stroke, as the server reports it: see "The brush" in protocol/wire.md.
import { Value } from '../../core/signal.js';
import { TOOLS } from './tools.js';

/**
 * @typedef {object} BrushLoad
 * @property {string | null} paint the brush's own colour, or null for clean water
 * @property {string} color of what it has picked up
 * @property {number} opacity of that colour
 * @property {number} left the share of its own load that has not run out
 */

/** @type {(keys: { color?: unknown, load?: unknown }) => BrushLoad} A full brush with these settings. */
export function freshLoad({ color, load }) {
  return { paint: load ? String(color) : null, color: 'transparent', opacity: 0, left: 1 };
}

/**
 * The value is null while no brush stroke is open.
 * @param {import('../panel.js').App} app
 */
export function trackBrushLoad({ room, pointers }) {
  const load = new Value(/** @type {BrushLoad | null} */ (null));
  /** @type {import('../../core/messages.js').SheetEvent | null} */
  let down = null;
  pointers.committed.listen(({ event }) => {
    if (event.op === 'move') return;
    down = TOOLS[String(event.tool)]?.carries ? event : null;
    load.set(down && freshLoad({ color: down.color, load: down.load }));
  });
  room.on('brush', ({ event, color, opacity, left }) => {
    const current = load.get();
    if (down && current && event >= room.events.outbox.numberOf(down)) load.set({ ...current, color, opacity, left });
  });
  return load;
}
