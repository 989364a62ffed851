// Every sheet at once, live. It takes the place of the sheet, on a host's page and on the projector.
import { Value, watchAll } from '../core/signal.js';
import { TEXT } from '../text/text.js';
import { iconButton, setLabel } from '../ui/controls.js';
import { element, keyedList, setCssVariables } from '../ui/dom.js';
import { bestColumns } from './overview-layout.js';

/** @typedef {import('../core/room.js').Room} Room */
/** @typedef {import('../core/messages.js').SheetEntry} SheetEntry */

const WORDS = TEXT.class.overview;
/** Screen pixels. A host's cards scroll rather than shrink below this; a projector's all fit, whatever it takes. */
const NARROWEST_CARD = 160;

/** @param {Room} room */
export function sheetOverview(room) {
  const shown = new Value(false);
  const grid = element('ul');
  const root = element('section', { id: 'overview', 'aria-label': WORDS.title }, grid);
  const showCards = keyedList(
    grid,
    (/** @type {SheetEntry} */ { id }) => id,
    (sheet) => sheetCard(room, sheet, shown),
  );

  function arrange() {
    const caption = grid.querySelector('figcaption')?.offsetHeight ?? 0;
    const gap = parseFloat(getComputedStyle(grid).columnGap);
    const space = { width: root.clientWidth, height: root.clientHeight, gap, caption };
    const { columns, width } = bestColumns(grid.children.length, space, room.projector ? 0 : NARROWEST_CARD);
    setCssVariables(grid, { columns, tile: `${width}px` });
  }

  watchAll([shown, room.sheets, room.hands, room.rules], () => {
    root.hidden = !shown.get();
    document.body.classList.toggle('overview-open', shown.get());
    if (!shown.get()) return;
    showCards(room.projector ? forClass(room) : room.sheets.get());
    arrange();
  });
  new ResizeObserver(() => shown.get() && arrange()).observe(root);
  return { root, shown };
}

/**
 * While the class works apart, the projector shows its sheets, and not the host's or last week's.
 * @param {Room} room
 */
function forClass(room) {
  const { layout, layout_after: after = 0 } = room.rules.get();
  const all = room.sheets.get();
  const theirs = all.filter(
    ({ id, owner, group }) => id > after && (layout === 'each' ? owner : layout === 'groups' && group),
  );
  return theirs.length > 0 ? theirs : all;
}

/**
 * @param {Room} room
 * @param {SheetEntry} sheet
 * @param {Value<boolean>} shown
 */
function sheetCard(room, { id }, shown) {
  const isProjected = () => room.rules.get().projected === id && !room.rules.get().overview;
  function click() {
    room.send({ type: 'open', sheet: id });
    shown.set(false);
  }
  const canvas = room.picture.thumbnails.get(id) ?? '';
  const picture = element(room.projector ? 'div' : 'button', { class: 'thumbnail' }, canvas);
  const project = iconButton('projector', '', () =>
    room.setRules({ overview: false, projected: isProjected() ? 0 : id }),
  );
  const [name, dots] = [element('bdi'), element('span', { class: 'dots' })];
  const caption = element('figcaption', {}, name, dots);
  if (!room.projector) {
    picture.addEventListener('click', click);
    caption.append(project);
  }

  /** @param {SheetEntry} sheet */
  function show(sheet) {
    const people = room.people.filter((person) => person.sheet === id);
    name.textContent = sheet.name;
    dots.title = people.map((person) => person.name).join(', ');
    dots.replaceChildren(...people.map(({ color }) => setCssVariables(element('i'), { color })));
    if (room.projector) return;
    picture.setAttribute('aria-label', WORDS.open(sheet.name));
    project.setAttribute('aria-pressed', String(isProjected()));
    setLabel(project, WORDS.projectOne(sheet.name));
  }
  return { root: element('li', {}, element('figure', {}, picture, caption)), show };
}
