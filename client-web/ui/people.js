// Who is here, how to invite more, and the light that shows the state of the connection.
import { menuItem } from './controls.js';
import { askForName } from './dialog.js';
import { element, styled } from './dom.js';
import { icon } from './icons.js';
import { popover } from './popover.js';
import { TEXT } from './text.js';

/** @typedef {import('../core/room.js').Room} Room */

/** @type {(room: Room, say: (text: string) => void) => HTMLElement} */
export function people(room, say) {
  const count = element('span');
  const button = element('button', { type: 'button', class: 'labelled' }, element('span', { class: 'light' }), count);
  const list = element('ul', { class: 'people' });
  const { root } = popover(
    button,
    TEXT.people.title,
    invitation(room, say),
    element('h2', {}, TEXT.people.title),
    list,
    menuItem('rename', TEXT.people.changeName, () => changeName(room)),
  );
  const invite = element('span', { class: 'roomy invite' }, icon('people'), TEXT.invite.button);
  button.append(invite);

  function refresh() {
    const { phase } = room.connection.get();
    const everyone = [...new Map(room.hands.get().map((hand) => [hand.person, hand])).values()];
    const label = room.live ? TEXT.people.summary(everyone.length) : TEXT.link[phase];
    count.textContent = room.live ? String(everyone.length) : '';
    button.dataset.link = phase;
    button.title = label;
    button.setAttribute('aria-label', label);
    list.replaceChildren(...everyone.map((hand) => row(room, hand)));
  }

  for (const value of [room.connection, room.hands, room.sheets, room.sheet]) value.watch(refresh);
  return root;
}

/** @type {(room: Room, hand: import('../core/wire.js').Hand) => HTMLElement} */
function row(room, { person, name, color, role, sheet }) {
  const you = person === room.me.get()?.person;
  const elsewhere = !you && sheet !== room.sheet.get()?.id && room.sheets.get().find(({ id }) => id === sheet)?.name;
  const remarks = [you && TEXT.people.you, TEXT.people.roles[role], elsewhere].filter(Boolean).join(', ');
  return styled(element('li', { class: 'item' }, element('bdi', {}, name), element('small', {}, remarks)), { color });
}

/** @param {Room} room */
async function changeName(room) {
  const mine = room.hands.get().find(({ who }) => who === room.me.get()?.who);
  const name = await askForName(TEXT.people.changeName, mine?.name ?? '');
  if (name) room.ask({ type: 'name', name });
}

/** @type {(room: Room, say: (text: string) => void) => HTMLElement} */
function invitation(room, say) {
  const front = new URL('../../', location.href);
  const link = element('input', {
    type: 'text',
    readonly: true,
    'aria-label': TEXT.invite.link,
    click: () => link.select(),
  });
  const code = element('div', { class: 'code' });
  const loopback = /^(localhost|127\.[\d.]+|\[::1\])$/.test(front.hostname);

  function copy() {
    link.select();
    // Plain http has no navigator.clipboard.
    say(document.execCommand('copy') ? TEXT.invite.copied : TEXT.invite.copyByHand);
  }

  room.me.watch((me) => {
    if (!me) return;
    link.value = new URL(`r/${me.room.code}/`, front).href;
    code.textContent = me.room.code;
  });
  return element(
    'section',
    {},
    element('h2', {}, TEXT.invite.title),
    element(
      'div',
      { class: 'row' },
      link,
      element('button', { type: 'button', class: 'solid', click: copy }, TEXT.invite.copy),
    ),
    element('p', {}, loopback ? TEXT.invite.local : TEXT.invite.code((front.host + front.pathname).replace(/\/$/, ''))),
    loopback ? '' : code,
    element('hr'),
  );
}
