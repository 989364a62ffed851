// The ink sheet's panel: the painter's tools in the dock, and in the bar what belongs to the sheet.
import { fillIn, TEXT } from '../../text/text.js';
import { element } from '../../ui/dom.js';
import { settingsCard } from '../../ui/settings.js';
import { pointerGauge } from './brush-gauge.js';
import { trackBrushLoad } from './brush-load.js';
import { inkDock } from './dock.js';
import { eyedropper } from './eyedropper.js';
import { fixCommand } from './fix-button.js';
import { moreTools } from './more-tools.js';
import { previewBrushFor, radiusOf } from './preview-brush.js';
import { recentColors } from './recent-colors.js';
import { tiltControl, tiltSign } from './tilt.js';
import { ToolState } from './tool-state.js';
import { TOOL_NAMES, TOOLS } from './tools.js';
import { unmaskCommands } from './unmask-buttons.js';
import { trackWholeSheetOffer } from './whole-sheet-offer.js';

/** @typedef {import('../panel.js').App} App */

const SIZE_STEP = 0.1;
/** The tools that the keys 1 to 9 pick. */
const NUMBERED_TOOLS = TOOL_NAMES.slice(0, 9);

/** @type {(app: App, kind: string) => import('../panel.js').Panel} */
export function inkPanel(app, kind) {
  const { room, toolChanged } = app;
  const toolState = new ToolState();
  const height = () => room.sheet.get()?.height ?? 0;
  const wholeSheetOffered = trackWholeSheetOffer(room);
  const fix = fixCommand(app, wholeSheetOffered);
  const unmask = unmaskCommands(app, wholeSheetOffered);
  const more = moreTools(toolState, { unmask: unmask.root, recentColors: recentColors(app, toolState) });
  const brushLoad = trackBrushLoad(app);
  toolState.changed.listen(toolChanged);
  toolState.changed.listen(() => app.stage.classList.toggle('scatters', Boolean(TOOLS[toolState.tool].scatters)));
  app.frame.append(tiltSign(room));

  function diameter() {
    const { keys, pressureCurve } = toolState.toolFor('tip');
    return 2 * radiusOf(keys, height(), pressureCurve.slow, 0);
  }

  return {
    dock: inkDock(toolState, brushLoad, more, app, kind),
    actions: [fix.button, settingsCard(app, TEXT.ink.settingsTitle, TEXT.ink.settings, tiltControl(app))],
    overlay: element('div', {}, pointerGauge(app, toolState, brushLoad, diameter), eyedropper(app, toolState)),
    keys: {
      b: () => toolState.swapPenAndBrush(),
      w: () => toolState.toggleWhite(),
      d: fix.run,
      m: () => toolState.pickTool('mask'),
      u: unmask.rubOffOwn,
      e: () => room.acceptsStrokes && toolState.setSampling(!toolState.sampling),
      '[': () => toolState.resize(-SIZE_STEP),
      ']': () => toolState.resize(SIZE_STEP),
      ...Object.fromEntries(NUMBERED_TOOLS.map((tool, index) => [index + 1, () => toolState.pickTool(tool)])),
    },
    help: fillIn(TEXT.ink.help, { toolCount: NUMBERED_TOOLS.length }),
    toolFor: (mode) => toolState.toolFor(mode),
    diameter,
    previewBrushFor: (down) => previewBrushFor(down, height()),
    swapTool: () => toolState.swapPenAndBrush(),
  };
}
