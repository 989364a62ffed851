// The prompt on a fresh sheet that offers to play the sample painting. The first stroke hides it.
import { watchAll } from '../core/signal.js';
import { TEXT } from '../text/text.js';
import { iconButton } from './controls.js';
import { element } from './dom.js';
import { icon } from './icons.js';

/**
 * @param {import('../core/room.js').Room} room
 * @param {import('../input/pointers.js').Pointers} pointers
 */
export function demoPrompt(room, pointers) {
  let declined = false;
  const click = () => room.send({ type: 'demo', play: true });
  const watch = element('button', { type: 'button', class: 'labelled', click }, icon('play'), TEXT.demo.watch);
  const root = element(
    'div',
    { class: 'card prompt' },
    watch,
    iconButton('close', TEXT.demo.dismiss, () => refresh(true)),
  );

  /** @param {boolean} nowDeclined */
  function refresh(nowDeclined) {
    declined = nowDeclined;
    root.hidden = declined || room.demo.get() !== 'offered' || !room.controlsDemo || !room.ops.get().includes('down');
  }

  room.sheet.watch(() => refresh(false));
  watchAll([room.demo, room.ops, room.hands], () => refresh(declined));
  pointers.committed.listen(() => refresh(true));
  return root;
}
