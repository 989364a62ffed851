// The strip above a prepared scene: its title, what to look for, and its key sliders. Whoever may not move those
// sees their values.
import { presetText } from '../../text/server.js';
import { element } from '../../ui/dom.js';
import { numberControl, cachedSlot, partGroup } from './dock/controls.js';
import { formatNumber, quantityOf, readValue, withUnit } from './quantities.js';

/** @typedef {import('./scene.js').Scene} Scene */
/** @typedef {import('./dock/controls.js').Part} Part */
/** @typedef {import('./scene.js').Slider} Slider */

const targetsOf = (/** @type {Slider} */ { op, ids }) => (ids.length > 0 ? ids.map((id) => ({ op, id })) : [{ op }]);

/** @type {(scene: Scene, slider: Slider) => Part} */
function control(scene, slider) {
  const { label, key, min, max, step } = slider;
  const logarithmic = quantityOf(scene, slider, key).logarithmic && min > 0;
  return numberControl(scene, targetsOf(slider), key, { label: presetText(label), min, max, step, logarithmic });
}

/** @type {(scene: Scene, slider: Slider) => Part} */
function readout(scene, slider) {
  const value = element('b');
  function refresh() {
    const { unit, factor } = quantityOf(scene, slider, slider.key);
    const present = readValue(scene, slider.op, scene.valuesOf(targetsOf(slider)[0]), slider.key);
    value.textContent = withUnit(formatNumber(Number(present) * factor), unit);
  }
  return { root: element('p', { class: 'readout' }, element('span', {}, presetText(slider.label)), value), refresh };
}

/** @param {Scene} scene */
export function lessonStrip(scene) {
  const [heading, line, values] = [element('h2', { dir: 'auto' }), element('p', { dir: 'auto' }), element('div')];
  const root = element('section', { class: 'card lesson', hidden: true }, element('header', {}, heading, line), values);
  const show = cachedSlot(values);

  function refresh() {
    const [title, hint] = [presetText(scene.settings.title ?? ''), presetText(scene.settings.hint ?? '')];
    const { sliders } = scene;
    const editable = scene.editable.get();
    root.hidden = !title && !hint && sliders.length === 0;
    heading.hidden = !title;
    if (heading.textContent !== title) heading.textContent = title;
    if (line.textContent !== hint) line.textContent = hint;
    const name = JSON.stringify([editable, sliders.map((slider) => ({ ...slider, value: 0 }))]);
    show(name, () =>
      partGroup(
        'key-values',
        sliders.map((slider) => (editable ? control : readout)(scene, slider)),
      ),
    );
  }

  scene.changed.listen(refresh);
  scene.editable.watch(refresh);
  return root;
}
