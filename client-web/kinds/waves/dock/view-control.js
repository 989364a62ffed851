// The choice of view, whose names follow what the waves are.
import { TEXT } from '../../../text/text.js';
import { element } from '../../../ui/dom.js';
import { SETTINGS } from '../scene.js';
import { wordControl } from './controls.js';

/** @type {(scene: import('../scene.js').Scene) => import('./controls.js').Part} */
export function viewControl(scene) {
  const root = element('div', { class: 'field' });
  /** @type {{ renamed?: Record<string, string>, refresh: () => void } | undefined} */
  let shown;

  function refresh() {
    const renamed = TEXT.waves.viewsOf[scene.settings.waves];
    if (!shown || shown.renamed !== renamed) {
      const part = wordControl(scene, SETTINGS, 'view', TEXT.waves.view, { ...scene.physics.words.views, ...renamed });
      root.replaceChildren(...part.root.childNodes);
      shown = { renamed, refresh: part.refresh };
    }
    shown.refresh();
  }

  refresh();
  return { root, refresh };
}
