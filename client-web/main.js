// The room's page: makes each part, and puts it in its place.
import { greetArrivals, nameOffer } from './class/greeting.js';
import { hosting } from './class/host-controls.js';
import { announceChanges, barrierNotice } from './class/blocked-notice.js';
import { overview } from './class/overview.js';
import { startAsSomeoneElse } from './class/own-name.js';
import { classPanel } from './class/panel.js';
import { photoCard, referencePhoto } from './class/photo.js';
import { mountProjector } from './class/projector.js';
import { sharing } from './class/invite-dialog.js';
import { sheetSwitcher } from './class/sheet-switcher.js';
import { Identity } from './core/identity.js';
import { Room } from './core/room.js';
import { watchAll } from './core/signal.js';
import { makeEasel } from './surface.js';
import { mountHistory } from './history/history.js';
import { panelMaker } from './kinds/panel.js';
import { keepAwake } from './ui/wake-lock.js';
import { commands } from './ui/commands.js';
import { cursors } from './ui/remote-cursors.js';
import { element } from './ui/dom.js';
import { showHelp } from './ui/help.js';
import { followKeys } from './ui/keys.js';
import { messages } from './ui/notifications.js';
import { focusUnderPointer, grabWithSpace, navigationKeys } from './ui/navigation.js';
import { offer } from './ui/demo-prompt.js';
import { mountRing } from './ui/brush-cursor.js';
import { mountStage } from './ui/stage.js';
import { zoomControls } from './ui/zoom.js';

const [stage, overlay, bar, frame, aside, dock] = ['stage', 'overlay', 'bar', 'frame', 'aside', 'dock'].map(
  (id) => /** @type {HTMLElement} */ (document.getElementById(id)),
);

/** @type {import('./kinds/panel.js').Panel | null} */
let panel = null;
const room = new Room(new Identity());
const { viewport, pointers, act, layers } = makeEasel(room, stage, () => panel);
const { root: messageBoard, say } = messages(room, () => startAsSomeoneElse(room));
const photo = referencePhoto(room);
const allSheets = overview(room);

mountStage({ stage, frame, viewport, layers: [...layers, photo.under] });
stage.append(cursors(room, viewport));
aside.append(photo.beside);
document.body.append(allSheets.root, messageBoard);
const refreshRing = mountRing(stage, pointers, () =>
  room.takesStrokes && panel ? panel.diameter() * viewport.scale : 0,
);
viewport.changed.listen(refreshRing);
room.ops.watch(refreshRing);

const parts = { room, act, say, toolChanged: refreshRing, viewport, pointers, stage, frame };
const history = mountHistory(parts);
const panelFor = panelMaker(parts);
room.sheet.watch((sheet) => {
  if (!sheet) return;
  panel?.leave?.();
  panel = panelFor(sheet.kind);
  stage.dataset.kind = sheet.kind;
  overlay.replaceChildren(panel.overlay ?? '');
  panel.enter?.(sheet);
});
room.exact.watch((exact) => stage.setAttribute('aria-busy', String(!exact)));

if (room.projector) mountProjector(parts, allSheets.shown);
else mountControls();
keepAwake(room);
room.join();

/** The bar, the dock and the keys: all that the projector does without. */
function mountControls() {
  const invite = sharing(parts);
  const host = hosting(parts, invite, allSheets.shown);
  const help = () => panel && showHelp(panel.help, room.hosting);
  const zoom = zoomControls(viewport, pointers.grabbing, dock);
  const common = commands({
    room,
    say,
    act,
    fit: () => viewport.fit(),
    help,
    extras: [...history.menu, ...photo.items, zoom.item],
  });
  const sheets = sheetSwitcher(parts, {
    sheet: () => allSheets.shown.set(false),
    overview: () => allSheets.shown.set(true),
    photo: photoCard(parts, photo.url),
  });

  const actions = element('div', { class: 'card' });
  bar.append(
    element('div', { class: 'card' }, sheets),
    actions,
    element('div', { class: 'card' }, classPanel(parts, invite), ...host.buttons, ...common.menu),
  );
  watchAll([room.sheet, allSheets.shown], () => {
    const forSheet = panel ? [...common.history, ...history.actions, ...panel.actions, zoom.button] : [];
    actions.replaceChildren(...(allSheets.shown.get() ? host.overviewActions : forSheet));
  });

  const notice = barrierNotice(room);
  const tools = element('div', { class: 'tray' });
  dock.append(tools, notice);
  watchAll([room.sheet, history.dock], () => tools.replaceChildren(history.dock.get() ?? panel?.dock ?? ''));
  watchAll([room.ops, history.dock], () => {
    notice.hidden = history.dock.get() !== null;
    tools.inert = !notice.hidden && room.ops.get().length === 0;
  });
  frame.append(nameOffer(room), offer(room, pointers), zoom.pad);
  greetArrivals(parts);
  announceChanges(parts);

  grabWithSpace(pointers.grabbing);
  focusUnderPointer(stage);
  const sheetKeys = () => ({ ...navigationKeys(viewport), ...common.keys, ...panel?.keys, ...history.keys() });
  followKeys(() => ({
    ...host.keys(),
    ...(allSheets.shown.get() ? { Escape: () => allSheets.shown.set(false) } : sheetKeys()),
    ...(pointers.painting && { Escape: () => pointers.cancel() }),
  }));
}
