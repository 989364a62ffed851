// Files that are pasted into the page, or dropped anywhere on it.
import { TEXT } from '../text/text.js';

/**
 * A browser opens whatever is dropped on a page in that page's place, unless the page takes it. Text may still be
 * dropped on a field.
 * @param {import('../ui/notifications.js').Notify} notify
 * @param {(file: File) => void} onFile
 */
export function takePasteAndDrop(notify, onFile) {
  /** @param {DragEvent} event */
  const isForField = ({ target, dataTransfer }) =>
    target instanceof HTMLInputElement &&
    target.type === 'text' &&
    !target.readOnly &&
    !dataTransfer?.types.includes('Files');

  /** @param {FileList} files */
  function take(files) {
    if (files.length > 1) notify(TEXT.pictures.oneAtATime, { long: true });
    else onFile(files[0]);
  }

  window.addEventListener('dragover', (event) => isForField(event) || event.preventDefault());
  window.addEventListener('drop', (event) => {
    if (isForField(event)) return;
    event.preventDefault();
    if (event.dataTransfer?.files.length) take(event.dataTransfer.files);
    else notify(TEXT.pictures.notAFile, { long: true });
  });
  window.addEventListener('paste', (event) => {
    const data = event.clipboardData;
    // A word processor copies text together with a picture of it.
    if (!data?.files.length || (event.target instanceof HTMLInputElement && data.types.includes('text/plain'))) return;
    event.preventDefault();
    take(data.files);
  });
}
