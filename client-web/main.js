// The room's page: makes each part, and puts it in its place.
import { Identity } from './core/identity.js';
import { Room } from './core/room.js';
import { makeEasel } from './easel.js';
import { panelMaker } from './kinds/panel.js';
import { commands } from './ui/commands.js';
import { cursors } from './ui/cursors.js';
import { element } from './ui/dom.js';
import { showHelp } from './ui/help.js';
import { followKeys } from './ui/keys.js';
import { messages } from './ui/messages.js';
import { focusUnderPointer, grabWithSpace, navigationKeys } from './ui/navigation.js';
import { offer } from './ui/offer.js';
import { people } from './ui/people.js';
import { mountRing } from './ui/ring.js';
import { sheetSwitcher } from './ui/sheets.js';
import { mountStage } from './ui/stage.js';

const [stage, bar, frame, dock] = ['stage', 'bar', 'frame', 'dock'].map(
  (id) => /** @type {HTMLElement} */ (document.getElementById(id)),
);

/** @type {import('./kinds/panel.js').Panel | null} */
let panel = null;
const room = new Room(new Identity());
const { viewport, pointers, act, layers } = makeEasel(room, stage, () => panel);
const { root: messageBoard, say } = messages(room);
const common = commands({ room, say, act, fit: () => viewport.fit(), help: () => panel && showHelp(panel.help) });

mountStage({ stage, frame, viewport, layers });
stage.append(cursors(room, viewport));
const refreshRing = mountRing(stage, pointers, () => (panel?.diameter() ?? 0) * viewport.scale);
viewport.changed.listen(refreshRing);

const actions = element('div', { class: 'card' });
bar.append(
  element('div', { class: 'card' }, sheetSwitcher(room)),
  actions,
  element('div', { class: 'card' }, people(room, say), ...common.menu),
);
frame.append(messageBoard, offer(room, pointers));

const panelFor = panelMaker({ room, act, say, toolChanged: refreshRing });
room.sheet.watch((sheet) => {
  if (!sheet) return;
  panel = panelFor(sheet.kind);
  stage.dataset.kind = sheet.kind;
  actions.replaceChildren(...common.history, ...panel.actions);
  dock.replaceChildren(panel.dock);
});
room.exact.watch((exact) => stage.setAttribute('aria-busy', String(!exact)));

grabWithSpace(pointers.grabbing);
focusUnderPointer(stage);
followKeys(() => ({
  ...navigationKeys(viewport),
  ...common.keys,
  ...panel?.keys,
  Escape: pointers.painting ? () => pointers.cancel() : undefined,
}));
room.join();
