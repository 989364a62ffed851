// The host's own buttons in the bar, and their keys.
import { TEXT } from '../text/text.js';
import { labelledButton } from '../ui/controls.js';
import { exportAll } from './handout-actions.js';

/** @typedef {import('../kinds/panel.js').App} App */
/** @typedef {import('../core/signal.js').Value<boolean>} BooleanValue */

const WORDS = TEXT.class;

/**
 * @param {App} app
 * @param {() => void} invite
 * @param {BooleanValue} overviewShown
 */
export function hostControls(app, invite, overviewShown) {
  const { room, notify } = app;
  const freeze = () => room.setRules({ frozen: !room.rules.get().frozen });
  function blank() {
    const on = !room.rules.get().blank;
    room.setRules({ blank: on });
    if (room.live) notify(on ? WORDS.projector.blanked : WORDS.projector.unblanked);
  }

  const freezeButton = labelledButton('freeze', WORDS.rules.freeze, freeze);
  const buttons = [freezeButton, labelledButton('people', WORDS.share.button, invite)];
  freezeButton.classList.add('freeze');
  room.rules.watch(({ frozen = false }) => freezeButton.setAttribute('aria-pressed', String(frozen)));
  for (const button of buttons) {
    button.classList.add('wide-only');
    room.role.watch(() => (button.hidden = !room.isHost));
  }

  const keys = { i: invite, z: freeze, x: blank, o: () => overviewShown.set(!overviewShown.get()) };
  return {
    buttons,
    overviewActions: overviewActions(app, overviewShown),
    keys: () => (room.isHost ? keys : {}),
  };
}

/**
 * Closes the overview when a sheet is opened, and gives the buttons that go with it.
 * @type {(app: App, shown: BooleanValue) => HTMLElement[]}
 */
function overviewActions(app, shown) {
  const { room } = app;
  room.role.watch(() => room.isHost || shown.set(false));
  room.sheet.watch(() => shown.set(false));

  const project = labelledButton('projector', WORDS.overview.project, () =>
    room.setRules({ overview: !room.rules.get().overview }),
  );
  room.rules.watch(({ overview = false }) => project.setAttribute('aria-pressed', String(overview)));
  return [
    project,
    labelledButton('save', WORDS.sheets.exportAll, () => exportAll(app)),
    labelledButton('close', WORDS.overview.close, () => shown.set(false)),
  ];
}
