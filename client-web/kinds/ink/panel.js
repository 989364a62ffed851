// The ink sheet's panel: the painter's kit in the dock, and in the bar what belongs to the sheet.
import { TEXT } from '../../text/text.js';
import { settingsCard } from '../../ui/settings.js';
import { inkDock } from './dock.js';
import { fixCommand } from './fix-button.js';
import { Kit, TOOLS } from './tool-state.js';
import { nibFor, radiusOf } from './preview-brush.js';

/** @typedef {import('../panel.js').PanelParts} PanelParts */

const SIZE_STEP = 0.1;

/** @type {(parts: PanelParts) => import('../panel.js').Panel} */
export function inkPanel(parts) {
  const { room, toolChanged } = parts;
  const kit = new Kit();
  const height = () => room.sheet.get()?.height ?? 0;
  const fix = fixCommand(parts);
  kit.changed.listen(toolChanged);

  return {
    dock: inkDock(kit, parts),
    actions: [fix.button, settingsCard(parts, TEXT.ink.settingsTitle, TEXT.ink.settings)],
    keys: {
      b: () => kit.swapPenAndBrush(),
      w: () => kit.toggleWhite(),
      d: fix.run,
      '[': () => kit.resize(-SIZE_STEP),
      ']': () => kit.resize(SIZE_STEP),
      ...Object.fromEntries(TOOLS.map((tool, index) => [index + 1, () => kit.pickTool(tool)])),
    },
    help: TEXT.ink.help,
    toolFor: (grip) => kit.toolFor(grip),
    diameter() {
      const { keys, feel } = kit.toolFor('tip');
      return 2 * radiusOf(keys, height(), feel.slow, 0);
    },
    nibFor: (down) => nibFor(down, height()),
    swapTool: () => kit.swapPenAndBrush(),
  };
}
