// The scrub bar: a strip of thumbnails from the picture track, with a playhead to drag along it.
import { throttle } from '../core/throttle.js';
import { fillIn, TEXT } from '../text/text.js';
import { element, setCssVariables } from '../ui/dom.js';
import { formatTicks } from './format-ticks.js';

/** @typedef {import('../core/room.js').Room} Room */

/** The most that the server puts in one strip. */
const MAX_THUMBNAILS = 32;
const MAX_THUMBNAIL_HEIGHT = 360;
const REDRAW_MS = 400;

/**
 * @param {Room} room
 * @param {import('./replay.js').Replay} replay
 */
export function scrubber(room, replay) {
  const strip = element('canvas');
  const span = element('div', { class: 'span', hidden: true });
  const root = element(
    'div',
    { class: 'scrubber', role: 'slider', tabindex: 0, 'aria-label': TEXT.history.replay.moment, 'aria-valuemin': 0 },
    strip,
    element('div', { class: 'unplayed' }),
    span,
    element('div', { class: 'playhead' }),
  );
  bindDrags(root, replay);

  let shown = 0;
  // Without its pictures the bar still works, and the page reports a lost connection by itself.
  const redraw = throttle(REDRAW_MS, () => drawStrip(room, strip, shown).catch(() => {}));
  new ResizeObserver(redraw).observe(root);
  replay.state.watch((state) => {
    if (!state) return;
    setCssVariables(root, { at: state.tick / (state.end || 1), end: state.end || 1 });
    root.classList.toggle('playing', state.playing);
    root.setAttribute('aria-valuemax', String(state.end));
    root.setAttribute('aria-valuenow', String(state.tick));
    root.setAttribute(
      'aria-valuetext',
      fillIn(TEXT.history.replay.position, { now: formatTicks(state.tick), end: formatTicks(state.end) }),
    );
    if (shown === state.id) return;
    shown = state.id;
    strip.width = 0;
    redraw();
  });

  return {
    root,
    /** @param {import('./who-painted.js').Painter | null} painter whose time on the sheet is underlined */
    underline(painter) {
      span.hidden = !painter;
      if (painter) setCssVariables(span, { first: painter.first, last: painter.last, color: painter.color });
    },
  };
}

/**
 * Playing waits while the playhead is held.
 * @type {(bar: HTMLElement, replay: import('./replay.js').Replay) => void}
 */
function bindDrags(bar, replay) {
  let wasPlaying = false;
  /** @param {PointerEvent} event */
  function seek({ clientX }) {
    const { left, width } = bar.getBoundingClientRect();
    replay.seek(((clientX - left) / width) * (replay.state.get()?.end ?? 0));
  }

  bar.addEventListener('pointerdown', (event) => {
    if (event.button !== 0 || !event.isPrimary) return;
    bar.setPointerCapture(event.pointerId);
    wasPlaying = replay.state.get()?.playing ?? false;
    if (wasPlaying) replay.steer({ playing: false });
    seek(event);
  });
  bar.addEventListener('pointermove', (event) => {
    if (event.isPrimary && bar.hasPointerCapture(event.pointerId)) seek(event);
  });
  bar.addEventListener('lostpointercapture', ({ isPrimary }) => {
    const state = replay.state.get();
    if (isPrimary && wasPlaying && state && state.tick < state.end) replay.steer({ playing: true });
  });
}

/**
 * Fills the strip with a whole number of thumbnails, each cropped a little to fit.
 * @type {(room: Room, strip: HTMLCanvasElement, id: number) => Promise<void>}
 */
async function drawStrip(room, strip, id) {
  const sheet = room.sheet.get();
  const [width, height] = [strip.clientWidth, strip.clientHeight].map((side) => Math.round(side * devicePixelRatio));
  if (sheet?.id !== id || !width || !height) return;
  const count = Math.min(Math.ceil((width * sheet.height) / (height * sheet.width)), MAX_THUMBNAILS);
  const query = `count=${count}&height=${Math.min(height, MAX_THUMBNAIL_HEIGHT)}`;
  const pictures = await createImageBitmap(await (await room.fetch(`sheets/${id}/track.jpg?${query}`)).blob());

  if (room.sheetId === id) {
    Object.assign(strip, { width, height });
    const context = /** @type {CanvasRenderingContext2D} */ (strip.getContext('2d'));
    const [cell, picture] = [width / count, pictures.width / count];
    const scale = Math.min(picture / cell, pictures.height / height);
    for (let i = 0; i < count; i++) {
      const [x, y] = [(i + 0.5) * picture - (cell * scale) / 2, (pictures.height - height * scale) / 2];
      context.drawImage(pictures, x, y, cell * scale, height * scale, i * cell, 0, cell, height);
      if (i > 0) context.clearRect(Math.round(i * cell), 0, devicePixelRatio, height);
    }
  }
  pictures.close();
}
