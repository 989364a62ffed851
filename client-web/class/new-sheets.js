// The host's dialogs for making sheets: one more, one for each group, or one for each pupil.
import { DEFAULT_KIND, KINDS } from '../kinds/kinds.js';
import { showGallery } from '../kinds/waves/gallery.js';
import { fillIn, TEXT } from '../text/text.js';
import { choiceGroup, dropdown, field, menuItem, segments } from '../ui/controls.js';
import { askFor, closeDialog, nameInput } from '../ui/dialog.js';
import { element } from '../ui/dom.js';
import { icon } from '../ui/icons.js';
import { waitForMarks } from './wait-for-marks.js';

/** @typedef {import('../core/room.js').Room} Room */

const { add: ADD, newSheets: WORDS } = TEXT.class;

const GROUP_COUNTS = Array.from({ length: 15 }, (_, index) => index + 2);
const PUPILS_IN_A_GROUP = 5;

/** @param {import('../kinds/panel.js').App} app */
export async function addSheet(app) {
  let kind = '';
  const size = dropdown(ADD.size);
  const kinds = choiceGroup({
    label: ADD.kind,
    className: 'kinds',
    choices: app.room.kinds.get().map(kindChoice),
    onPick,
  });
  /** @param {string} value */
  function onPick(value) {
    kind = value;
    kinds.show(kind);
    showSizes(size, kind, 'wide');
  }
  onPick(DEFAULT_KIND);
  const name = Object.assign(nameInput(ADD.name, ''), { required: false });
  const gallery = menuItem('play', ADD.gallery, () => showGallery(app));
  gallery.addEventListener('click', closeDialog, { capture: true });

  if (!(await askFor(ADD, kinds.root, gallery, size.root, field(ADD.name, name)))) return;
  const [width, height] = KINDS[kind].sizes[size.select.value];
  app.room.send({ type: 'add_sheet', kind, width, height, name: name.value.trim() || undefined, real_units: true });
}

/** @type {(room: Room, onDone: () => void) => Promise<void>} */
export async function splitIntoGroups(room, onDone) {
  const pupils = countPupils(room);
  const count = dropdown(WORDS.count);
  const usual = GROUP_COUNTS.find((groups) => groups * PUPILS_IN_A_GROUP >= pupils) ?? Math.max(...GROUP_COUNTS);
  count.show(
    GROUP_COUNTS.map((groups) => [
      groups,
      fillIn(pupils < groups ? TEXT.class.handouts.groups : WORDS.groupsOf, {
        count: groups,
        size: Math.round(pupils / groups),
      }),
    ]),
    usual,
  );
  const template = templateFields(room);
  const again = room.sheets.get().some(({ group }) => group) ? [goBack(room, 'groups', onDone)] : [];

  if (!(await askFor(WORDS.groups, ...again, count.root, ...template.fields))) return;
  if (template.read().copy && !(await waitForMarks(room))) return;
  room.send({ type: 'groups', count: Number(count.select.value), ...template.read() });
  onDone();
}

/** @type {(room: Room, onDone: () => void) => Promise<void>} */
export async function giveSheetEach(room, onDone) {
  const template = templateFields(room);
  const again = room.sheets.get().some(({ owner }) => owner) ? [goBack(room, 'each', onDone)] : [];
  if (!(await askFor(WORDS.each, ...again, ...template.fields))) return;
  if (template.read().copy && !(await waitForMarks(room))) return;
  room.send({ type: 'each', fresh: true, ...template.read() });
  onDone();
}

/** @param {Room} room */
const countPupils = (room) => room.people.filter(({ role }) => role !== 'host').length;

/** @type {(room: Room, type: 'groups' | 'each', onDone: () => void) => HTMLElement} */
function goBack(room, type, onDone) {
  const button = menuItem('undo', WORDS[type].again, () => {
    room.send({ type });
    onDone();
  });
  button.addEventListener('click', closeDialog, { capture: true });
  return button;
}

/**
 * What new sheets start as. They are of the current kind, and small unless told: there may be thirty.
 * After a colouring page has been placed, they are copies unless told.
 * @param {Room} room
 */
function templateFields(room) {
  const kind = room.sheet.get()?.kind ?? DEFAULT_KIND;
  const size = dropdown(ADD.size);
  showSizes(size, kind, 'small');
  let copy = false;
  const start = segments(WORDS.start, WORDS.starts, pickStart);
  /** @param {string} value */
  function pickStart(value) {
    copy = value === 'copy';
    start.show(value);
    // It keeps its space, so that the buttons stay under the finger.
    size.root.style.visibility = copy ? 'hidden' : '';
  }
  pickStart(room.events.lastSteps.get(room.sheetId) === 'drawing' ? 'copy' : 'blank');
  return {
    fields: [start.root, size.root],
    read() {
      const [width, height] = KINDS[kind].sizes[size.select.value];
      return copy ? { copy } : { width, height };
    },
  };
}

/** @type {(list: ReturnType<typeof dropdown>, kind: string, chosen: string) => void} */
function showSizes(list, kind, chosen) {
  const sizes = Object.entries(KINDS[kind].sizes);
  list.show(
    sizes.map(([key, [width, height]]) => [key, `${ADD.sizes[key]}${TEXT.comma}${width} × ${height}`]),
    chosen,
  );
}

/** @param {string} kind */
function kindChoice(kind) {
  const { name, hint } = KINDS[kind].words;
  const face = element('span', { class: 'kind' }, icon(KINDS[kind].icon), name, element('small', {}, hint));
  return { value: kind, label: name, hint, face };
}
