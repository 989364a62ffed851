// What the page asks and says when someone joins. A shared device may have a different user from last time.
import { watchAll } from '../core/signal.js';
import { localName } from '../text/server.js';
import { fillIn, TEXT } from '../text/text.js';
import { iconButton } from '../ui/controls.js';
import { askToChoose } from '../ui/dialog.js';
import { element } from '../ui/dom.js';
import { icon } from '../ui/icons.js';
import { languagePicker } from '../ui/language-picker.js';
import { askOwnName, pickName, startAsSomeoneElse } from './own-name.js';

/** @typedef {import('../core/room.js').Room} Room */

const WORDS = TEXT.class.greeting;

/** @param {import('../kinds/panel.js').App} app */
export function greetOnJoin({ room, notify }) {
  room.connectionState.watch(async ({ phase, name = '' }) => {
    if (phase !== 'asking') return;
    let answer = '';
    while (!answer) answer = await askToChoose(fillIn(WORDS.question, { name: localName(name) }), languagePicker());
    if (answer === 'same') room.session.resume();
    else startAsSomeoneElse(room);
  });

  /** Whom this page has greeted. */
  let greeted = 0;
  room.hands.watch(() => {
    const [me, myself] = [room.me.get(), room.myself];
    if (!me || !myself || me.person === greeted) return;
    greeted = me.person;
    if (history.state?.asksName && me.known === 'yes' && myself.unnamed) askOwnName(room, history.state.typedName);
    const hostless = room.people.every(({ role }) => role !== 'host');
    if (!room.session.identity.stored) notify(room.isHost ? WORDS.unstoredHost : WORDS.unstored, { long: true });
    else if (me.known === 'no longer' && !room.isHost)
      notify(fillIn(WORDS.displaced, { name: myself.name }), { long: true });
    else if (me.known === 'no' && hostless) notify(fillIn(WORDS.hostless, { name: myself.name }), { long: true });
  });
  room.on('picked', ({ name }) => notify(fillIn(WORDS.picked, { name })));
}

/**
 * Invites a pupil who has no name yet to find their own. It is no dialog, so they can paint at once.
 * @param {Room} room
 */
export function namePrompt(room) {
  let declined = 0;
  const click = () => pickName(room);
  const root = element(
    'div',
    { class: 'card prompt' },
    element('button', { type: 'button', class: 'labelled', click }, icon('person'), WORDS.namePrompt),
    iconButton('close', WORDS.decline, () => {
      declined = room.myself?.person ?? 0;
      root.hidden = true;
    }),
  );
  watchAll([room.rules, room.hands, room.role], () => {
    root.hidden = !room.mayPickName || !room.myself?.unnamed || room.myself.person === declined;
  });
  return root;
}
