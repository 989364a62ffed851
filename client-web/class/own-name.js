// A person's own name: choosing it, picking it from the register, and starting again as someone else.
import { keepInTab } from '../core/storage.js';
import { fillIn, LOCALE, TEXT } from '../text/text.js';
import { choiceGroup, menuItem, textButton } from '../ui/controls.js';
import { swatch } from '../ui/swatch.js';
import { askFor, askToChoose, askToConfirm, closeButton, closeDialog, nameInput, showDialog } from '../ui/dialog.js';
import { element, setCssVariables } from '../ui/dom.js';
import { carryLanguageOver } from './own-language.js';

/** @typedef {import('../core/room.js').Room} Room */
/** @typedef {import('../core/messages.js').RegisteredPerson} RegisteredPerson */
/** @typedef {{ name: string, color?: string }} TypedName */

const { people: PEOPLE, names: WORDS } = TEXT.class;
const COLLATOR = new Intl.Collator(LOCALE, { numeric: true, sensitivity: 'base' });

/** @param {Room} room */
export async function editMyself(room) {
  const was = room.myself;
  if (!was) return;
  let { color } = was;
  const input = nameInput(PEOPLE.name, was.name);
  const colours = choiceGroup({
    label: PEOPLE.colour,
    className: 'paints own-colours',
    choices: (room.me.get()?.colors ?? []).map((value, index) => ({
      value,
      label: PEOPLE.colours[index] ?? value,
      face: swatch(value),
    })),
    onPick: (value) => (color = value),
  });
  colours.show(color);
  const answer = askFor({ title: PEOPLE.changeMine, action: TEXT.class.save }, input, colours.root);
  input.select();
  if (!(await answer)) return;

  const name = input.value.trim();
  if (name === was.name) return room.send({ type: 'name', color });
  if (room.isHost || !room.live || COLLATOR.compare(name, was.name) === 0)
    return room.send({ type: 'name', name, color });
  // A pupil who finds a classmate's name on the tablet will simply type their own over it.
  const choice = was.unnamed ? 'same' : await askToChoose(fillIn(WORDS.renameQuestion, { before: was.name, name }));
  if (choice === 'other') await startAsSomeoneElse(room, { name, color: color === was.color ? undefined : color });
  else if (choice) await takeName(room, name, color);
}

/**
 * Takes a typed name, or the place of the pupil who already has it, if that is who this is.
 * @type {(room: Room, name: string, color?: string) => Promise<void>}
 */
async function takeName(room, name, color) {
  const entries = room.mayPickName ? await readRegister(room) : [];
  if (!entries) return;
  const namesakes = entries.filter((entry) => !entry.here && COLLATOR.compare(entry.name, name) === 0);
  if (namesakes.length > 1) return pickName(room, name);
  const choice =
    namesakes.length > 0 ? await askToChoose(fillIn(WORDS.namesakeQuestion, { name: namesakes[0].name })) : 'other';
  if (choice === 'same') takePlaceOf(room, namesakes[0]);
  else if (choice) room.send({ type: 'name', name, color });
}

/**
 * Shows the register.
 * @param {Room} room
 * @param {string} [typed] the name to take if this is a new pupil
 */
export async function pickName(room, typed) {
  const entries = await readRegister(room);
  if (!entries) return;
  /** @param {RegisteredPerson} entry */
  function row({ person, name, color, here }) {
    const remark = here ? element('small', {}, WORDS.inUse) : '';
    const label = element('span', {}, element('bdi', {}, name), remark);
    const button = element('button', { class: 'item person', value: person, disabled: here }, label);
    return element('li', {}, setCssVariables(button, { color }));
  }
  const isNew = textButton(WORDS.isNew, () => (typed ? room.send({ type: 'name', name: typed }) : editMyself(room)));
  isNew.addEventListener('click', closeDialog, { capture: true });
  const list = element('ul', { class: 'register' }, ...entries.map(row));
  const detail = element('p', {}, entries.length > 0 ? WORDS.detail : WORDS.empty);

  const picked = await showDialog(
    WORDS.title,
    'question names',
    closeButton(),
    detail,
    list,
    element('footer', {}, isNew),
  );
  const entry = entries.find(({ person }) => person === Number(picked));
  if (!entry) return;
  if ((await askToChoose(fillIn(WORDS.question, { name: entry.name }))) === 'same') takePlaceOf(room, entry);
  else await pickName(room, typed);
}

/**
 * Leaves the remembered pupil's name and sheet to them, and asks the one who is here for theirs.
 * @param {Room} room
 * @param {TypedName} [typed] if they have given it already
 */
export async function startAsSomeoneElse(room, typed) {
  const before = room.me.get()?.person;
  keepInTab({ asksName: true, typedName: typed }); // in case the page is now reloaded in another language
  room.session.becomeSomeoneElse();
  while (!room.live || !room.myself || room.myself.person === before) await room.channel.received.next();
  await askOwnName(room, typed);
}

/** @type {(room: Room, typed?: TypedName) => Promise<void>} */
export async function askOwnName(room, typed) {
  if (typed) await takeName(room, typed.name, typed.color);
  else await (room.mayPickName ? pickName(room) : editMyself(room));
  keepInTab({ asksName: false, typedName: undefined });
}

/**
 * The items of the class panel that are about who one is.
 * @param {Room} room
 */
export function ownNameItems(room) {
  async function someoneElse() {
    if (await askToConfirm(fillIn(WORDS.leaveQuestion, { name: room.myself?.name ?? '' }))) startAsSomeoneElse(room);
  }
  const find = menuItem('people', WORDS.title, () => pickName(room));
  const leave = menuItem('door', WORDS.someoneElse, someoneElse);
  for (const value of [room.rules, room.role]) {
    value.watch(() => {
      find.hidden = !room.mayPickName;
      leave.hidden = room.isHost;
    });
  }
  return [menuItem('person', PEOPLE.changeMine, () => editMyself(room)), find, leave];
}

/** @type {(room: Room, entry: RegisteredPerson) => void} */
function takePlaceOf(room, { person }) {
  if (room.myself?.unnamed) carryLanguageOver();
  room.send({ type: 'pick_name', person });
}

/** @type {(room: Room) => Promise<RegisteredPerson[] | undefined>} everyone else on it, in order */
async function readRegister(room) {
  const people = (await room.request('names'))?.people;
  const others = people?.filter(({ person }) => person !== room.me.get()?.person);
  return others?.sort((a, b) => COLLATOR.compare(a.name, b.name));
}
