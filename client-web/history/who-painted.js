// Who painted here? A dock that lists a sheet's painters, or those at a spot, each with a way to remove their marks.
import { focusWithoutScrolling } from '../core/focus.js';
import { clamp, distance, round } from '../core/math.js';
import { Value } from '../core/signal.js';
import { fillIn, TEXT } from '../text/text.js';
import { textButton } from '../ui/controls.js';
import { element, setCssVariables } from '../ui/dom.js';
import { formatTicks } from './format-ticks.js';

/** @typedef {import('../core/math.js').Point} Point */
/** @typedef {import('../kinds/panel.js').App} App */
/** @typedef {import('../core/messages.js').Painter} Painter */
/** @typedef {import('./remove-marks.js').RemoveMarks} RemoveMarks */

/** Screen pixels: how far from a tap a mark still counts, and how far a tap may wander before it is a drag. */
const REACH = 14;
const SLOP = 8;

/**
 * @param {App} app
 * @param {RemoveMarks} removeMarks
 * @param {(painter: Painter) => void} chooseSince
 */
export function whoPainted(app, removeMarks, chooseSince) {
  const { room, viewport } = app;
  const words = TEXT.history.painters;
  const open = new Value(false);
  const spot = new Value(/** @type {Point | null} */ (null));

  const hint = element('p', { role: 'status' });
  const list = element('ul');
  const everyone = textButton(words.everyone, () => spot.set(null));
  const done = textButton(words.done, () => open.set(false));
  done.classList.add('leave');
  const title = element('h2', { tabindex: -1 }, words.title);
  const header = element('header', {}, title, hint, everyone, done);

  function requestPainters() {
    const at = spot.get();
    if (!open.get()) return;
    everyone.hidden = !at;
    hint.textContent = room.live ? words.looking : TEXT.history.offline;
    list.replaceChildren(); // so that a hasty tap cannot hit someone from the last answer
    const radius = clamp(Math.round(REACH / viewport.scale), 1, 200);
    if (room.live) room.send({ type: 'who_painted', sheet: room.sheetId, ...(at && { ...at, radius }) });
  }

  /** @param {Painter} painter */
  function removeAll({ person, first }) {
    open.set(false);
    removeMarks({ sheet: room.sheetId, person, since: first });
  }

  room.on('painters', ({ sheet, x, y, painters: found }) => {
    const at = spot.get();
    if (sheet !== room.sheetId || x !== at?.x || y !== at?.y) return;
    /** @type {Painter[]} Whoever has left comes first: a class that paints on would push them out of sight. */
    const sorted = at ? found : [...found].sort((a, b) => Number(a.present) - Number(b.present));
    list.replaceChildren(...sorted.map((painter) => painterCard(painter, removeAll, chooseSince)));
    if (sorted.length) hint.textContent = at ? words.atSpot : words.invite;
    else hint.textContent = at ? words.nobodyHere : words.nobody;
  });
  open.watch((on) => (on ? requestPainters() : spot.set(null)));
  spot.watch(requestPainters);
  room.connectionState.watch(requestPainters);
  room.sheet.watch(() => open.set(false));
  room.role.watch((role) => role !== 'host' && open.set(false));

  return {
    root: element('section', { class: 'card painters', 'aria-label': words.title }, header, list),
    open,
    keys: { ...pickSpots(app, open, spot), Escape: () => open.set(false) },
    focus: () => focusWithoutScrolling(title),
  };
}

/**
 * @param {Painter} painter
 * @param {(painter: Painter) => void} removeAll
 * @param {(painter: Painter) => void} chooseSince
 */
function painterCard(painter, removeAll, chooseSince) {
  const words = TEXT.history.painters;
  const { name, color, present, showing, first, last } = painter;
  const remove = textButton(words.remove, () => removeAll(painter), 'plain danger');
  const since = textButton(words.since, () => chooseSince(painter));
  remove.setAttribute('aria-label', fillIn(words.removeAll, { name }));
  since.setAttribute('aria-label', fillIn(words.chooseSince, { name }));
  const item = element(
    'li',
    {},
    element('h3', {}, element('bdi', {}, name), present ? '' : element('small', {}, words.left)),
    element('small', {}, summary(showing, formatTicks(first), formatTicks(last))),
    remove,
    since,
  );
  return setCssVariables(item, { color });
}

/**
 * While `open`, a tap on the sheet sets the spot and paints nothing. Drags and pinches move the view.
 * @param {App} app
 * @param {Value<boolean>} open
 * @param {Value<Point | null>} spot in sheet pixels
 * @returns {import('../ui/keys.js').Keymap} that moves the spot
 */
function pickSpots({ stage, viewport, pointers }, open, spot) {
  const marker = setCssVariables(element('div', { class: 'spot' }), { reach: `${REACH}px` });
  stage.append(marker);
  function place() {
    const at = spot.get();
    marker.hidden = !at;
    const { x, y } = viewport.toScreen(at ?? { x: 0, y: 0 });
    marker.style.transform = `translate(${x}px, ${y}px)`;
  }
  spot.watch(place);
  viewport.changed.listen(place);
  open.watch((on) => {
    stage.classList.toggle('picking-spot', on);
    pointers.grabbing.set(on);
  });

  /** @param {Point} point */
  const pick = ({ x, y }) =>
    spot.set({ x: round(clamp(x, 0, viewport.sheet.width), 0), y: round(clamp(y, 0, viewport.sheet.height), 0) });
  /** @type {Point | null} where the one pointer landed; null once there are two */
  let landing = null;
  /** @param {PointerEvent} event */
  function land({ isPrimary, x, y }) {
    landing = open.get() && isPrimary ? { x, y } : null;
    if (open.get()) pointers.grabbing.set(true); // losing the focus lets go
  }
  window.addEventListener('pointerdown', (event) => event.target === stage && land(event), { capture: true });
  stage.addEventListener('pointerup', (event) => {
    if (landing && distance(landing, event) < SLOP) pick(viewport.toSheet(event));
    landing = null;
  });

  /** @type {(dx: number, dy: number) => () => void} */
  const move = (dx, dy) => () => {
    const { x, y } = spot.get() ?? { x: viewport.sheet.width / 2, y: viewport.sheet.height / 2 };
    const step = (2 * REACH) / viewport.scale;
    pick({ x: x + dx * step, y: y + dy * step });
  };
  return { ArrowLeft: move(-1, 0), ArrowRight: move(1, 0), ArrowUp: move(0, -1), ArrowDown: move(0, 1) };
}

/** @type {(count: number, first: string, last: string) => string} */
function summary(count, first, last) {
  const words = TEXT.history.painters;
  return fillIn(first === last ? words.summaryAt : words.summary, { count, first, last });
}
