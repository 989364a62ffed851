// A wave sheet's dock: the tools, and beside them the tray of the one in hand or the values of the selected object.
// Whoever may not change the scene gets one line on what they can do.
import { watchAll } from '../../../core/signal.js';
import { TEXT } from '../../../text/text.js';
import { choiceGroup } from '../../../ui/controls.js';
import { element } from '../../../ui/dom.js';
import { icon } from '../../../ui/icons.js';
import { SHELVES } from '../objects.js';
import { glyph } from '../icons.js';
import { slot } from './controls.js';
import { inspector } from './inspector.js';
import { tray } from './tool-options.js';

/** @typedef {import('../panel.js').Lab} Lab */

const WORDS = TEXT.waves;

/** @type {Record<string, string>} Where a tool's icon has another name. */
const ICONS = { source: 'point', wall: 'slits', region: 'lens', measure: 'ruler' };

/** @type {(kind: string) => string[]} */
export const toolsOf = (kind) => ['touch', 'select', ...Object.keys(SHELVES[kind]), 'marker'];

/** @type {(lab: Lab, tool: string) => void} */
export function pickTool({ scene, tool: inHand, drawing }, tool) {
  drawing.set(null);
  scene.select(0);
  inHand.set(tool);
}

/** @param {Lab} lab */
function toolGroup(lab) {
  const { kind } = lab.scene;
  const touch = kind === 'quantum' ? 'packet' : 'drop';
  const choices = toolsOf(kind).map((value) => {
    const name = value === 'touch' ? touch : value;
    const label = WORDS.tools[name];
    return { value, label, face: element('span', { class: 'tool' }, icon(glyph(ICONS[name] ?? name)), label) };
  });
  return choiceGroup({ label: WORDS.tool, look: 'tools', choices, onPick: (tool) => pickTool(lab, tool) });
}

/** @param {Lab} lab */
export function waveDock(lab) {
  const { scene, readings, room, tool, drawing } = lab;
  const tools = toolGroup(lab);
  const selection = inspector(lab);
  const trays = element('div');
  const showTray = slot(trays);
  const controls = element(
    'div',
    { class: 'kit' },
    tools.root,
    element('div', { class: 'context' }, trays, selection.root),
  );
  const notice = element('p', { class: 'aim' });

  function refresh() {
    controls.hidden = !scene.editable.get();
    notice.hidden = scene.editable.get();
    notice.textContent = room.ops.get().includes('down') && scene.kind !== 'quantum' ? WORDS.touching : WORDS.watching;
    tools.show(tool.get());
    trays.hidden = Boolean(scene.selected);
    selection.root.hidden = !scene.selected;
    showTray(tool.get(), () => tray(lab, tool.get()));
    selection.refresh();
  }

  scene.changed.listen(refresh);
  readings.changed.listen(() => scene.selected?.op === 'stopwatch' && selection.refresh());
  watchAll([room.ops, tool, drawing], refresh);
  return element('div', { class: 'card dock waves' }, controls, notice);
}
