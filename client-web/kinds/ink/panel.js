// The ink sheet's panel: the painter's kit in the dock, and in the bar what belongs to the sheet.
import { forOp } from '../../ui/commands.js';
import { labelledButton, segments, slider } from '../../ui/controls.js';
import { element } from '../../ui/dom.js';
import { popover } from '../../ui/popover.js';
import { TEXT } from '../../ui/text.js';
import { inkDock } from './dock.js';
import { Kit, TOOLS } from './kit.js';
import { nibFor, radiusOf } from './nib.js';

/** @typedef {import('../panel.js').PanelParts} PanelParts */

const SIZE_STEP = 0.1;

/** @type {(parts: PanelParts) => import('../panel.js').Panel} */
export function inkPanel(parts) {
  const { room, act, say, toolChanged } = parts;
  const kit = new Kit();
  const height = () => room.sheet.get()?.height ?? 0;
  const fix = () => room.live && say(act({ op: 'fix' }) ? TEXT.ink.fixing : TEXT.ink.fixRefused);
  const fixButton = labelledButton('fix', TEXT.ink.fix, fix);
  fixButton.title = TEXT.ink.fixHint;
  kit.changed.listen(toolChanged);

  return {
    dock: inkDock(kit),
    actions: [forOp(room, 'fix', fixButton), settings(parts)],
    keys: {
      b: () => kit.swapPenAndBrush(),
      w: () => kit.toggleWhite(),
      d: fix,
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

/** @param {PanelParts} parts */
function settings({ room, act }) {
  /** @type {(key: string) => (value: number | string) => void} */
  const set = (key) => (value) => act({ op: 'set', [key]: value });
  const controls = [
    { key: 'paper', ...segments(TEXT.ink.paper, TEXT.ink.papers, set('paper')) },
    ...Object.entries(TEXT.ink.sliders).map(([key, words]) => ({ key, ...slider({ ...words, onChange: set(key) }) })),
  ];
  room.settings.watch((values) => controls.forEach(({ key, show }) => show(values[key])));
  return popover(
    forOp(room, 'set', labelledButton('settings', TEXT.ink.settings)),
    TEXT.ink.settings,
    element('h2', {}, TEXT.ink.settings),
    element('p', {}, TEXT.ink.shared),
    ...controls.map(({ root }) => root),
  ).root;
}
