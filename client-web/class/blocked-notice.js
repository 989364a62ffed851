// Tells a pupil why they cannot paint, and when that changes.
import { watchAll } from '../core/signal.js';
import { TEXT } from '../text/text.js';
import { textButton } from '../ui/controls.js';
import { element } from '../ui/dom.js';
import { icon } from '../ui/icons.js';

/** @typedef {import('../core/room.js').Room} Room */
/** @typedef {import('../kinds/panel.js').PanelParts} PanelParts */

const WORDS = TEXT.class.notice;
/** @type {Record<string, import('../ui/icons.js').IconName>} */
const ICONS = { frozen: 'freeze', pen: 'pen', viewer: 'eye', private: 'eye' };

/**
 * A card to lie over the tools while they are of no use. The sheet stays where it is.
 * @param {Room} room
 */
export function barrierNotice(room) {
  const root = element('div', { class: 'notice', role: 'status' });
  let shown = '';

  watchAll([room.barrier, room.home, room.sheet, room.hands, room.rules], () => {
    const { barrier = '', text = '' } = room.barrier.get() ?? {};
    const holder = barrier === 'pen' && room.people.find(({ person }) => person === room.rules.get().pen);
    // A replay and a job on the sheet's past each have a card of their own.
    const words = ['replay', 'held'].includes(barrier)
      ? ''
      : holder
        ? WORDS.pen(holder.name)
        : (WORDS.barriers[barrier] ?? text);
    const strayed = barrier === 'private' && room.home.get() !== room.sheet.get()?.id;
    if (`${words} ${strayed}` === shown) return;
    shown = `${words} ${strayed}`;
    const card = element('p', { class: 'card' }, icon(ICONS[barrier] ?? 'pause'), element('span', {}, words));
    if (strayed) card.append(textButton(WORDS.back, () => room.ask({ type: 'open', sheet: room.home.get() }), 'solid'));
    root.replaceChildren(...(words ? [card] : []));
  });
  return root;
}

/**
 * Says so when a pupil gains a right or arrives on another sheet.
 * @param {PanelParts} parts
 */
export function announceChanges({ room, say }) {
  /** @type {{ role: string, sheet: number, barrier?: string } | null} */
  let before = null;
  let hadPen = false;
  room.heard.listen((message) => {
    if (message.type === 'rules') {
      const hasPen = message.pen === room.me.get()?.person;
      if (hasPen && !hadPen) say(WORDS.yourPen);
      hadPen = hasPen;
    }
    // A copy is held for a moment while it is made. The news is where one has arrived.
    if (message.type !== 'rights' || (message.barrier === 'held' && message.sheet !== before?.sheet)) return;
    const { role, sheet, barrier } = message;
    if (before && role === 'host' && before.role !== 'host') say(WORDS.hosting);
    else if (before && role !== 'host' && !barrier && !hadPen) {
      if (sheet !== before.sheet) say(WORDS.moved(room.sheetName));
      else if (before.barrier) say(WORDS.free);
    }
    before = { role, sheet, barrier };
  });
}
