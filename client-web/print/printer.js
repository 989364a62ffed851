// Printing, whether the page starts it or the browser's own menu does.
import { fillIn, TEXT } from '../text/text.js';
import { errorText } from '../ui/files.js';
import { printedPages } from './pages.js';
import { copyShownPicture, fetchPicture, fetchPictureBlocking, isOnPaperOnly } from './pictures.js';

/** @typedef {import('./pictures.js').Background} Background */
/** @typedef {ReturnType<typeof mountPrinter>} Printer */

const WORDS = TEXT.print;
/** A tablet's print dialog lays the pages out again after `afterprint`, whenever one of its settings is changed. */
const KEEP_PAGES_MS = 60_000;

/** @param {{ room: import('../core/room.js').Room, notify: import('../ui/notifications.js').Notify }} app */
export function mountPrinter({ room, notify }) {
  const pages = printedPages();
  /** @type {HTMLImageElement[]} Of the job that the page has started. */
  const images = [];
  let fetching = false;
  let timer = 0;
  document.body.append(pages.root);

  function discard() {
    if (fetching) return;
    clearTimeout(timer);
    for (const { src } of images.splice(0)) URL.revokeObjectURL(src);
    pages.clear();
  }

  /** @type {(sheets: { id: number, name: string }[], background: Background, named: boolean) => Promise<void>} */
  async function printSheets(sheets, background, named) {
    if (fetching || sheets.length === 0) return;
    discard();
    fetching = true;
    try {
      for (const { id } of sheets) {
        notify(fillIn(WORDS.preparing, { number: images.length + 1, count: sheets.length }));
        images.push(await fetchPicture(room, id, background));
      }
    } catch (error) {
      notify(fillIn(WORDS.failed, { name: sheets[images.length].name, cause: errorText(error) }), { long: true });
    }
    fetching = false;
    if (images.length < sheets.length) return discard();
    pages.show(
      images.map((picture, index) => ({
        picture,
        width: picture.naturalWidth,
        height: picture.naturalHeight,
        name: named ? sheets[index].name : '',
      })),
    );
    notify('');
    window.print();
  }

  /** Shows the page's own picture, and then the exact one if this browser loads it in time. */
  function printWithoutWaiting() {
    const picture = copyShownPicture(room);
    const { width, height } = picture;
    pages.show([{ picture, width, height }]);
    const exact = room.live && !isOnPaperOnly(room) ? fetchPictureBlocking(room) : null;
    queueMicrotask(() => exact?.complete && exact.naturalWidth > 0 && picture.replaceWith(exact));
  }

  const hasJob = () => !fetching && images.length > 0;
  window.addEventListener('beforeprint', () => {
    clearTimeout(timer);
    if (!hasJob() && room.sheetId) printWithoutWaiting();
  });
  window.addEventListener('afterprint', () =>
    hasJob() ? (timer = setTimeout(discard, KEEP_PAGES_MS)) : pages.clear(),
  );
  for (const type of ['pointerdown', 'keydown'])
    window.addEventListener(type, () => hasJob() && discard(), { capture: true });

  return {
    /** @type {(background?: Background) => void} The current sheet, with no name. */
    printCurrent(background = 'white') {
      if (room.live && (background === 'paper' || !isOnPaperOnly(room)))
        printSheets([{ id: room.sheetId, name: room.sheetName }], background, false);
      else window.print();
    },
    /** @type {(sheets: { id: number, name: string }[], background: Background) => Promise<void>} */
    printNamed: (sheets, background) => printSheets(sheets, background, true),
  };
}
