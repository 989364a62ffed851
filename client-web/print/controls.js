// The menu's items and the dialogs for printing, and for saving a picture on another background.
import { watchAll } from '../core/signal.js';
import { fillIn, TEXT } from '../text/text.js';
import { dropdown, menuItem, segments } from '../ui/controls.js';
import { askFor, closeButton, showDialog } from '../ui/dialog.js';
import { element } from '../ui/dom.js';
import { download } from '../ui/files.js';
import { classSelections } from './class-sheets.js';
import { hasPaper, isOnPaperOnly, picturePath } from './pictures.js';

/** @typedef {import('../kinds/panel.js').App} App */
/** @typedef {import('./pictures.js').Background} Background */
/** @typedef {import('./printer.js').Printer} Printer */

const WORDS = TEXT.print;

/** @type {(app: App, printer: Printer) => HTMLElement[]} */
export function printItems(app, printer) {
  const options = menuItem('settings', WORDS.options.button, () => saveOrPrint(app, printer));
  const { room } = app;
  watchAll([room.sheet, room.sheetEntry], () => (options.hidden = !hasPaper(room) || isOnPaperOnly(room)));
  return [menuItem('print', WORDS.action, () => printer.printCurrent()), options];
}

/** @type {(app: App, printer: Printer) => Promise<void>} */
async function saveOrPrint(app, printer) {
  const { room } = app;
  const background = backgroundField(WORDS.backgrounds);
  const answers = element(
    'footer',
    {},
    element('button', { value: 'print', class: 'plain' }, WORDS.action),
    element('button', { value: 'save', class: 'solid' }, WORDS.options.save),
  );
  const answer = await showDialog(WORDS.options.title, 'question form', background.root, answers, closeButton());
  if (answer === 'print') printer.printCurrent(background.read() === 'paper' ? 'paper' : 'white');
  if (answer === 'save')
    download(app, picturePath(room.sheetId, background.read()), `${room.sheetName || TEXT.appName}.png`);
}

/** @type {(app: App, printer: Printer) => Promise<void>} */
export async function printClass({ room }, printer) {
  const selections = classSelections(room.sheets.get(), room.rules.get());
  if (selections.length === 0) return;
  const which = dropdown(WORDS.class.which);
  which.show(
    selections.map(([key, sheets], index) => [index, fillIn(WORDS.class.selections[key], { count: sheets.length })]),
    0,
  );
  const { paper, white } = WORDS.backgrounds;
  const background = backgroundField({ paper, white });
  if (await askFor(WORDS.class, which.root, background.root))
    printer.printNamed(selections[Number(which.select.value)][1], background.read());
}

/** @param {Record<string, string>} choices */
function backgroundField(choices) {
  let chosen = '';
  const hint = element('small', { class: 'background-hint', 'aria-live': 'polite' });
  const { root, show } = segments(WORDS.background, choices, pick);
  /** @param {string} value */
  function pick(value) {
    chosen = value;
    show(value);
    hint.textContent = WORDS.hints[value];
  }
  pick('white');
  root.append(hint);
  return { root, read: () => /** @type {Background} */ (chosen) };
}
