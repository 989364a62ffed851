// The drawing surface. Turns pointers into events and local ink, and reports the view and the cursor to the server.
import { LocalInk } from './core/local-ink.js';
import { clamp, round } from './core/math.js';
import { throttle } from './core/throttle.js';
import { Viewport } from './core/viewport.js';
import { Pointers } from './input/pointers.js';
import { bindWheel } from './input/wheel.js';

/** @typedef {import('./core/room.js').Room} Room */
/** @typedef {import('./core/messages.js').SheetEvent} SheetEvent */

const VIEW_MS = 100;
/** The server passes cursors on twenty times a second. */
const CURSOR_MS = 50;

/**
 * @param {Room} room
 * @param {HTMLElement} stage
 * @param {() => import('./kinds/panel.js').Panel | null} panel of the current sheet
 */
export function makeSurface(room, stage, panel) {
  const viewport = new Viewport();
  const localInk = new LocalInk((event) => room.events.outbox.isShown(event));
  const pointers = new Pointers(stage, viewport, (mode) => (room.acceptsStrokes && panel()?.toolFor(mode)) || null);
  /** @type {WeakMap<object, import('./core/messages.js').Sheet | null>} A line ends on the sheet where it began. */
  const sheets = new WeakMap();
  let who = room.me.get()?.who;

  pointers.drawn.listen(({ line, event }) => {
    if (event.op === 'down') sheets.set(line, room.sheet.get());
    const brush = event.op === 'down' && panel()?.previewBrushFor?.(event);
    if (brush) localInk.begin(line, event, brush);
    else localInk.add(line, event);
  });
  pointers.committed.listen(({ line, event }) => room.sendEvent(event, sheets.get(line)));
  pointers.barrel.listen(() => panel()?.swapTool?.());
  room.drawn.listen(() => localInk.refresh());
  /** The last sheet shown that was no replay. The view stays as it is on the way into a replay, and back. */
  let source = 0;
  room.sheet.watch((sheet) => {
    if (!sheet) return;
    const id = room.sheetEntry.get()?.id ?? source;
    const stays = id === source && sheet.width === viewport.sheet.width && sheet.height === viewport.sheet.height;
    source = id;
    if (stays) viewport.changed.emit();
    else viewport.setSheet(sheet);
    localInk.reset(sheet);
  });
  // The server has ended the stroke, and will show nothing more of it.
  room.ops.watch((ops) => {
    if (ops.includes('down')) return;
    pointers.interrupt();
    localInk.clear();
  });
  // Local ink for events that a lost outbox held would never be shown, and so would never fade.
  room.me.watch((me) => {
    if (me?.who !== who) localInk.clear();
    who = me?.who;
  });
  bindWheel(stage, viewport, () => pointers.painting);
  reportView(room, viewport);
  if (!room.projector) reportCursor(room, viewport, pointers);

  /**
   * Sends an event that is no part of a stroke. Returns false if the sheet would not take it now.
   * @param {SheetEvent} event
   */
  function sendCommand(event) {
    if (!room.allows(event.op)) return false;
    pointers.interrupt();
    room.sendEvent(event);
    localInk.applyUndo(event.op);
    return true;
  }

  return { viewport, pointers, sendCommand, layers: [room.picture.canvas, localInk.canvas] };
}

/** @type {(room: Room, viewport: Viewport) => void} */
function reportView(room, viewport) {
  const report = () => {
    const scale = round(clamp(viewport.scale * devicePixelRatio, 0.01, 16), 3);
    if (room.sheet.get()) room.setView({ ...viewport.visible(innerWidth, innerHeight), scale });
  };
  viewport.changed.listen(throttle(VIEW_MS, report));
}

/** @type {(room: Room, viewport: Viewport, pointers: Pointers) => void} */
function reportCursor(room, viewport, pointers) {
  const report = () => {
    if (pointers.painting) return;
    const place = pointers.position.get();
    const { x, y } = place && !place.touch ? viewport.toSheet(place) : { x: -1, y: -1 };
    const onSheet = x >= 0 && y >= 0 && x <= viewport.sheet.width && y <= viewport.sheet.height;
    room.send({ type: 'cursor', ...(onSheet && { x: round(x, 1), y: round(y, 1) }) });
  };
  pointers.position.watch(throttle(CURSOR_MS, report));
}
