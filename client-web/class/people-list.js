// Who is here, on which sheet, and how well connected. A host also sees who has been, and can pass the pen.
import { Value, watchAll } from '../core/signal.js';
import { fillIn, LOCALE, TEXT } from '../text/text.js';
import { iconButton, menuItem, setLabel } from '../ui/controls.js';
import { element, keyedList, setCssVariables } from '../ui/dom.js';
import { icon } from '../ui/icons.js';
import { editMyself } from './own-name.js';
import { editPerson } from './person-dialog.js';

/** @typedef {import('../core/room.js').Room} Room */
/** @typedef {import('./handout-actions.js').Parts} Parts */
/** @typedef {import('./person-dialog.js').Person} Person */

const WORDS = TEXT.class.people;
const COLLATOR = new Intl.Collator(LOCALE, { numeric: true });

/**
 * @param {Parts} parts
 * @param {Value<boolean>} visible the lists are not updated while this is false
 */
export function peopleList(parts, visible) {
  const { room } = parts;
  const absent = trackAbsent(room, visible);
  const [hereList, absentList] = [element('ul', { class: 'people' }), element('ul', { class: 'people' })];
  const [showHere, showAbsent] = [hereList, absentList].map((list) =>
    keyedList(
      list,
      (/** @type {Person} */ { person }) => person,
      (person) => row(parts, person, absent),
    ),
  );
  const hint = element('p', {}, WORDS.hint);
  // Whoever has the pen may have left, last week even, and nobody can paint until it is taken back.
  const takePen = menuItem('pen', WORDS.takePen, () => room.setRules({ pen: 0 }));
  const summary = element('summary');
  const absentSection = element('details', {}, summary, absentList);

  watchAll([visible, room.hands, room.sheets, room.sheet, room.rules, room.role, absent], () => {
    if (!visible.get()) return;
    showHere(inOrder(room.people));
    showAbsent(inOrder(absent.get()));
    summary.textContent = fillIn(WORDS.absent, { count: absent.get().length });
    const { pen } = room.rules.get();
    takePen.hidden = !room.isHost || !pen || room.people.some(({ person }) => person === pen);
    hint.hidden = !room.isHost || room.people.length < 2;
    absentSection.hidden = !room.isHost || absent.get().length === 0;
  });
  return [
    element('h2', {}, WORDS.title),
    hint,
    takePen,
    element('div', { class: 'scroller' }, hereList, absentSection),
  ];
}

/** @type {(room: Room, visible: Value<boolean>) => Value<Person[]>} */
function trackAbsent(room, visible) {
  const absent = new Value(/** @type {Person[]} */ ([]));
  watchAll([visible, room.hands], () => visible.get() && room.isHost && room.send({ type: 'register' }));
  room.on('register', ({ people }) => absent.set(people.filter(({ here }) => !here)));
  return absent;
}

/**
 * Hosts first, then by name.
 * @param {Person[]} people
 */
function inOrder(people) {
  const rank = (/** @type {Person} */ { role }) => (role === 'host' ? 0 : 1);
  return [...people].sort((a, b) => rank(a) - rank(b) || COLLATOR.compare(a.name, b.name));
}

/**
 * @param {Parts} parts
 * @param {Person} person
 * @param {Value<Person[]>} absent
 */
function row(parts, person, absent) {
  const { room } = parts;
  const isMe = () => person.person === room.me.get()?.person;
  const hasPen = () => person.person === room.rules.get().pen;
  const [name, remarks, weak] = [element('bdi'), element('small'), icon('weak')];
  const others = () => [...inOrder(absent.get()), ...inOrder(room.people)];
  const click = () => (isMe() ? editMyself(room) : editPerson(parts, person, others()));
  const entry = element(
    'button',
    { type: 'button', class: 'item person', click },
    element('span', {}, name, remarks),
    weak,
  );
  const pen = iconButton('pen', '', () => room.setRules(hasPen() ? { pen: 0 } : { pen: person.person, frozen: false }));

  /** @param {Person} now */
  function show(now) {
    person = now;
    const sheets = room.sheets.get();
    const sheet = sheets.length > 1 && sheets.find(({ id }) => id === now.sheet);
    name.textContent = now.name;
    remarks.textContent = [
      isMe() && WORDS.you,
      WORDS.roles[now.role],
      hasPen() && WORDS.hasPen,
      room.isHost && now.picked && WORDS.picked,
      WORDS.connectionQuality[now.link ?? ''],
      sheet && (sheet.owner === now.person ? WORDS.ownSheet : sheet.name),
    ]
      .filter(Boolean)
      .join(TEXT.comma);
    setCssVariables(entry, { color: now.color }).classList.toggle('poor', now.link === 'poor');
    entry.disabled = !room.isHost && !isMe();
    pen.hidden = !room.isHost || !now.link || (now.role === 'host' && !hasPen());
    pen.setAttribute('aria-pressed', String(hasPen()));
    setLabel(pen, fillIn(WORDS.passPen, { name: now.name }));
  }
  return { root: element('li', {}, entry, pen), show };
}
