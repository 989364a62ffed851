// Sorts a room's sheets into hand-outs, and those into the sections that a list or the overview shows.
import { fillIn, LOCALE, TEXT } from '../text/text.js';

/** @typedef {import('../core/messages.js').SheetEntry} SheetEntry */
/** @typedef {import('../core/messages.js').Rules} Rules */
/**
 * A positive `id` is a hand-out's. A section with no `title` has no heading, and is never folded. `name` is
 * the title in full, for where it stands alone.
 * @typedef {{ id: number, name: string, title: string, detail: string, sheets: SheetEntry[] }} Section
 */

const WORDS = TEXT.class.handouts;
/** The ids of the sections that are not hand-outs. */
const [SHARED, OWN_WORK] = [0, -1];
/** Above this many, the sheets that were not handed out can be folded too. */
const FEW_SHEETS = 6;
const DAY = new Intl.DateTimeFormat(LOCALE, { dateStyle: 'medium' });
const TIME = new Intl.DateTimeFormat(LOCALE, { timeStyle: 'short' });

/**
 * The newest hand-out, of those that suit the layout if the class works apart. 0 if there is none. The server chooses the
 * projector's thumbnails by the same rule.
 * @type {(sheets: SheetEntry[], rules: Rules) => number}
 */
export function currentHandout(sheets, { layout = 'together', layout_after: after = 0 }) {
  const suitable = sheets.filter(
    ({ id, group = false }) => id > after && (layout === 'together' || group === (layout === 'groups')),
  );
  return Math.max(0, ...suitable.map(({ handout = 0 }) => handout));
}

/**
 * The sheets worth offering in a menu: all but those of earlier hand-outs, and the one that is chosen now.
 * @type {(sheets: SheetEntry[], rules: Rules, chosen: number | undefined) => SheetEntry[]}
 */
export function sheetsInUse(sheets, rules, chosen) {
  const current = currentHandout(sheets, rules);
  return sheets.filter(({ id, handout }) => !handout || handout === current || id === chosen);
}

/** @type {(sheets: SheetEntry[]) => Section[]} Newest first. */
function handoutSections(sheets) {
  /** @type {Map<number, SheetEntry[]>} */
  const handouts = new Map();
  for (const sheet of sheets) {
    if (!sheet.handout) continue;
    if (!handouts.has(sheet.handout)) handouts.set(sheet.handout, []);
    handouts.get(sheet.handout)?.push(sheet);
  }
  return [...handouts]
    .sort(([a], [b]) => a - b)
    .map(([id, own], index) => {
      const [{ handed_out: seconds, group }] = own;
      const title = seconds ? DAY.format(seconds * 1000) : fillIn(WORDS.undated, { number: index + 1 });
      const time = seconds ? [TIME.format(seconds * 1000)] : [];
      const count = fillIn(group ? WORDS.groups : WORDS.sheets, { count: own.length });
      const name = [title, ...time].join(TEXT.comma);
      return { id, name, title, detail: [...time, count].join(TEXT.comma), sheets: own };
    })
    .reverse();
}

/** @type {(id: number, title: string, sheets: SheetEntry[]) => Section[]} It is left out if it is empty. */
const section = (id, title, sheets) =>
  sheets.length > 0 ? [{ id, name: title, title, detail: fillIn(WORDS.sheets, { count: sheets.length }), sheets }] : [];

/** @type {(sheets: SheetEntry[]) => Section[]} */
export function hostSections(sheets) {
  const shared = sheets.filter(({ handout }) => !handout);
  const folds = shared.length > FEW_SHEETS && shared.length < sheets.length;
  return [...section(SHARED, folds ? WORDS.shared : '', shared), ...handoutSections(sheets)];
}

/**
 * While the class works apart, the overview starts with its sheets, so that as many as possible are in view.
 * @type {(sheets: SheetEntry[], rules: Rules) => Section[]}
 */
export function overviewSections(sheets, rules) {
  const first = rules.layout === 'together' ? SHARED : currentHandout(sheets, rules);
  return hostSections(sheets).sort((a, b) => Number(b.id === first) - Number(a.id === first));
}

/**
 * Of the earlier sheets that pupils had to themselves, a pupil is shown only their own, each named for its hand-out.
 * @type {(sheets: SheetEntry[], rules: Rules, person: number | undefined) => Section[]}
 */
export function pupilSections(sheets, rules, person) {
  const current = currentHandout(sheets, rules);
  const all = hostSections(sheets);
  const earlier = all.filter(({ id, sheets: [{ owner }] }) => id !== SHARED && id !== current && owner);
  const own = earlier.flatMap(({ name, sheets: theirs }) =>
    theirs.filter(({ owner }) => owner === person).map((sheet) => ({ ...sheet, name })),
  );
  return [
    ...all.filter(({ id }) => id === SHARED),
    ...section(OWN_WORK, WORDS.ownWork, own),
    ...all.filter((one) => one.id !== SHARED && !earlier.includes(one)),
  ];
}

/**
 * While the class works apart, the projector shows its sheets, and not the host's. It never shows last week's.
 * @type {(sheets: SheetEntry[], rules: Rules) => Section[]}
 */
export function projectorSections(sheets, rules) {
  const inUse = sheetsInUse(sheets, rules, undefined);
  const handedOut = inUse.filter(({ handout }) => handout);
  return section(SHARED, '', rules.layout !== 'together' && handedOut.length > 0 ? handedOut : inUse);
}
