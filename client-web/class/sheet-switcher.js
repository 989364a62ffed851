// The name of the current sheet, and the list of all of them. A host also arranges them here.
import { watchAll } from '../core/signal.js';
import { KINDS } from '../kinds/kinds.js';
import { fillIn, TEXT } from '../text/text.js';
import { menuItem } from '../ui/controls.js';
import { askForName, askToConfirm } from '../ui/dialog.js';
import { element } from '../ui/dom.js';
import { icon } from '../ui/icons.js';
import { popover } from '../ui/popover.js';
import { exportAll } from './handout-actions.js';
import { hostSections, pupilSections } from './handouts.js';
import { addSheet, giveSheetEach, splitIntoGroups } from './new-sheets.js';
import { sheetSections } from './sheet-sections.js';
import { waitForMarks } from './wait-for-marks.js';

/** @typedef {import('../core/room.js').Room} Room */
/** @typedef {import('../core/messages.js').SheetEntry} SheetEntry */
/** @typedef {import('../kinds/panel.js').App} App */
/** @typedef {{ sheet: () => void, overview: () => void, print: () => void, photo: () => void }} Show What the page can bring up. */

const WORDS = TEXT.class.sheets;

/**
 * @param {App} app
 * @param {Show} show
 */
export function sheetSwitcher(app, show) {
  const { room } = app;
  const name = element('bdi');
  const button = element('button', { type: 'button', class: 'labelled sheet-name' }, name, icon('more'));
  const { root, card, opened, close } = popover(button, WORDS.title);
  const list = sheetSections(app, (sheet) => row(room, sheet, show.sheet));
  list.root.classList.add('scroller');
  const sheets = element('div', { class: 'column' }, element('h2', {}, WORDS.title), list.root);
  const add = menuItem('add', TEXT.class.add.button, () => addSheet(app));
  sheets.append(add);
  const actions = element('div', { class: 'column' }, ...forClass(app, show), forThisSheet(app));
  card.classList.add('sheet-panel');
  card.addEventListener(
    'click',
    ({ target }) => target instanceof Element && target.closest('button:not(.fold)') && close(),
    true,
  );

  room.sheetEntry.watch(() => {
    const title = room.sheetName || TEXT.appName;
    // Where there is no room for all of "Group 12", the number is the part that matters.
    const [number = ''] = / \d{1,3}$/.exec(title) ?? [];
    name.replaceChildren(element('span', { class: 'shortened' }, title.slice(0, title.length - number.length)), number);
    button.setAttribute('aria-label', fillIn(WORDS.current, { name: title }));
    document.title = room.sheetName ? `${title} · ${TEXT.appName}` : title;
  });
  watchAll([opened, list.unfolded, room.sheets, room.sheetEntry, room.hands, room.rules, room.role], () => {
    if (!opened.get()) return;
    const all = room.sheets.get();
    list.show(room.isHost ? hostSections(all) : pupilSections(all, room.rules.get(), room.me.get()?.person));
  });
  opened.watch((open) => open && list.reveal());
  room.role.watch(() => {
    add.hidden = !room.isHost;
    card.classList.toggle('two-columns', room.isHost);
    card.replaceChildren(sheets, room.isHost ? actions : '');
  });
  return root;
}

/** @type {(room: Room, sheet: SheetEntry, onOpen: () => void) => { root: HTMLElement, show: (sheet: SheetEntry) => void }} */
function row(room, { id, kind }, onOpen) {
  const open = menuItem(KINDS[kind].listIcon, '', () => {
    room.send({ type: 'open', sheet: id });
    onOpen();
  });
  const name = /** @type {HTMLElement} */ (open.querySelector('bdi'));
  const remark = open.appendChild(element('small'));
  return {
    root: element('li', {}, open),
    show(sheet) {
      const count = room.people.filter((person) => person.sheet === id).length;
      name.textContent = sheet.name;
      remark.textContent =
        sheet.owner === room.me.get()?.person ? WORDS.yours : count > 0 ? fillIn(WORDS.here, { count }) : '';
      open.setAttribute('aria-current', String(id === room.sheetEntry.get()?.id));
    },
  };
}

/** @type {(app: App, show: Show) => HTMLElement[]} */
function forClass(app, show) {
  const { groups, each } = TEXT.class.newSheets;
  return [
    element('h2', {}, WORDS.forClass),
    menuItem('grid', TEXT.class.overview.title, show.overview, 'O'),
    menuItem('people', groups.button, () => splitIntoGroups(app.room, show.overview)),
    menuItem('person', each.button, () => giveSheetEach(app.room, show.overview)),
    menuItem('photo', TEXT.class.photo.title, show.photo),
    menuItem('print', TEXT.print.class.button, show.print),
    menuItem('save', WORDS.exportAll, () => exportAll(app)),
  ];
}

/** @param {App} app */
function forThisSheet({ room, notify }) {
  const here = () => room.sheetEntry.get()?.id ?? 0;
  function gather() {
    room.send({ type: 'gather', sheet: here() });
    if (room.live) notify(room.sheetEntry.get()?.owner ? WORDS.gatheredToLook : WORDS.gathered);
  }
  async function rename() {
    const sheet = here();
    const name = await askForName(WORDS.renameTitle, room.sheetName);
    if (name) room.send({ type: 'rename_sheet', sheet, name });
  }
  async function duplicate() {
    const sheet = here();
    if (await waitForMarks(room)) room.send({ type: 'duplicate_sheet', sheet });
  }
  async function remove() {
    const sheet = here();
    if (await askToConfirm(fillIn(WORDS.removeQuestion, { name: room.sheetName })))
      room.send({ type: 'remove_sheet', sheet });
  }

  const removal = menuItem('clear', WORDS.remove, remove);
  const root = element(
    'div',
    {},
    element('hr'),
    element('h2', {}, WORDS.thisOne),
    menuItem('gather', WORDS.gather, gather),
    menuItem('rename', WORDS.rename, rename),
    menuItem('copy', WORDS.duplicate, duplicate),
    removal,
  );
  room.sheets.watch((sheets) => (removal.hidden = sheets.length < 2));
  return root;
}
