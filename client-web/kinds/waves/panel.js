// The panel of the wave sheets: a pointer touches the field.
import { element } from '../../ui/dom.js';
import { TEXT } from '../../ui/text.js';

const FEEL = { landing: 0.6, slow: 0.6, fast: 0.6 };

/** @type {(parts: import('../panel.js').PanelParts, kind: string) => import('../panel.js').Panel} */
export function wavePanel(parts, kind) {
  return {
    dock: element('p', { class: 'card dock hint' }, TEXT.waves.hints[kind]),
    actions: [],
    keys: {},
    help: TEXT.waves.help,
    toolFor: () => ({ keys: {}, feel: FEEL }),
    diameter: () => 0,
  };
}
