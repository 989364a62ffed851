// What the projector's page has beside the sheet: how to join, and a blind to pull over everything.
import { watchAll } from '../core/signal.js';
import { TEXT } from '../text/text.js';
import { toggleFullscreen } from '../ui/commands.js';
import { element } from '../ui/dom.js';
import { followKeys } from '../ui/keys.js';
import { followInvitation, poster, typed } from './invitation.js';

/** @typedef {import('../core/room.js').Room} Room */

const WORDS = TEXT.class;

/**
 * @param {import('../kinds/panel.js').PanelParts} parts
 * @param {import('../core/signal.js').Value<boolean>} overviewShown
 */
export function mountProjector({ room, say }, overviewShown) {
  const blind = element('div', { id: 'blind', hidden: true });
  document.body.classList.add('projector');
  document.body.append(...joining(room), blind);
  document.title = WORDS.projector.pageTitle;

  room.rules.watch(({ overview = false }) => overviewShown.set(overview));
  const blank = followBlank(room, blind);
  // A presenter's remote sends B or a full stop.
  followKeys(() => ({ x: blank, b: blank, '.': blank, f: toggleFullscreen }));
  document.addEventListener('dblclick', toggleFullscreen);
  say(WORDS.projector.keys);
}

/**
 * The blind is the room's rule `blank`. A key moves it at once, link or no link, and the room hears as soon as it can.
 * @type {(room: Room, blind: HTMLElement) => () => void} gives the action that flips it
 */
function followBlank(room, blind) {
  /** @type {boolean | undefined} What the key has asked for, until the room agrees. */
  let wanted;
  const ask = () => wanted !== undefined && room.rule({ blank: wanted });
  room.connection.watch(ask);
  room.rules.watch(({ blank = false }) => {
    if (blank === wanted) wanted = undefined;
    blind.hidden = !(wanted ?? blank);
  });
  return () => {
    wanted = blind.hidden;
    blind.hidden = !wanted;
    ask();
  };
}

/**
 * The poster while the host is inviting, and otherwise one line for latecomers.
 * @param {Room} room
 */
function joining(room) {
  const { invitation } = followInvitation(room);
  const large = element('aside', { id: 'poster', class: 'card', 'aria-label': WORDS.share.title });
  const line = element('p', { id: 'join-line' });
  watchAll([invitation, room.rules], () => {
    const now = invitation.get();
    const { inviting, closed } = room.rules.get();
    large.hidden = !now || closed || !inviting;
    line.hidden = !now || closed || inviting;
    if (!now) return;
    large.replaceChildren(poster(now));
    const strong = (/** @type {string} */ text) => element('strong', {}, text);
    line.replaceChildren(WORDS.share.joinAt, strong(typed(now.front)), WORDS.share.code, strong(now.code));
  });
  return [large, line];
}
