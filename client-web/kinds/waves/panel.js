// The panel of the three wave sheets (protocol/waves.md). It makes the parts, which share one `WaveContext`.
import { Value } from '../../core/signal.js';
import { throttle } from '../../core/throttle.js';
import { TEXT } from '../../text/text.js';
import { actionSlot } from './action-slot.js';
import { clockCommands, waveActions } from './actions.js';
import { waveLayout } from './layout.js';
import { pickTool, toolsOf, waveDock } from './dock/dock.js';
import { MARKER_COLORS } from './dock/tool-options.js';
import { bindGestures, resetDemonstration, undoButtons } from './editing/controls.js';
import { EditHistory } from './editing/history.js';
import { editingKeys, bindEditorPointers } from './overlay/editor.js';
import { waveOverlay } from './overlay/overlay.js';
import { wallCanvas } from './overlay/walls.js';
import { followView } from './perspective.js';
import { Readings } from './readings.js';
import { Scene, SETTINGS } from './scene.js';

/** @typedef {import('../panel.js').App} App */
/**
 * @typedef {object} WaveState
 * @property {Scene} scene
 * @property {Readings} readings
 * @property {EditHistory} history
 * @property {Value<string>} tool the selected one
 * @property {Value<import('./objects.js').PaletteItem | null>} drawing what a drag draws, if anything
 * @property {Value<string>} markerColor
 */
/** @typedef {App & WaveState} WaveContext */

const WORDS = TEXT.waves;
/** Waves take no notice of pressure. */
const PRESSURE_CURVE = { landing: 0.5, slow: 0.5, fast: 0.5 };
/** A slow connection drops readings. Asking for all of them again more often than this would only slow it further. */
const CATCH_UP_MS = 2000;

/** @type {(waves: WaveContext) => Record<string, string> | null} the keys of a stroke's `down`; null if a touch does nothing */
function strokeKeys({ scene, tool, markerColor }) {
  const { touchTool } = scene.physics;
  if (!scene.editable.get()) return touchTool === 'drop' ? { tool: touchTool } : null;
  if (tool.get() === 'select') return null;
  if (tool.get() === 'marker') return { tool: 'marker', color: markerColor.get() };
  return { tool: tool.get() === 'boat' ? 'boat' : touchTool };
}

/** @param {WaveContext} waves A tap, which is all that a pupil may send, and which suits water of any scale. */
function tapMiddle({ room, scene, pointers }) {
  if (scene.physics.touchTool !== 'drop' || !room.allows('down') || pointers.painting) return;
  room.sendEvent({ op: 'down', tool: 'drop', x: (scene.size.width - 1) / 2, y: (scene.size.height - 1) / 2 });
  room.sendEvent({ op: 'up' });
}

/** @type {(waves: WaveContext) => import('../../ui/keys.js').Keymap} */
function keysOf(waves) {
  const { scene, history } = waves;
  const d = () => tapMiddle(waves);
  if (!scene.editable.get()) return { d };
  const clock = clockCommands(waves);
  const views = Object.keys(scene.physics.words.views);
  return {
    p: clock.pause,
    '.': clock.step,
    ',': clock.slow,
    q: clock.calm,
    b: () => resetDemonstration(waves),
    'mod+z': history.undo,
    'mod+shift+z': history.redo,
    'mod+y': history.redo,
    r: clock.fire,
    d,
    v: () => scene.change(SETTINGS, { view: views[(views.indexOf(scene.settings.view) + 1) % views.length] }),
    ...Object.fromEntries(toolsOf(scene.physics).map((tool, index) => [index + 1, () => pickTool(waves, tool)])),
    ...editingKeys(waves),
  };
}

/** @param {WaveContext} waves */
function receiveReadings({ room, scene, readings }) {
  const askForAll = () => room.send({ type: 'readings' });
  const catchUp = throttle(CATCH_UP_MS, askForAll);
  let last = 0;
  room.on('sheet', () => scene.isCurrent && askForAll());
  room.on('readings', (message) => {
    if (!scene.isCurrent || message.sheet !== room.sheetId) return;
    if (!message.whole && last && message.number > last + 1) catchUp();
    last = message.number;
    readings.take(message);
  });
}

/** @type {(app: App, kind: string, physics: import('./kind.js').WavePhysics) => import('../panel.js').Panel} */
export function wavePanel(app, kind, physics) {
  const [scene, readings] = [new Scene(app, kind, physics), new Readings()];
  /** @type {WaveContext} */
  const waves = {
    ...app,
    sendCommand: scene.send,
    scene,
    readings,
    history: new EditHistory(app, scene, readings),
    tool: new Value('touch'),
    drawing: new Value(/** @type {import('./objects.js').PaletteItem | null} */ (null)),
    markerColor: new Value(MARKER_COLORS.yellow),
  };
  receiveReadings(waves);
  bindEditorPointers(waves);
  followView(waves);
  bindGestures(waves.history);
  const dock = waveDock(waves);
  const layout = waveLayout(waves, dock);

  return {
    dock,
    actions: [...undoButtons(waves), actionSlot(waves, waveActions(waves), dock)],
    sendCommand: scene.send,
    underCursors: wallCanvas(waves),
    overlay: waveOverlay(waves),
    enter(sheet) {
      waves.scene.enter(sheet);
      waves.readings.take({ whole: true });
      pickTool(waves, 'touch');
      layout.enter();
    },
    leave() {
      waves.history.leave();
      layout.leave();
      app.viewport.setProjection(null);
      delete app.stage.dataset.hit;
    },
    get keys() {
      return keysOf(waves);
    },
    help: WORDS.help,
    toolFor() {
      const keys = strokeKeys(waves);
      return keys && { keys, pressureCurve: PRESSURE_CURVE };
    },
    diameter: () => 0,
  };
}
