// The host's own buttons in the bar, and their keys.
import { watchAll } from '../core/signal.js';
import { TEXT } from '../text/text.js';
import { labelledButton } from '../ui/controls.js';
import { exportAll } from './sheet-switcher.js';

/** @typedef {import('../kinds/panel.js').PanelParts} PanelParts */
/** @typedef {import('../core/signal.js').Value<boolean>} Flag */

const WORDS = TEXT.class;

/**
 * @param {PanelParts} parts
 * @param {() => void} invite
 * @param {Flag} overviewShown
 */
export function hosting(parts, invite, overviewShown) {
  const { room, say } = parts;
  const freeze = () => room.rule({ frozen: !room.rules.get().frozen });
  function blank() {
    const on = !room.rules.get().blank;
    room.rule({ blank: on });
    if (room.live) say(on ? WORDS.projector.blanked : WORDS.projector.unblanked);
  }

  const freezeButton = labelledButton('freeze', WORDS.rules.freeze, freeze);
  const buttons = [freezeButton, labelledButton('people', WORDS.share.button, invite)];
  freezeButton.classList.add('freeze');
  room.rules.watch(({ frozen = false }) => freezeButton.setAttribute('aria-pressed', String(frozen)));
  for (const button of buttons) {
    button.classList.add('roomy');
    room.role.watch(() => (button.hidden = !room.hosting));
  }

  const keys = { i: invite, z: freeze, x: blank, o: () => overviewShown.set(!overviewShown.get()) };
  return {
    buttons,
    overviewActions: overviewActions(parts, overviewShown),
    keys: () => (room.hosting ? keys : {}),
  };
}

/**
 * Asks for thumbnails while the overview shows, and gives the buttons that go with it.
 * @type {(parts: PanelParts, shown: Flag) => HTMLElement[]}
 */
function overviewActions(parts, shown) {
  const { room } = parts;
  room.role.watch(() => room.hosting || shown.set(false));
  room.sheet.watch(() => shown.set(false));
  watchAll([shown, room.connection], () => room.hosting && room.ask({ type: 'overview', on: shown.get() }));

  const project = labelledButton('projector', WORDS.overview.project, () =>
    room.rule({ overview: !room.rules.get().overview }),
  );
  room.rules.watch(({ overview = false }) => project.setAttribute('aria-pressed', String(overview)));
  return [
    project,
    labelledButton('save', WORDS.sheets.exportAll, () => exportAll(parts)),
    labelledButton('close', WORDS.overview.close, () => shown.set(false)),
  ];
}
