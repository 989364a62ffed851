// The host's dialog for inviting the class, and what to check when that does not work.
import { watchAll } from '../core/signal.js';
import { fillIn, TEXT } from '../text/text.js';
import { textButton } from '../ui/controls.js';
import { copyableLink } from '../ui/copy-link.js';
import { closeButton, showDialog } from '../ui/dialog.js';
import { element } from '../ui/dom.js';
import { changeCode, reportFailure } from './access.js';
import { trackInvitation, poster } from './invitation.js';

/** @typedef {import('../core/room.js').Room} Room */
/** @typedef {import('../kinds/panel.js').App} App */

const WORDS = TEXT.class.share;

/** @param {App} app */
export function inviteDialog({ room, notify }) {
  const { invitation, refresh } = trackInvitation(room);
  const picture = element('div', { class: 'poster-place', tabindex: -1 });
  const lanOffer = offerLan(room, notify);
  const reachWarning = element('p', { class: 'error' });
  const link = copyField(WORDS.link, notify);
  const projectorLink = copyField(TEXT.class.projector.link, notify);
  // A host may show this card to the class, so the key starts folded away, and puts the code away while it shows.
  const secret = element('details', { class: 'secret' }, element('summary', {}, TEXT.class.projector.link));
  secret.append(projectorLink.root);
  const closed = element('p', { class: 'error' }, WORDS.closed);
  closed.append(textButton(WORDS.openDoor, () => room.setRules({ closed: false })));
  const joined = joinedCount(room);
  const projectButton = textButton(WORDS.project, project, 'solid');

  watchAll([invitation, room.rules], () => {
    const now = invitation.get();
    picture.replaceChildren(now ? poster(now) : element('p', {}, WORDS.waiting));
    reachWarning.textContent = WORDS.reach[now?.reach ?? ''] ?? '';
    // Until the class is let in, the address and the QR code would lead nobody here.
    const offered = now?.reach === 'loopback' && now.can_open_lan;
    const hadFocus = lanOffer.contains(document.activeElement);
    lanOffer.hidden = !offered;
    picture.hidden = link.root.hidden = joined.hidden = offered;
    projectButton.className = offered ? 'plain' : 'solid';
    if (hadFocus && !offered) picture.focus();
    reachWarning.hidden = offered || !reachWarning.textContent;
    closed.hidden = !room.rules.get().closed;
    link.input.value = now?.link ?? '';
    projectorLink.input.value = now ? now.link + projectorFragment(room) : '';
  });

  function project() {
    room.setRules({ inviting: true, blank: false });
    if (!hasProjector(room)) openProjector(room);
  }

  const content = [
    closeButton(),
    reachWarning,
    closed,
    lanOffer,
    picture,
    link.root,
    joined,
    secret,
    element(
      'footer',
      {},
      textButton(WORDS.changeCode, () => changeCode(room)),
      projectButton,
    ),
  ];
  return () => {
    refresh();
    secret.open = false;
    showDialog(WORDS.title, 'share', ...content);
  };
}

/** @type {(room: Room, notify: App['notify']) => HTMLElement} The server then sends new rules to every page. */
function offerLan(room, notify) {
  const open = () => room.fetch('lan', { method: 'POST' }).catch((error) => reportFailure(room, notify, error));
  return element(
    'div',
    { class: 'lan-offer' },
    element('h3', {}, WORDS.lan.title),
    element('p', {}, WORDS.lan.detail),
    textButton(WORDS.lan.action, open, 'solid'),
  );
}

/** @param {Room} room */
function hasProjector(room) {
  return room.hands.get().some(({ role }) => role === 'projector');
}

/**
 * A window rather than a tab, so that it can be dragged to the second screen.
 * @param {Room} room
 */
export function openProjector(room) {
  window.open(`./${projectorFragment(room)}`, '_blank', 'noopener,popup,width=1024,height=640');
}

/** @param {Room} room */
function projectorFragment(room) {
  return `#projector=${room.rules.get().projector_key}`;
}

/** @param {Room} room */
function joinedCount(room) {
  const count = element('p', { class: 'joined-count', role: 'status' });
  const checks = element('ul', {}, ...WORDS.checks.map((check) => element('li', {}, check)));
  const nobody = element('details', {}, element('summary', {}, WORDS.nobody), checks);
  room.hands.watch(() => {
    const others = room.people.length - 1;
    count.textContent = others > 0 ? fillIn(WORDS.joined, { count: others }) : '';
    nobody.hidden = others > 0;
  });
  return element('div', {}, count, nobody);
}

/** @type {(label: string, notify: App['notify']) => { root: HTMLElement, input: HTMLInputElement }} */
function copyField(label, notify) {
  const { input, button } = copyableLink(label, notify);
  button.setAttribute('aria-label', fillIn(WORDS.copyNamed, { name: label }));
  return { root: element('div', { class: 'row' }, input, button), input };
}
