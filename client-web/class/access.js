// Revoking access: the code, the host link, a projector, and a host's own sign-in.
import { watchAll } from '../core/signal.js';
import { closeStoppedDialog, readOwner, saveOwner, stopServer } from '../lobby/desktop.js';
import { showHostLink } from '../lobby/host-link-dialog.js';
import { fillIn, TEXT } from '../text/text.js';
import { iconButton, menuItem, setLabel, toggle } from '../ui/controls.js';
import { askFor, askToConfirm } from '../ui/dialog.js';
import { element, keyedList } from '../ui/dom.js';

/** @typedef {import('../core/room.js').Room} Room */
/** @typedef {import('../core/messages.js').Projector} Projector */
/** @typedef {import('../ui/notifications.js').Notify} Notify */

const WORDS = TEXT.class.access;

/** @param {Room} room */
export async function changeCode(room) {
  const projectors = (await room.request('register'))?.projectors;
  if (!projectors) return;
  const own = room.session.identity.ownProjector;
  const kept = new Set(projectors.map(({ person }) => person).filter((person) => person === own));
  const switches = projectors.map((projector) => {
    const words = { label: fillIn(WORDS.keep, { name: projector.name }), hint: describe(room, projector) };
    const { root, show } = toggle('projector', words, (on) => {
      kept[on ? 'add' : 'delete'](projector.person);
      show(on);
    });
    show(kept.has(projector.person));
    return root;
  });
  const fields = switches.length > 0 ? [element('p', {}, WORDS.projectorsSeeCode), ...switches] : [];
  if (await askFor(WORDS.codeQuestion, ...fields)) room.send({ type: 'change_code', keep: [...kept] });
}

/** @type {(room: Room, projector: Projector) => string} */
function describe(room, { person, here }) {
  const own = person === room.session.identity.ownProjector;
  return WORDS.projectorState[own ? 'own' : 'other'][here ? 'here' : 'away'];
}

/**
 * Every browser that has been let in as a projector, as of the last register.
 * @param {Room} room
 */
export function projectorList(room) {
  const list = element('ul', { class: 'projectors' });
  const show = keyedList(
    list,
    (/** @type {Projector} */ { person }) => person,
    (projector) => projectorRow(room, projector),
  );
  room.on('register', ({ projectors }) => show(projectors));
  return list;
}

/** @type {(room: Room, projector: Projector) => { root: HTMLElement, show: (projector: Projector) => void }} */
function projectorRow(room, { person, name }) {
  const state = element('small');
  const remove = iconButton('close', '', async () => {
    if (!(await askToConfirm(fillIn(WORDS.projectorQuestion, { name })))) return;
    room.send({ type: 'remove_person', person });
    room.send({ type: 'register' });
  });
  setLabel(remove, fillIn(WORDS.removeProjector, { name }));
  return {
    root: element('li', {}, element('span', {}, element('bdi', {}, name), state), remove),
    show: (now) => (state.textContent = describe(room, now)),
  };
}

/** @type {(room: Room, notify: Notify, error: unknown) => void} For what `room.fetch` throws. */
export function reportFailure(room, notify, error) {
  if (error instanceof TypeError) room.channel.unsent.emit('offline');
  else notify(/** @type {Error} */ (error).message);
}

/** @type {(room: Room, notify: Notify) => HTMLElement[]} */
export function hostItems(room, notify) {
  async function replaceLink() {
    if (!(await askToConfirm(TEXT.home.newLinkQuestion))) return;
    try {
      const { key } = await (await room.fetch('host-key', { method: 'POST' })).json();
      showHostLink(TEXT.home.newLinkMade, room.session.url(`#host=${key}`).href);
    } catch (error) {
      reportFailure(room, notify, error);
    }
  }
  async function signOut() {
    const { appointed } = room.myself ?? {};
    if (!(await askToConfirm(appointed ? WORDS.stepDownQuestion : WORDS.signOutQuestion))) return;
    saveOwner(undefined);
    room.signOut();
  }

  const replace = menuItem('link', TEXT.home.newLink, replaceLink);
  const leave = menuItem('door', WORDS.signOut, signOut);
  watchAll([room.role, room.hands], () => {
    replace.hidden = !room.isHost || Boolean(room.myself?.appointed);
    leave.hidden = !room.isHost;
  });
  return [replace, leave];
}

/** @type {(room: Room, notify: Notify) => HTMLElement[]} For a host whose tab was opened from the desktop. */
export function ownerItems(room, notify) {
  const owner = readOwner();
  if (!owner) return [];
  const baseUrl = new URL('../../', location.href);
  const items = [menuItem('grid', TEXT.home.manage, () => location.assign(`${baseUrl}owner`))];
  if (owner.canStop) items.push(menuItem('power', TEXT.owner.stop, () => stopServer(baseUrl, owner.key, notify)));
  room.role.watch(() => items.forEach((item) => (item.hidden = !room.isHost || !readOwner())));
  room.on('welcome', closeStoppedDialog);
  return items;
}
