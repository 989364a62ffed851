// The ink sheet's dock: tools, paints and amounts.
import { fillIn, TEXT } from '../../text/text.js';
import { choiceGroup, setLabel, slider } from '../../ui/controls.js';
import { swatch } from '../../ui/swatch.js';
import { element, setCssVariables } from '../../ui/dom.js';
import { icon } from '../../ui/icons.js';
import { mountSwatchGauge } from './brush-gauge.js';
import { PAINTS } from './palette.js';
import { tintToolIcon } from './tool-icon.js';
import { TOOL_NAMES, TOOLS } from './tools.js';

/** @typedef {import('./tool-state.js').ToolState} ToolState */
/** @typedef {import('./brush-gauge.js').OpenLoad} OpenLoad */

const CLEAN_WATER = 'water';

/**
 * A control, and a function that updates it from the tool state.
 * @typedef {{ root: HTMLElement, refresh: () => void }} Part
 */

/**
 * @type {(toolState: ToolState, brushLoad: OpenLoad, more: Part, app: import('../panel.js').App,
 *   kind: string) => HTMLElement} `more` follows the tools
 */
export function inkDock(toolState, brushLoad, more, app, kind) {
  const parts = [tools(toolState, more), paints(toolState, brushLoad), amounts(toolState)];
  const refresh = () => parts.forEach((part) => part.refresh());
  toolState.changed.listen(refresh);
  refresh();
  const dock = element('div', { class: 'card dock ink' }, ...parts.map((part) => part.root));
  showFingerTool(dock, toolState, app, kind);
  return dock;
}

/**
 * Once a stylus has been used, a badge marks what a finger paints with: clean water, or the tool that it has picked.
 * @type {(dock: HTMLElement, toolState: ToolState, app: import('../panel.js').App, kind: string) => void}
 */
function showFingerTool(dock, toolState, { pointers, room, notify }, kind) {
  const { fingerMode } = pointers;
  const badge = element('span', { class: 'finger', role: 'img' }, icon('finger'));
  function place() {
    if (!fingerMode.get() || navigator.maxTouchPoints === 0) return;
    const water = fingerMode.get() === 'finger';
    setLabel(
      badge,
      fillIn(TEXT.ink.finger.badge, { tool: water ? TEXT.ink.cleanWater : TEXT.ink.tools[toolState.tool].name }),
    );
    const radio = dock.querySelector(`[value=${water ? CLEAN_WATER : toolState.tool}]`);
    (radio?.parentElement ?? dock.querySelector('.more-tools'))?.append(badge);
  }
  fingerMode.watch(place);
  toolState.changed.listen(place);

  let byFinger = false;
  dock.addEventListener('pointerdown', ({ pointerType }) => (byFinger = pointerType === 'touch'));
  dock.addEventListener('keydown', () => (byFinger = false));
  dock.addEventListener('click', ({ target }) => {
    if (byFinger && fingerMode.get() && /** @type {Element} */ (target).closest('.choice')) fingerMode.set('tip');
  });

  let told = false;
  pointers.committed.listen(({ line }) => {
    if (told || !line.touch || !line.moved || fingerMode.get() !== 'finger' || room.sheet.get()?.kind !== kind) return;
    told = true;
    notify(TEXT.ink.finger.isWater);
  });
}

/** @type {(toolState: ToolState, more: Part) => Part} */
function tools(toolState, more) {
  const choices = TOOL_NAMES.filter((tool) => !TOOLS[tool].extra).map((value) => {
    const { name, hint } = TEXT.ink.tools[value];
    return { value, label: name, hint, face: element('span', { class: 'tool' }, icon(value), name) };
  });
  const group = choiceGroup({
    label: TEXT.ink.tool,
    className: 'common-tools',
    choices,
    onPick: (tool) => toolState.pickTool(/** @type {import('./tools.js').ToolName} */ (tool)),
  });
  function refresh() {
    group.show(toolState.sampling ? undefined : toolState.tool);
    for (const { value, face } of choices) tintToolIcon(face, toolState, value);
    more.refresh();
  }
  return { root: element('div', { class: 'tools' }, group.root, more.root), refresh };
}

/** @type {(toolState: ToolState, brushLoad: OpenLoad) => Part} */
function paints(toolState, brushLoad) {
  const water = {
    value: CLEAN_WATER,
    label: TEXT.ink.cleanWater,
    face: element('span', { class: 'swatch water' }, icon('water')),
  };
  const colours = Object.entries(PAINTS).map(([name, value]) => ({
    value,
    label: TEXT.ink.paints[/** @type {keyof PAINTS} */ (name)],
    face: swatch(value),
  }));
  const group = choiceGroup({
    label: TEXT.ink.colour,
    className: 'paints',
    choices: [water, ...colours],
    onPick: (value) => (value === CLEAN_WATER ? toolState.pickWater() : toolState.pickPaint(value)),
  });

  const picker = element('input', { type: 'color', value: '#2b4fa0', 'aria-label': TEXT.ink.anyColour });
  const mixed = element('span', { class: 'swatch any' });
  for (const type of ['click', 'input']) picker.addEventListener(type, () => toolState.pickPaint(picker.value));
  group.root.append(element('label', { class: 'choice', title: TEXT.ink.anyColour }, picker, mixed));
  mountSwatchGauge(brushLoad, (paint) =>
    paint === null ? water.face : (colours.find(({ value }) => value === paint)?.face ?? mixed),
  );

  function refresh() {
    const { color, load } = toolState.settings;
    const own = color !== undefined && load !== 0 && !Object.values(PAINTS).includes(color);
    group.show(load === 0 ? CLEAN_WATER : color);
    mixed.classList.toggle('chosen', own);
    if (!own) return;
    setCssVariables(mixed, { paint: color });
    if (picker.value !== color) picker.value = color;
  }
  return { root: group.root, refresh };
}

/** @type {(toolState: ToolState) => Part} */
function amounts(toolState) {
  const sliders = /** @type {const} */ (['size', 'load', 'water']).map((key) => ({
    key,
    ...slider({ label: TEXT.ink[key], onInput: (value) => toolState.adjust({ [key]: value }) }),
  }));
  function refresh() {
    const { smallest } = TOOLS[toolState.tool];
    sliders.forEach(({ key, show }) => show(toolState.settings[key], key === 'size' ? smallest : undefined));
  }
  return { root: element('div', { class: 'amounts' }, ...sliders.map(({ root }) => root)), refresh };
}
