// The dialog in which a host edits another person.
import { fillIn, TEXT } from '../text/text.js';
import { dropdown, segments, textButton } from '../ui/controls.js';
import { askFor, askToConfirm, closeDialog, nameInput } from '../ui/dialog.js';
import { element } from '../ui/dom.js';
import { countWork, exportWork, removeWork } from './handout-actions.js';
import { sheetsInUse } from './handouts.js';

/** @typedef {import('./handout-actions.js').Parts} Parts */
/**
 * An entry of `people` or of the register. Only someone who is here has a `sheet` and a `link`.
 * @typedef {import('../core/messages.js').Person & { sheet?: number, link?: string }} Person
 */

const WORDS = TEXT.class.people;

/**
 * @param {Parts} parts
 * @param {Person} was
 * @param {Person[]} others in order: those whose name and sheet this person could be given
 */
export async function editPerson(parts, was, others) {
  const { room } = parts;
  const { person } = was;
  let { role } = was;
  const input = nameInput(WORDS.name, was.name);
  const roles = segments(WORDS.role, WORDS.roleChoices, (value) => (role = value));
  roles.show(role);
  // With the focus in the name, a tablet would cover the card with its keyboard.
  // safari-lacks autofocus: an older iPad puts the focus in the name, and its keyboard can be closed.
  roles.root.querySelector(':checked')?.setAttribute('autofocus', '');
  roles.root.hidden = role === 'removed';

  const sheets = sheetsInUse(room.sheets.get(), room.rules.get(), was.sheet);
  const place = dropdown(WORDS.sheet);
  place.show(
    sheets.map(({ id, name }) => [id, name]),
    was.sheet ?? 0,
  );
  place.root.hidden = !was.sheet || sheets.length < 2;

  const returning = dropdown(WORDS.returning);
  /** @type {[number, string][]} */
  const pupils = others
    .filter((one) => one.person !== person && (one.role === 'painter' || one.role === 'viewer'))
    .map((one) => [one.person, fillIn(one.link ? WORDS.swap : WORDS.giveBack, { name: one.name })]);
  returning.show([[0, WORDS.stayNew], ...pupils], 0);
  returning.root.hidden = !was.link || was.role === 'host' || pupils.length === 0;

  const fields = [input, roles.root, place.root, returning.root, shortcuts(parts, was)];
  if (!(await askFor({ title: was.name, action: TEXT.class.save }, ...fields))) return;
  const [name, sheet, as] = [input.value.trim(), Number(place.select.value), Number(returning.select.value)];
  if (as) return room.send({ type: 'restore_person', person, as });
  if (name !== was.name) room.send({ type: 'rename_person', person, name });
  if (role !== was.role) room.send({ type: 'set_role', person, role });
  if (sheet && sheet !== was.sheet) room.send({ type: 'place', person, sheet });
  room.send({ type: 'register' });
}

/**
 * What is done at once, with no need to save.
 * @type {(parts: Parts, person: Person) => HTMLElement}
 */
function shortcuts(parts, { person, name, role, sheet }) {
  const { room } = parts;
  /** @param {import('../core/messages.js').ClientMessage} message */
  function change(message) {
    room.send(message);
    room.send({ type: 'register' });
  }
  async function remove() {
    if (await askToConfirm(fillIn(WORDS.removeQuestion, { name }))) change({ type: 'remove_person', person });
  }

  const buttons = [
    role === 'removed'
      ? textButton(WORDS.letBack, () => change({ type: 'set_role', person, role: 'painter' }))
      : textButton(WORDS.remove, remove, 'plain danger'),
  ];
  if (countWork(room, person) > 0)
    buttons.unshift(
      textButton(TEXT.class.handouts.exportWork, () => exportWork(parts, { person, name })),
      textButton(TEXT.class.handouts.removeWork, () => removeWork(room, { person, name }), 'plain danger'),
    );
  if (sheet && sheet !== room.sheetId)
    buttons.unshift(textButton(WORDS.visit, () => room.send({ type: 'open', sheet })));
  for (const button of buttons) button.addEventListener('click', closeDialog, { capture: true });
  return element('div', { class: 'shortcuts' }, ...buttons);
}
