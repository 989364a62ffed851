// The help dialog of keys and gestures.
import { TEXT } from '../text/text.js';
import { closeButton, showDialog } from './dialog.js';
import { element } from './dom.js';

/** @typedef {import('../text/text.js').HelpSection} HelpSection */

/** @type {(ownSection: HelpSection, isHost: boolean) => void} `ownSection` is about the current kind of sheet */
export function showHelp(ownSection, isHost) {
  const sections = [ownSection, ...TEXT.help, TEXT.history.help, ...(isHost ? [TEXT.class.help] : [])];
  const columns = element('div', { class: 'columns' }, ...sections.map(section));
  const link = element('a', { href: '../../check', target: '_blank' }, TEXT.check.title);
  showDialog(TEXT.menu.help, 'help', closeButton(), columns, element('p', {}, TEXT.check.offer, ' ', link));
}

/** @param {HelpSection} help */
function section({ title, keys, gestures }) {
  /** @type {(term: (Node | string)[], meaning: string) => Node[]} */
  const row = (term, meaning) => [element('dt', {}, ...term), element('dd', {}, meaning)];
  const rows = [
    ...keys.flatMap(([caps, meaning]) =>
      row(
        caps.split(' ').map((cap) => (cap === '…' ? cap : element('kbd', {}, cap))),
        meaning,
      ),
    ),
    ...gestures.flatMap(([gesture, meaning]) => row([gesture], meaning)),
  ];
  return element('section', {}, element('h3', {}, title), element('dl', {}, ...rows));
}
