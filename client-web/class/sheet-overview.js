// A hand-out's sheets at once, live. It takes the place of the sheet, on a host's page and on the projector.
import { Value, watchAll } from '../core/signal.js';
import { fillIn, TEXT } from '../text/text.js';
import { iconButton, setLabel } from '../ui/controls.js';
import { element, setCssVariables } from '../ui/dom.js';
import { overviewSections, projectorSections } from './handouts.js';
import { bestColumns } from './overview-layout.js';
import { sheetSections } from './sheet-sections.js';

/** @typedef {import('../core/room.js').Room} Room */
/** @typedef {import('../core/messages.js').SheetEntry} SheetEntry */

const WORDS = TEXT.class.overview;
/** Screen pixels. A host's cards scroll rather than shrink below this; a projector's all fit, whatever it takes. */
const NARROWEST_CARD = 160;

/** @param {import('./handout-actions.js').Parts} parts */
export function sheetOverview(parts) {
  const { room } = parts;
  const shown = new Value(false);
  const sections = sheetSections(parts, (sheet) => sheetCard(room, sheet, shown));
  const root = element('section', { id: 'overview', 'aria-label': WORDS.title }, sections.root);

  // The unfolded cards fit the window, with room left for their own heading and for one more to peep out.
  function arrange() {
    const counts = [...root.querySelectorAll('ul')].map(({ children }) => children.length);
    const caption = root.querySelector('figcaption')?.offsetHeight ?? 0;
    const gap = parseFloat(getComputedStyle(sections.root).columnGap);
    const headings = [...root.querySelectorAll('.section-heading:not([hidden])')].slice(0, 2);
    const height = headings.reduce((left, heading) => left - heading.clientHeight, root.clientHeight);
    const space = { width: root.clientWidth, height, gap, caption };
    const { columns, width } = bestColumns(counts, space, room.projector ? 0 : NARROWEST_CARD);
    if (width > 0) setCssVariables(sections.root, { columns, tile: `${width}px` });
  }

  watchAll([shown, sections.unfolded, room.sheets, room.hands, room.rules], () => {
    root.hidden = !shown.get();
    document.body.classList.toggle('overview-open', shown.get());
    if (!shown.get()) return;
    sections.show((room.projector ? projectorSections : overviewSections)(room.sheets.get(), room.rules.get()));
    arrange();
  });
  shown.watch((on) => on && sections.reveal());
  new ResizeObserver(() => shown.get() && arrange()).observe(root);
  if (!room.projector) requestThumbnails(room, shown, sections.unfolded);
  return { root, shown };
}

/**
 * Asks for the thumbnails of the unfolded hand-out, and frees those of the others.
 * @type {(room: Room, shown: Value<boolean>, unfolded: Value<number | null>) => void}
 */
function requestThumbnails(room, shown, unfolded) {
  watchAll([shown, unfolded, room.connectionState], () => {
    if (!room.isHost) return;
    const handout = Math.max(0, unfolded.get() ?? 0);
    room.send({ type: 'overview', on: shown.get(), handout });
    for (const sheet of room.sheets.get())
      if (sheet.handout && sheet.handout !== handout) room.picture.clearThumbnail(sheet.id);
  });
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
    dots.title = people.map((person) => person.name).join(TEXT.comma);
    dots.replaceChildren(...people.map(({ color }) => setCssVariables(element('i'), { color })));
    if (room.projector) return;
    picture.setAttribute('aria-label', fillIn(WORDS.open, { name: sheet.name }));
    project.setAttribute('aria-pressed', String(isProjected()));
    setLabel(project, fillIn(WORDS.projectOne, { name: sheet.name }));
  }
  return { root: element('li', {}, element('figure', {}, picture, caption)), show };
}
