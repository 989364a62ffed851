// What the projector's page has beside the sheet: how to join, and a blackout that covers everything.
import { watchAll } from '../core/signal.js';
import { TEXT } from '../text/text.js';
import { toggleFullscreen } from '../ui/commands.js';
import { element } from '../ui/dom.js';
import { bindKeys } from '../ui/keys.js';
import { trackInvitation, poster, shortUrl } from './invitation.js';

/** @typedef {import('../core/room.js').Room} Room */

const WORDS = TEXT.class;

/**
 * @param {import('../kinds/panel.js').App} app
 * @param {import('../core/signal.js').Value<boolean>} overviewShown
 */
export function mountProjector({ room, notify }, overviewShown) {
  const blackout = element('div', { id: 'blackout', hidden: true });
  document.body.classList.add('projector');
  document.body.append(...joinInstructions(room), blackout);
  document.title = WORDS.projector.pageTitle;

  room.rules.watch(({ overview = false }) => overviewShown.set(overview));
  const blank = bindBlackout(room, blackout);
  // A presenter's remote sends B or a full stop.
  bindKeys(() => ({ x: blank, b: blank, '.': blank, f: toggleFullscreen }));
  document.addEventListener('dblclick', toggleFullscreen);
  notify(WORDS.projector.keys);
}

/**
 * The blackout is the room's rule `blank`. A key moves it at once, online or not, and the room hears as soon as it can.
 * @type {(room: Room, blackout: HTMLElement) => () => void} gives the action that flips it
 */
function bindBlackout(room, blackout) {
  /** @type {boolean | undefined} What the key has asked for, until the room agrees. */
  let wanted;
  const sendWanted = () => wanted !== undefined && room.setRules({ blank: wanted });
  room.connectionState.watch(sendWanted);
  room.rules.watch(({ blank = false }) => {
    if (blank === wanted) wanted = undefined;
    blackout.hidden = !(wanted ?? blank);
  });
  return () => {
    wanted = blackout.hidden;
    blackout.hidden = !wanted;
    sendWanted();
  };
}

/**
 * The poster while the host is inviting, and otherwise one line for latecomers.
 * @param {Room} room
 */
function joinInstructions(room) {
  const { invitation } = trackInvitation(room);
  const large = element('aside', { id: 'poster', class: 'card', 'aria-label': WORDS.share.title });
  const line = element('p', { id: 'join-line' });
  watchAll([invitation, room.rules], () => {
    const now = invitation.get();
    const { inviting, closed } = room.rules.get();
    const isLocal = now?.reach === 'loopback' || now?.reach === 'offline';
    const isLarge = inviting && !isLocal;
    large.hidden = !now || closed || !isLarge;
    line.hidden = !now || closed || isLarge;
    if (!now) return;
    if (isLocal) return line.replaceChildren(WORDS.share.lan.title);
    large.replaceChildren(poster(now));
    const strong = (/** @type {string} */ text) => element('strong', { translate: 'no' }, text);
    line.replaceChildren(WORDS.share.joinAt, strong(shortUrl(now.front)), WORDS.share.code, strong(now.code));
  });
  return [large, line];
}
