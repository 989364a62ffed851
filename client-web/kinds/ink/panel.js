// The ink sheet's panel: the painter's tools in the dock, and in the bar what belongs to the sheet.
import { TEXT } from '../../text/text.js';
import { settingsCard } from '../../ui/settings.js';
import { pointerGauge } from './brush-gauge.js';
import { trackBrushLoad } from './brush-load.js';
import { inkDock } from './dock.js';
import { fixCommand } from './fix-button.js';
import { previewBrushFor, radiusOf } from './preview-brush.js';
import { runDrySwitch } from './run-dry-switch.js';
import { ToolState } from './tool-state.js';
import { TOOL_NAMES } from './tools.js';

/** @typedef {import('../panel.js').App} App */

const SIZE_STEP = 0.1;

/** @type {(app: App, kind: string) => import('../panel.js').Panel} */
export function inkPanel(app, kind) {
  const { room, toolChanged } = app;
  const toolState = new ToolState();
  const height = () => room.sheet.get()?.height ?? 0;
  const fix = fixCommand(app);
  const brushLoad = trackBrushLoad(app);
  toolState.changed.listen(toolChanged);

  function diameter() {
    const { keys, pressureCurve } = toolState.toolFor('tip');
    return 2 * radiusOf(keys, height(), pressureCurve.slow, 0);
  }

  return {
    dock: inkDock(toolState, brushLoad, app, kind),
    actions: [fix.button, settingsCard(app, TEXT.ink.settingsTitle, TEXT.ink.settings)],
    menu: [runDrySwitch(toolState)],
    overlay: pointerGauge(app, toolState, brushLoad, diameter),
    keys: {
      b: () => toolState.swapPenAndBrush(),
      w: () => toolState.toggleWhite(),
      d: fix.run,
      '[': () => toolState.resize(-SIZE_STEP),
      ']': () => toolState.resize(SIZE_STEP),
      ...Object.fromEntries(TOOL_NAMES.map((tool, index) => [index + 1, () => toolState.pickTool(tool)])),
    },
    help: TEXT.ink.help(TOOL_NAMES.length),
    toolFor: (mode) => toolState.toolFor(mode),
    diameter,
    previewBrushFor: (down) => previewBrushFor(down, height()),
    swapTool: () => toolState.swapPenAndBrush(),
  };
}
