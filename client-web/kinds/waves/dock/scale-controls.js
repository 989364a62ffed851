// The settings that say what a sheet's waves are, and how large its scene is.
import { segments } from '../../../ui/controls.js';
import { SETTINGS } from '../scene.js';
import { hasRealUnits } from '../units.js';
import { numberControl, shownWhile } from './controls.js';

/** @type {(scene: import('../scene.js').Scene) => import('./controls.js').Part[]} none if its units are fixed */
export function scaleControls(scene) {
  const { scales, words } = scene.physics;
  if (!scales || !words.scales) return [];
  const { root, show } = segments(words.scales.label, words.scales.choices, (choice) => {
    // Choosing it again would lose a lesson's own scale.
    if (choice !== scene.settings[scales.key]) scene.change(SETTINGS, scales.settingsFor(choice, scene.settings));
  });
  return [
    { root, refresh: () => show(scene.settings[scales.key]) },
    shownWhile(numberControl(scene, [SETTINGS], 'cell'), () => hasRealUnits(scene)),
  ];
}
