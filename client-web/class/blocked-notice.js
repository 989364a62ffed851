// Tells a pupil why they cannot paint, and when that changes.
import { hasText } from '../core/server-text.js';
import { watchAll } from '../core/signal.js';
import { serverText } from '../text/server.js';
import { fillIn, TEXT } from '../text/text.js';
import { textButton } from '../ui/controls.js';
import { element } from '../ui/dom.js';
import { icon } from '../ui/icons.js';

/** @typedef {import('../core/room.js').Room} Room */
/** @typedef {import('../kinds/panel.js').App} App */

const WORDS = TEXT.class.blocked;
/** @type {Record<string, import('../ui/icons.js').IconName>} */
const ICONS = { frozen: 'freeze', pen: 'pen', viewer: 'eye', private: 'eye', unloadable: 'close' };

/**
 * A card to lie over the tools while they are of no use. The sheet stays where it is.
 * @param {Room} room
 */
export function blockedNotice(room) {
  const root = element('div', { class: 'notice', role: 'status' });
  let shown = '';

  watchAll([room.blockReason, room.homeSheet, room.sheet, room.hands, room.rules], () => {
    const rights = room.blockReason.get();
    const blockReason = rights?.barrier ?? '';
    const text = rights && hasText(rights) ? serverText(rights) : '';
    const penHolder = blockReason === 'pen' && room.people.find(({ person }) => person === room.rules.get().pen);
    // A replay and a job on the sheet's past each have a card of their own.
    const words = ['replay', 'held'].includes(blockReason)
      ? ''
      : penHolder
        ? fillIn(WORDS.pen, { name: penHolder.name })
        : (WORDS.blockReasons[blockReason] ?? text);
    const awayFromHome = blockReason === 'private' && room.homeSheet.get() !== room.sheetId;
    if (`${words} ${awayFromHome}` === shown) return;
    shown = `${words} ${awayFromHome}`;
    const card = element('p', { class: 'card' }, icon(ICONS[blockReason] ?? 'pause'), element('span', {}, words));
    if (awayFromHome)
      card.append(textButton(WORDS.back, () => room.send({ type: 'open', sheet: room.homeSheet.get() }), 'solid'));
    root.replaceChildren(...(words ? [card] : []));
  });
  return root;
}

/**
 * Says so when a pupil gains a right or arrives on another sheet.
 * @param {App} app
 */
export function announceChanges({ room, notify }) {
  /** @type {{ role: string, sheet: number, barrier?: string } | null} */
  let before = null;
  let hadPen = false;
  room.on('rules', ({ pen }) => {
    const hasPen = pen === room.me.get()?.person;
    if (hasPen && !hadPen) notify(WORDS.yourPen);
    hadPen = hasPen;
  });
  room.on('rights', ({ role, sheet, barrier }) => {
    // A new copy is briefly `held` while it is made. Wait until that ends, and then announce the move.
    if (barrier === 'held' && sheet !== before?.sheet) return;
    if (before && role === 'host' && before.role !== 'host') notify(WORDS.hosting);
    else if (before && role !== 'host' && !barrier && !hadPen) {
      if (sheet !== before.sheet) notify(fillIn(WORDS.moved, { name: room.sheetName }));
      else if (before.barrier) notify(WORDS.free);
    }
    before = { role, sheet, barrier };
  });
}
