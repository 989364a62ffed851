// The class panel. Everyone sees who is here; a host also finds every rule in it. Its button shows the state of the connection.
import { round } from '../core/math.js';
import { watchAll } from '../core/signal.js';
import { fillIn, TEXT } from '../text/text.js';
import { dropdown, menuItem, setLabel, toggle } from '../ui/controls.js';
import { element } from '../ui/dom.js';
import { popover } from '../ui/popover.js';
import { changeCode, hostItems, ownerItems, projectorList } from './access.js';
import { ownNameItems } from './own-name.js';
import { sheetsInUse } from './handouts.js';
import { peopleList } from './people-list.js';
import { openProjector } from './invite-dialog.js';

/** @typedef {import('../core/room.js').Room} Room */

const WORDS = TEXT.class;
/** From a room that shares one old access point, up to a modern one. */
const LIMITS_KBIT = [5000, 10_000, 20_000, 50_000];

/** @type {(app: import('../kinds/panel.js').App, invite: () => void) => HTMLElement} */
export function classPanel({ room, notify }, invite) {
  const button = panelButton(room);
  const { root, card, opened } = popover(button, WORDS.title);
  const controls = element('div', { class: 'column' }, ...rules(room, invite), ...projector(room), ...server(room));
  const people = element(
    'div',
    { class: 'column' },
    ...ownNameItems(room),
    ...hostItems(room, notify),
    ...ownerItems(room, notify),
    element('hr'),
    ...peopleList({ room, notify }, opened),
  );
  card.classList.add('class-panel');
  room.role.watch(() => {
    card.classList.toggle('two-columns', room.isHost);
    card.replaceChildren(...(room.isHost ? [controls, people] : [people]));
  });
  return root;
}

/** @param {Room} room */
function panelButton(room) {
  const count = element('span', { class: 'count' });
  const word = element('bdi', { class: 'wide-only who' });
  const button = element(
    'button',
    { type: 'button', class: 'labelled' },
    element('span', { class: 'status-dot' }),
    word,
    ' ',
    count,
  );
  watchAll([room.connectionState, room.hands, room.rules, room.role], () => {
    const { phase } = room.connectionState.get();
    const { frozen, watch_only: watching, pen } = room.rules.get();
    const penHolder = room.people.find(({ person }) => person === pen);
    const state = pen
      ? fillIn(WORDS.rules.states.pen, { name: penHolder?.name ?? WORDS.rules.states.gone })
      : watching
        ? WORDS.rules.states.watch_only
        : WORDS.title;
    word.textContent = room.isHost ? state : (room.myself?.name ?? '');
    count.textContent = room.live ? String(room.headcount) : '';
    button.dataset.connection = phase;
    button.classList.toggle('restricted', room.isHost && Boolean(frozen || watching || pen));
    setLabel(
      button,
      room.live
        ? fillIn(WORDS.summary, { state: word.textContent, count: room.headcount })
        : `${TEXT.connection[phase]} ${word.textContent}`,
    );
  });
  return button;
}

/**
 * @param {Room} room
 * @param {keyof import('../core/messages.js').SettableRules} rule
 * @param {import('../ui/icons.js').IconName} icon
 * @param {{ label: string, hint?: string }} words
 */
function ruleSwitch(room, rule, icon, words) {
  const { root, show } = toggle(icon, words, (on) => room.setRules({ [rule]: on }));
  room.rules.watch((now) => show(now[rule]));
  return root;
}

/** @type {(room: Room, invite: () => void) => HTMLElement[]} */
function rules(room, invite) {
  const title = element('h2', { dir: 'auto' });
  room.rules.watch(({ name }) => (title.textContent = name || WORDS.rules.title));
  return [
    title,
    ruleSwitch(room, 'frozen', 'freeze', WORDS.rules.frozen),
    ruleSwitch(room, 'watch_only', 'eye', WORDS.rules.watch_only),
    ruleSwitch(room, 'locked', 'lock', WORDS.rules.locked),
    ruleSwitch(room, 'shared_fix', 'fix', WORDS.rules.shared_fix),
    ruleSwitch(room, 'shared_controls', 'waves', WORDS.rules.shared_controls),
    ruleSwitch(room, 'pick_names', 'person', WORDS.rules.pick_names),
    ruleSwitch(room, 'closed', 'door', WORDS.rules.closed),
    element(
      'div',
      { class: 'pair' },
      menuItem('people', WORDS.share.button, invite),
      menuItem('qr', WORDS.share.changeCode, () => changeCode(room)),
    ),
  ];
}

/** @param {Room} room */
function projector(room) {
  const words = WORDS.projector;
  const OVERVIEW = 'overview';
  const shows = dropdown(words.shows, (value) =>
    room.setRules(value === OVERVIEW ? { overview: true } : { overview: false, projected: Number(value) }),
  );
  watchAll([room.rules, room.sheets], () => {
    const { overview, projected } = room.rules.get();
    /** @type {[number, string][]} */
    const sheets = sheetsInUse(room.sheets.get(), room.rules.get(), projected).map(({ id, name }) => [id, name]);
    if (projected && !sheets.some(([id]) => id === projected)) sheets.push([projected, words.replay]);
    shows.show([[0, words.follow], [OVERVIEW, words.overview], ...sheets], overview ? OVERVIEW : projected);
  });
  return [
    element('hr'),
    element('h2', {}, words.title),
    projectorList(room),
    menuItem('projector', words.open, () => openProjector(room)),
    shows.root,
    ruleSwitch(room, 'inviting', 'qr', words.inviting),
    ruleSwitch(room, 'blank', 'blank', words.blank),
  ];
}

/** @param {Room} room */
function server(room) {
  const words = WORDS.rules;
  const limit = dropdown(words.limit, (kbit) => room.setRules({ kbit: Number(kbit) }));
  room.rules.watch(({ kbit = 0 }) => {
    const rates = [...new Set([0, ...LIMITS_KBIT, kbit])];
    limit.show(
      rates.map((rate) => [rate, rate ? fillIn(words.megabits, { count: rate / 1000 }) : words.automatic]),
      kbit,
    );
  });
  const load = element('p');
  room.serverLoad.watch(
    (now) =>
      (load.textContent = now
        ? fillIn(words.load, {
            percent: Math.round(100 * now.pace),
            milliseconds: round(now.tick_ms, 1),
            backlog: now.backlog,
          })
        : ''),
  );
  return [element('hr'), element('details', {}, element('summary', {}, words.server), limit.root, load)];
}
