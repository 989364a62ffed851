// A wave sheet's dock: the tools, and beside them the selected tool's options or the values of the selected object.
// Whoever may not change the scene gets one line on what they can do.
import { watchAll } from '../../../core/signal.js';
import { TEXT } from '../../../text/text.js';
import { choiceGroup } from '../../../ui/controls.js';
import { element } from '../../../ui/dom.js';
import { icon } from '../../../ui/icons.js';
import { waveIcon } from '../icons.js';
import { cachedSlot } from './controls.js';
import { inspector } from './inspector.js';
import { toolOptions } from './tool-options.js';

/** @typedef {import('../panel.js').WaveContext} WaveContext */

const WORDS = TEXT.waves;

/** @type {Record<string, string>} Where a tool's icon has another name. */
const ICONS = { source: 'point', wall: 'slits', region: 'lens', measure: 'ruler' };

/** @type {(physics: import('../kind.js').WavePhysics) => string[]} */
export const toolsOf = ({ palettes }) => ['touch', 'select', ...Object.keys(palettes), 'marker'];

/** @type {(waves: WaveContext, tool: string) => void} */
export function pickTool({ scene, tool: selectedTool, drawing }, tool) {
  drawing.set(null);
  scene.select(0);
  selectedTool.set(tool);
}

/** @param {WaveContext} waves */
function toolGroup(waves) {
  const { physics } = waves.scene;
  const choices = toolsOf(physics).map((value) => {
    const name = value === 'touch' ? physics.touchTool : value;
    const label = WORDS.tools[name];
    return { value, label, face: element('span', { class: 'tool' }, icon(waveIcon(ICONS[name] ?? name)), label) };
  });
  return choiceGroup({ label: WORDS.tool, className: 'tools', choices, onPick: (tool) => pickTool(waves, tool) });
}

/** @param {WaveContext} waves */
export function waveDock(waves) {
  const { scene, readings, room, tool, drawing } = waves;
  const tools = toolGroup(waves);
  const selection = inspector(waves);
  const optionsSlot = element('div');
  const showOptions = cachedSlot(optionsSlot);
  const controls = element(
    'div',
    { class: 'tool-area' },
    tools.root,
    element('div', { class: 'context' }, optionsSlot, selection.root),
  );
  const notice = element('p', { class: 'dock-hint' });

  function refresh() {
    controls.hidden = !scene.editable.get();
    notice.hidden = scene.editable.get();
    const { touchTool, words } = scene.physics;
    notice.textContent = room.ops.get().includes('down') && touchTool === 'drop' ? words.touchHint : WORDS.watching;
    tools.show(tool.get());
    optionsSlot.hidden = Boolean(scene.selected);
    selection.root.hidden = !scene.selected;
    showOptions(tool.get(), () => toolOptions(waves, tool.get()));
    selection.refresh();
  }

  scene.changed.listen(refresh);
  readings.changed.listen(() => scene.selected?.op === 'stopwatch' && selection.refresh());
  watchAll([room.ops, tool, drawing], refresh);
  return element('div', { class: 'card dock waves' }, controls, notice);
}
