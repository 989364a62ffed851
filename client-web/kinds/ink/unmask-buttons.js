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
  const ownsSheet = () => room.sheetEntry.get()?.owner === (room.me.get()?.person ?? -1);
  /** @type {Set<number>} The sheets that are known to have this page's fluid. A reload forgets them. */
  const laidOn = new Set();

  /** On a pupil's own sheet all the fluid is theirs, whichever page laid it. */
  function rubOffOwn() {
    if (!masked() || !sendCommand({ op: ownsSheet() ? 'unmask_all' : 'unmask' })) return;
    if (!laidOn.delete(room.sheetId) && !ownsSheet()) notify(words.onlyOwn, { long: true });
  }
  const own = textButton(words.own, rubOffOwn);
  const onOwnSheet = textButton(words.ownSheet, rubOffOwn);
  const all = textButton(words.all, () => sendCommand({ op: 'unmask_all' }));
  own.title = words.ownHint;
  all.title = onOwnSheet.title = words.allHint;
  const root = element('div', { class: 'unmask' }, own, onOwnSheet, all);
  watchAll([room.settings, offeredAll, room.ops, room.connectionState, room.sheetEntry, room.me], () => {
    root.hidden = !masked();
    own.hidden = ownsSheet();
    onOwnSheet.hidden = !ownsSheet();
    all.hidden = ownsSheet() || !offeredAll.get() || !room.ops.get().includes('unmask_all');
    own.disabled = onOwnSheet.disabled = all.disabled = !room.live;
  });

  let told = false;
  pointers.committed.listen(({ event }) => {
    if (event.tool !== 'mask') return;
    laidOn.add(room.sheetId);
    if (!told) notify(words.howTo, { long: true });
    told = true;
  });
  return { root, rubOffOwn };
}
