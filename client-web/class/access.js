// Revoking access: the code, the host link, a projector, and a host's own sign-in.
import { watchAll } from '../core/signal.js';
import { showHostLink } from '../lobby/host-link-dialog.js';
import { TEXT } from '../text/text.js';
import { iconButton, menuItem, setLabel, toggle } from '../ui/controls.js';
import { askFor, askToConfirm } from '../ui/dialog.js';
import { element, keyedList } from '../ui/dom.js';

/** @typedef {import('../core/room.js').Room} Room */
/** @typedef {import('../core/messages.js').Projector} Projector */

const WORDS = TEXT.class.access;

/** @param {Room} room */
export async function changeCode(room) {
  const projectors = (await room.request('register'))?.projectors;
  if (!projectors) return;
  const own = room.session.identity.ownProjector;
  const kept = new Set(projectors.map(({ person }) => person).filter((person) => person === own));
  const switches = projectors.map((projector) => {
    const words = { label: WORDS.keep(projector.name), hint: describe(room, projector) };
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
    if (!(await askToConfirm(WORDS.projectorQuestion(name)))) return;
    room.send({ type: 'remove_person', person });
    room.send({ type: 'register' });
  });
  setLabel(remove, WORDS.removeProjector(name));
  return {
    root: element('li', {}, element('span', {}, element('bdi', {}, name), state), remove),
    show: (now) => (state.textContent = describe(room, now)),
  };
}

/** @type {(room: Room, notify: import('../ui/notifications.js').Notify) => HTMLElement[]} */
export function hostItems(room, notify) {
  async function replaceLink() {
    if (!(await askToConfirm(TEXT.home.newLinkQuestion))) return;
    try {
      const { key } = await (await room.fetch('host-key', { method: 'POST' })).json();
      showHostLink(TEXT.home.newLinkMade, room.session.url(`#host=${key}`).href);
    } catch (error) {
      if (error instanceof TypeError) room.channel.unsent.emit('offline');
      else notify(/** @type {Error} */ (error).message);
    }
  }
  async function signOut() {
    const { appointed } = room.myself ?? {};
    if (await askToConfirm(appointed ? WORDS.stepDownQuestion : WORDS.signOutQuestion)) room.signOut();
  }

  const replace = menuItem('link', TEXT.home.newLink, replaceLink);
  const leave = menuItem('door', WORDS.signOut, signOut);
  watchAll([room.role, room.hands], () => {
    replace.hidden = !room.isHost || Boolean(room.myself?.appointed);
    leave.hidden = !room.isHost;
  });
  return [replace, leave];
}
