// The buttons that rub off masking fluid. They appear once the sheet has had some.
import { watchAll } from '../../core/signal.js';
import { TEXT } from '../../text/text.js';
import { textButton } from '../../ui/controls.js';
import { element } from '../../ui/dom.js';

/**
 * @param {import('../panel.js').App} app
 * @param {import('../../core/signal.js').Value<boolean>} offeredAll whether this person may rub off everyone's
 */
export function unmaskCommands({ room, sendCommand, notify, pointers }, offeredAll) {
  const words = TEXT.ink.unmask;
  const masked = () => Boolean(room.settings.get().masked);
  const rubOffOwn = () => masked() && sendCommand({ op: 'unmask' });
  const own = textButton(words.own, rubOffOwn);
  const all = textButton(words.all, () => sendCommand({ op: 'unmask_all' }));
  own.title = words.ownHint;
  all.title = words.allHint;
  const root = element('div', { class: 'unmask' }, own, all);
  watchAll([room.settings, offeredAll, room.ops, room.connectionState], () => {
    root.hidden = !masked();
    all.hidden = !offeredAll.get() || !room.ops.get().includes('unmask_all');
    own.disabled = all.disabled = !room.live;
  });

  const stopListening = pointers.committed.listen(({ event }) => {
    if (event.tool !== 'mask') return;
    stopListening();
    notify(words.howTo, { long: true });
  });
  return { root, rubOffOwn };
}
