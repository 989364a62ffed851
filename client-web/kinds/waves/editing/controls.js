// The buttons for undo, redo and reset, and the bounds of a gesture: one drag, pull of a slider or held key is one step.
import { watchAll } from '../../../core/signal.js';
import { TEXT } from '../../../text/text.js';
import { iconButton } from '../../../ui/controls.js';
import { waveIcon } from '../icons.js';

/** @typedef {import('../panel.js').WaveContext} WaveContext */

const MODIFIERS = ['Shift', 'Control', 'Alt', 'Meta'];

/** @param {import('./history.js').EditHistory} history */
export function bindGestures(history) {
  let count = 0;
  function begin() {
    count++;
    history.beginGesture();
  }
  /** A control may still send its last value while the release is being handled. */
  function end() {
    const ending = count;
    setTimeout(() => ending === count && history.endGesture());
  }
  const options = { capture: true };
  window.addEventListener('pointerdown', ({ isPrimary }) => isPrimary && begin(), options);
  window.addEventListener('pointerup', ({ isPrimary }) => isPrimary && end(), options);
  window.addEventListener('pointercancel', ({ isPrimary }) => isPrimary && end(), options);
  window.addEventListener('keydown', ({ key, repeat }) => repeat || MODIFIERS.includes(key) || begin(), options);
  window.addEventListener('keyup', ({ key }) => MODIFIERS.includes(key) || end(), options);
  // A field sends what was typed as it loses the focus, which is no part of the gesture that took the focus.
  window.addEventListener('focusout', ({ target }) => {
    if (!(target instanceof HTMLInputElement && target.type === 'text')) return;
    history.splitGesture();
  });
}

/** @param {WaveContext} waves */
export function undoButtons({ room, scene, history }) {
  const undo = iconButton('undo', TEXT.menu.undo, history.undo);
  const redo = iconButton('redo', TEXT.menu.redo, history.redo);
  watchAll([scene.editable, room.connectionState, history.canUndo, history.canRedo], () => {
    undo.hidden = redo.hidden = !scene.editable.get();
    undo.disabled = !room.live || !history.canUndo.get();
    redo.disabled = !room.live || !history.canRedo.get();
  });
  return [undo, redo];
}

/** @param {WaveContext} waves */
export function resetDemonstration({ scene }) {
  if (scene.hasOriginal) scene.send({ op: 'revert' });
}

/** @param {WaveContext} waves */
export function resetButton(waves) {
  const { room, scene } = waves;
  const button = iconButton(waveIcon('reset'), TEXT.editing.reset, () => resetDemonstration(waves));
  function refresh() {
    button.hidden = !scene.editable.get() || !scene.hasOriginal;
    button.disabled = !room.live;
  }
  scene.changed.listen(refresh);
  watchAll([scene.editable, room.connectionState], refresh);
  return button;
}
