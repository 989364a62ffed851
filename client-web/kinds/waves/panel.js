// The panel of the three wave sheets (protocol/waves.md): a pointer touches the field, and the host runs the clock.
import { forOp } from '../../ui/commands.js';
import { iconButton, labelledButton, segments } from '../../ui/controls.js';
import { element } from '../../ui/dom.js';
import { settingsCard } from '../../ui/settings.js';
import { TEXT } from '../../ui/text.js';

/** @typedef {import('../panel.js').PanelParts} PanelParts */

const WORDS = TEXT.waves;
/** Waves take no notice of pressure. */
const FEEL = { landing: 0.5, slow: 0.5, fast: 0.5 };

const { absorbing, periodic, free, fixed } = WORDS.edges;
const view = { label: WORDS.view, words: WORDS.heightViews };
const common = {
  brightness: { ...WORDS.brightness, range: { min: 0.25, max: 4, step: 0.05 } },
  slow: { ...WORDS.slow, range: { min: 1, max: 16, step: 1 } },
};

/** @type {Record<string, Record<string, import('../../ui/settings.js').Setting>>} */
const SETTINGS = {
  ripple: { view, edge: { label: WORDS.edge, words: { absorbing, periodic, free, fixed } }, ...common },
  water: {
    view,
    edge: { label: WORDS.edge, words: { absorbing, periodic, free } },
    ...common,
    rain: { ...WORDS.rain, range: { min: 0, max: 20, step: 0.5 } },
  },
  quantum: {
    view: { label: WORDS.view, words: WORDS.quantumViews },
    edge: { label: WORDS.edge, words: { absorbing, periodic } },
    ...common,
  },
};

/** @type {(parts: PanelParts, kind: string) => import('../panel.js').Panel} */
export function wavePanel(parts, kind) {
  const { room, act } = parts;
  /** @type {Record<string, string>} */
  const keys = {};
  const hint = element('p');
  room.ops.watch((ops) => (hint.textContent = ops.includes('down') ? WORDS.hints[kind] : WORDS.watching));
  const dock = element('div', { class: 'card dock waves' }, hint);
  if (kind === 'water') {
    const tools = segments(WORDS.tool, WORDS.tools, (tool) => (keys.tool = tool));
    tools.show('drop');
    dock.append(tools.root);
  }

  const togglePause = () => act({ op: 'set', paused: !room.settings.get().paused });
  const pause = iconButton('pause', WORDS.pause, togglePause);
  room.settings.watch(({ paused = false }) => pause.setAttribute('aria-pressed', String(paused)));
  const fire = labelledButton('play', WORDS.fire, () => act({ op: 'fire' }));
  const calm = labelledButton('calm', WORDS.calm, () => act({ op: 'calm' }));

  return {
    dock,
    actions: [
      forOp(room, 'set', pause),
      forOp(room, 'fire', fire),
      forOp(room, 'calm', calm),
      settingsCard(parts, WORDS.settings, SETTINGS[kind]),
    ],
    keys: { p: togglePause, '.': () => act({ op: 'step' }) },
    help: WORDS.help,
    toolFor: () => ({ keys, feel: FEEL }),
    diameter: () => 0,
  };
}
