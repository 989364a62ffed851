// The panel of the three wave sheets (protocol/waves.md). It makes the parts, which share one `Lab`.
import { Value } from '../../core/signal.js';
import { throttle } from '../../core/throttle.js';
import { TEXT } from '../../text/text.js';
import { element } from '../../ui/dom.js';
import { clockOf, waveActions } from './actions.js';
import { waveBench } from './layout.js';
import { pickTool, toolsOf, waveDock } from './dock/dock.js';
import { MARKER_COLORS } from './dock/tool-options.js';
import { editingKeys, followPointers } from './overlay/editor.js';
import { waveOverlay } from './overlay/overlay.js';
import { Readings } from './readings.js';
import { Scene, SETTINGS } from './scene.js';

/** @typedef {import('../panel.js').PanelParts} PanelParts */
/**
 * @typedef {object} LabParts
 * @property {Scene} scene
 * @property {Readings} readings
 * @property {Value<string>} tool the one in hand
 * @property {Value<import('./objects.js').Item | null>} drawing what a drag draws, if anything
 * @property {Value<string>} markerColor
 */
/** @typedef {PanelParts & LabParts} Lab */

const WORDS = TEXT.waves;
/** Waves take no notice of pressure. */
const FEEL = { landing: 0.5, slow: 0.5, fast: 0.5 };
/** A slow link drops readings. Asking for all of them again more often than this would only slow it further. */
const CATCH_UP_MS = 2000;
/** Below this the bar has no room for the sheet's own buttons, and all but a watcher's join the dock. */
const NARROW = '(max-width: 900px)';

/** @type {(lab: Lab) => Record<string, string> | null} the keys of a stroke's `down`; null if a touch does nothing */
function strokeKeys({ scene, tool, markerColor }) {
  const isQuantum = scene.kind === 'quantum';
  if (!scene.editable.get()) return isQuantum ? null : { tool: 'drop' };
  if (tool.get() === 'select') return null;
  if (tool.get() === 'marker') return { tool: 'marker', color: markerColor.get() };
  return { tool: tool.get() === 'boat' ? 'boat' : isQuantum ? 'packet' : 'drop' };
}

/** @param {Lab} lab A tap, which is all that a pupil may send, and which suits water of any scale. */
function tapMiddle({ room, scene, pointers }) {
  if (scene.kind === 'quantum' || !room.allows('down') || pointers.painting) return;
  room.post({ op: 'down', tool: 'drop', x: (scene.size.width - 1) / 2, y: (scene.size.height - 1) / 2 });
  room.post({ op: 'up' });
}

/** @type {(lab: Lab) => import('../../ui/keys.js').Keymap} */
function keysOf(lab) {
  const { scene } = lab;
  const d = () => tapMiddle(lab);
  if (!scene.editable.get()) return { d };
  const clock = clockOf(lab);
  const views = Object.keys(WORDS.views[scene.kind]);
  return {
    p: clock.pause,
    '.': clock.step,
    ',': clock.slow,
    q: clock.calm,
    r: clock.fire,
    d,
    v: () => scene.change(SETTINGS, { view: views[(views.indexOf(scene.settings.view) + 1) % views.length] }),
    ...Object.fromEntries(toolsOf(scene.kind).map((tool, index) => [index + 1, () => pickTool(lab, tool)])),
    ...editingKeys(lab),
  };
}

/** @param {Lab} lab */
function followReadings({ room, scene, readings }) {
  const askForAll = () => room.ask({ type: 'readings' });
  const catchUp = throttle(CATCH_UP_MS, askForAll);
  let last = 0;
  room.heard.listen((message) => {
    if (!scene.onShow) return;
    if (message.type === 'sheet') askForAll();
    if (message.type !== 'readings' || message.sheet !== room.sheet.get()?.id) return;
    if (!message.whole && last && message.number > last + 1) catchUp();
    last = message.number;
    readings.take(message);
  });
}

/** @type {(parts: PanelParts, kind: string) => import('../panel.js').Panel} */
export function wavePanel(parts, kind) {
  /** @type {Lab} */
  const lab = {
    ...parts,
    scene: new Scene(parts, kind),
    readings: new Readings(),
    tool: new Value('touch'),
    drawing: new Value(/** @type {import('./objects.js').Item | null} */ (null)),
    markerColor: new Value(MARKER_COLORS.yellow),
  };
  followReadings(lab);
  followPointers(lab);
  const [bench, dock, actions, inBar] = [
    waveBench(lab),
    waveDock(lab),
    waveActions(lab),
    element('div', { class: 'berth' }),
  ];
  const narrow = matchMedia(NARROW);
  const placeActions = () => (narrow.matches && lab.scene.editable.get() ? dock : inBar).append(actions);
  narrow.addEventListener('change', placeActions);
  lab.scene.editable.watch(placeActions);

  return {
    dock,
    actions: [inBar],
    overlay: waveOverlay(lab),
    enter(sheet) {
      lab.scene.enter(sheet);
      lab.readings.take({ whole: true });
      pickTool(lab, 'touch');
      bench.enter();
    },
    leave() {
      bench.leave();
      delete parts.stage.dataset.grip;
    },
    get keys() {
      return keysOf(lab);
    },
    help: WORDS.help,
    toolFor() {
      const keys = strokeKeys(lab);
      return keys && { keys, feel: FEEL };
    },
    diameter: () => 0,
  };
}
