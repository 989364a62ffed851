// The ink sheet's dock: tools, paints and amounts.
import { TEXT } from '../../text/text.js';
import { choiceGroup, relabel, slider } from '../../ui/controls.js';
import { dab } from '../../ui/swatch.js';
import { element, styled } from '../../ui/dom.js';
import { icon } from '../../ui/icons.js';
import { TOOLS } from './tool-state.js';
import { PAINTS } from './palette.js';

/** @typedef {import('./tool-state.js').Kit} Kit */

const CLEAN_WATER = 'water';

/**
 * A control, and how it catches up with the kit.
 * @typedef {{ root: HTMLElement, refresh: () => void }} Part
 */

/** @type {(kit: Kit, page: import('../panel.js').PanelParts) => HTMLElement} */
export function inkDock(kit, page) {
  const parts = [tools(kit), paints(kit), amounts(kit)];
  const refresh = () => parts.forEach((part) => part.refresh());
  kit.changed.listen(refresh);
  refresh();
  const dock = element('div', { class: 'card dock ink' }, ...parts.map((part) => part.root));
  followFinger(dock, kit, page);
  return dock;
}

/**
 * Once a stylus has been used, a badge marks what a finger paints with: clean water, or the tool that it has picked.
 * @type {(dock: HTMLElement, kit: Kit, page: import('../panel.js').PanelParts) => void}
 */
function followFinger(dock, kit, { pointers, room, say }) {
  const { fingerGrip } = pointers;
  const badge = element('span', { class: 'finger', role: 'img' }, icon('finger'));
  function place() {
    if (!fingerGrip.get() || navigator.maxTouchPoints === 0) return;
    const water = fingerGrip.get() === 'finger';
    relabel(badge, TEXT.ink.finger.badge(water ? TEXT.ink.cleanWater : TEXT.ink.tools[kit.tool].name));
    dock.querySelector(`[value=${water ? CLEAN_WATER : kit.tool}]`)?.parentElement?.append(badge);
  }
  fingerGrip.watch(place);
  kit.changed.listen(place);

  let byFinger = false;
  dock.addEventListener('pointerdown', ({ pointerType }) => (byFinger = pointerType === 'touch'));
  dock.addEventListener('keydown', () => (byFinger = false));
  dock.addEventListener('click', ({ target }) => {
    if (byFinger && fingerGrip.get() && /** @type {Element} */ (target).closest('.choice')) fingerGrip.set('tip');
  });

  let told = false;
  pointers.committed.listen(({ line }) => {
    if (told || !line.touch || !line.moved || fingerGrip.get() !== 'finger' || room.sheet.get()?.kind !== 'ink') return;
    told = true;
    say(TEXT.ink.finger.isWater);
  });
}

/** @type {(kit: Kit) => Part} */
function tools(kit) {
  const choices = TOOLS.map((value) => {
    const { name, hint } = TEXT.ink.tools[value];
    return { value, label: name, hint, face: element('span', { class: 'tool' }, icon(value), name) };
  });
  const group = choiceGroup({
    label: TEXT.ink.tool,
    look: 'tools',
    choices,
    onPick: (tool) => kit.pickTool(/** @type {import('./tool-state.js').ToolName} */ (tool)),
  });
  function refresh() {
    group.show(kit.tool);
    for (const { value, face } of choices) {
      const { color = 'none', load = 1 } = kit.setups[value];
      styled(face, {
        tint: load === 0 ? '#cfe6f2' : color,
        'tint-strength': color === PAINTS.ink && load > 0 ? 0.3 : 0.85,
      });
    }
  }
  return { root: group.root, refresh };
}

/** @type {(kit: Kit) => Part} */
function paints(kit) {
  const water = {
    value: CLEAN_WATER,
    label: TEXT.ink.cleanWater,
    face: element('span', { class: 'dab water' }, icon('water')),
  };
  const colours = Object.entries(PAINTS).map(([name, value]) => ({
    value,
    label: TEXT.ink.paints[/** @type {keyof PAINTS} */ (name)],
    face: dab(value),
  }));
  const group = choiceGroup({
    label: TEXT.ink.colour,
    look: 'paints',
    choices: [water, ...colours],
    onPick: (value) => (value === CLEAN_WATER ? kit.pickWater() : kit.pickPaint(value)),
  });

  const picker = element('input', { type: 'color', value: '#2b4fa0', 'aria-label': TEXT.ink.anyColour });
  const mixed = element('span', { class: 'dab any' });
  for (const type of ['click', 'input']) picker.addEventListener(type, () => kit.pickPaint(picker.value));
  group.root.append(element('label', { class: 'choice', title: TEXT.ink.anyColour }, picker, mixed));

  function refresh() {
    const { color, load } = kit.setup;
    const own = color !== undefined && load !== 0 && !Object.values(PAINTS).includes(color);
    group.show(load === 0 ? CLEAN_WATER : color);
    mixed.classList.toggle('chosen', own);
    if (own) styled(mixed, { paint: color });
  }
  return { root: group.root, refresh };
}

/** @type {(kit: Kit) => Part} */
function amounts(kit) {
  const sliders = /** @type {const} */ (['size', 'load', 'water']).map((key) => ({
    key,
    ...slider({ label: TEXT.ink[key], onInput: (value) => kit.adjust({ [key]: value }) }),
  }));
  return {
    root: element('div', { class: 'amounts' }, ...sliders.map(({ root }) => root)),
    refresh: () => sliders.forEach(({ key, show }) => show(kit.setup[key])),
  };
}
