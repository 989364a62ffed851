// The room's page: makes each part, and puts it in its place.
import { greetOnJoin, namePrompt } from './class/greeting.js';
import { hostControls } from './class/host-controls.js';
import { announceChanges, blockedNotice } from './class/blocked-notice.js';
import { sheetOverview } from './class/sheet-overview.js';
import { followOwnLanguage } from './class/own-language.js';
import { startAsSomeoneElse } from './class/own-name.js';
import { classPanel } from './class/panel.js';
import { photoCard, referencePhoto } from './class/photo.js';
import { mountProjector } from './class/projector.js';
import { inviteDialog } from './class/invite-dialog.js';
import { sheetSwitcher } from './class/sheet-switcher.js';
import { Identity } from './core/identity.js';
import { Room } from './core/room.js';
import { watchAll } from './core/signal.js';
import { makeSurface } from './surface.js';
import { mountHistory } from './history/history.js';
import { panelCache } from './kinds/kinds.js';
import { takePasteAndDrop } from './pictures/paste-and-drop.js';
import { mountPictures } from './pictures/picture-dialogs.js';
import { printClass, printItems } from './print/controls.js';
import { mountPrinter } from './print/printer.js';
import { localName } from './text/server.js';
import { keepAwake } from './ui/wake-lock.js';
import { commands } from './ui/commands.js';
import { remoteCursors } from './ui/remote-cursors.js';
import { element } from './ui/dom.js';
import { showHelp } from './ui/help.js';
import { bindKeys } from './ui/keys.js';
import { notifications } from './ui/notifications.js';
import { focusUnderPointer, grabWithSpace, navigationKeys } from './ui/navigation.js';
import { demoPrompt } from './ui/demo-prompt.js';
import { mountBrushCursor } from './ui/brush-cursor.js';
import { mountStage } from './ui/stage.js';
import { zoomControls } from './ui/zoom.js';

const [stage, overlay, bar, frame, aside, dock] = ['stage', 'overlay', 'bar', 'frame', 'aside', 'dock'].map(
  (id) => /** @type {HTMLElement} */ (document.getElementById(id)),
);

/** @type {import('./kinds/panel.js').Panel | null} */
let panel = null;
const room = new Room(new Identity(), localName);
const { viewport, pointers, sendCommand, layers } = makeSurface(room, stage, () => panel);
const { root: notificationArea, notify } = notifications(room, () => startAsSomeoneElse(room));
const photo = referencePhoto(room);
const allSheets = sheetOverview({ room, notify });

mountStage({ stage, frame, viewport, layers: [...layers, photo.under] });
const underCursors = element('div', { class: 'under-cursors' });
stage.append(underCursors, remoteCursors(room, viewport));
aside.append(photo.beside);
document.body.append(allSheets.root, notificationArea);
const refreshBrushCursor = mountBrushCursor(stage, pointers, () =>
  room.acceptsStrokes && panel ? panel.diameter() * viewport.scale : 0,
);
viewport.changed.listen(refreshBrushCursor);
room.ops.watch(refreshBrushCursor);

const app = { room, sendCommand, notify, toolChanged: refreshBrushCursor, viewport, pointers, stage, frame };
const history = mountHistory(app);
const printer = mountPrinter(app);
const panelFor = panelCache(app);
room.sheet.watch((sheet) => {
  if (!sheet) return;
  panel?.leave?.();
  panel = panelFor(sheet.kind);
  stage.dataset.kind = sheet.kind;
  underCursors.replaceChildren(panel.underCursors ?? '');
  overlay.replaceChildren(panel.overlay ?? '');
  panel.enter?.(sheet);
});
room.exact.watch((exact) => stage.setAttribute('aria-busy', String(!exact)));

if (room.projector) mountProjector(app, allSheets.shown);
else mountControls();
if (room.projector) takePasteAndDrop(notify, () => {}); // a stray drop must not replace the page
keepAwake(room);
room.join();

/** The bar, the dock and the keys: all that the projector does without. */
function mountControls() {
  const invite = inviteDialog(app);
  const host = hostControls(app, invite, allSheets.shown);
  const help = () => panel && showHelp(panel.help, room.isHost);
  const zoom = zoomControls(viewport, pointers.grabbing, dock);
  const photoDialog = photoCard(app, photo.url);
  const colouringPage = mountPictures(app, photoDialog);
  const common = commands({
    room,
    notify,
    sendCommand: (event) => (panel?.sendCommand ?? sendCommand)(event),
    fit: () => viewport.fit(),
    help,
    extras: [...printItems(app, printer), ...history.menu, colouringPage, ...photo.items, zoom.item],
  });
  const sheets = sheetSwitcher(app, {
    sheet: () => allSheets.shown.set(false),
    overview: () => allSheets.shown.set(true),
    print: () => printClass(app, printer),
    photo: photoDialog.show,
  });

  const actions = element('div', { class: 'card' });
  bar.append(
    element('div', { class: 'card' }, sheets),
    actions,
    element('div', { class: 'card' }, classPanel(app, invite), ...host.buttons, ...common.menu),
  );
  watchAll([room.sheet, allSheets.shown], () => {
    const forSheet = panel ? [...common.undoButtons, ...history.actions, ...panel.actions, zoom.button] : [];
    actions.replaceChildren(...(allSheets.shown.get() ? host.overviewActions : forSheet));
  });

  const notice = blockedNotice(room);
  const tools = element('div', { class: 'dock-slot' });
  dock.append(tools, notice);
  watchAll([room.sheet, history.dock], () => tools.replaceChildren(history.dock.get() ?? panel?.dock ?? ''));
  watchAll([room.ops, history.dock], () => {
    notice.hidden = history.dock.get() !== null;
    // safari-lacks inert: the style sheet fades the tools and keeps pointers off them too.
    tools.toggleAttribute('inert', !notice.hidden && room.ops.get().length === 0);
  });
  frame.append(namePrompt(room), demoPrompt(room, pointers), zoom.pad);
  followOwnLanguage(room);
  greetOnJoin(app);
  announceChanges(app);

  grabWithSpace(pointers.grabbing);
  focusUnderPointer(stage);
  const sheetKeys = () => ({ ...navigationKeys(viewport), ...common.keys, ...panel?.keys, ...history.keys() });
  bindKeys(() => ({
    ...host.keys(),
    'mod+p': () => (allSheets.shown.get() ? printClass(app, printer) : printer.printCurrent()),
    ...(allSheets.shown.get() ? { Escape: () => allSheets.shown.set(false) } : sheetKeys()),
    ...(pointers.painting && { Escape: () => pointers.cancel() }),
  }));
}
