// Other people's pointers, each with a name. The projector shows only the hosts'.
import { element, setCssVariables } from './dom.js';

/** A pointer that has lain still this long fades, so that a class's idle mice do not cover the painting. */
const IDLE_MS = 4000;
/** Screen pixels: the most that a name takes up, margins included. Nearer than this to an edge it changes sides. */
const LABEL = { width: 156, height: 36 };

/**
 * @param {import('../core/room.js').Room} room
 * @param {import('../core/viewport.js').Viewport} viewport
 */
export function remoteCursors(room, viewport) {
  const root = element('div', { 'aria-hidden': 'true' });
  /** @type {Map<number, ReturnType<typeof marker>>} */
  const markers = new Map();

  function refresh() {
    const hands = new Map(room.hands.get().map((hand) => [hand.who, hand]));
    const gone = new Map(markers);
    for (const [who, x, y] of room.cursors.get()) {
      const hand = hands.get(who);
      if (!hand || who === room.me.get()?.who || (room.projector && hand.role !== 'host')) continue;
      const one = markers.get(who) ?? marker(root);
      markers.set(who, one);
      gone.delete(who);
      one.show(hand, viewport.toScreen({ x, y }));
    }
    for (const [who, { node }] of gone) {
      node.remove();
      markers.delete(who);
    }
  }

  room.cursors.watch(refresh);
  room.hands.watch(refresh);
  viewport.changed.listen(refresh);
  return root;
}

/** @param {HTMLElement} parent */
function marker(parent) {
  const label = element('bdi');
  const node = parent.appendChild(element('div', { class: 'cursor' }, element('div', {}, label)));
  let place = '';
  let timer = 0;

  /** @type {(hand: import('../core/messages.js').Hand, point: import('../core/math.js').Point) => void} */
  function show({ name, color }, { x, y }) {
    if (label.textContent !== name) label.textContent = name;
    setCssVariables(node, { color });
    const next = `translate(${x}px, ${y}px)`;
    if (next === place) return;
    node.style.transform = place = next;
    node.classList.toggle('leftward', x > innerWidth - LABEL.width);
    node.classList.toggle('upward', y > innerHeight - LABEL.height);
    node.classList.remove('idle');
    clearTimeout(timer);
    timer = setTimeout(() => node.classList.add('idle'), IDLE_MS);
  }
  return { node, show };
}
