// Controls that are tied to one value of the scene. Each shows that value again when it is refreshed.
import { clamp } from '../../../core/math.js';
import { fillIn, TEXT } from '../../../text/text.js';
import { segments, slider } from '../../../ui/controls.js';
import { element } from '../../../ui/dom.js';
import { parseNumber } from '../numbers.js';
import { formatNumber, quantityOf, readValue, unitAfter, withUnit, writeValue } from '../quantities.js';

/** @typedef {import('../scene.js').Scene} Scene */
/** @typedef {import('../scene.js').Target} Target */
/** @typedef {import('../quantities.js').Quantity} Quantity */
/** @typedef {{ root: HTMLElement, refresh: () => void }} Part */

/** Positions of a logarithmic slider. */
const NOTCHES = 60;
/** The share of a step by which rounding may have moved a value. */
const STEP_TOLERANCE = 1e-2;

/** @type {(quantity: Quantity) => Quantity} with its ends moved in by whole steps, of which it keeps at least one */
function withinLimits(quantity) {
  const { min, max, step, least = min, most = max } = quantity;
  const low = min + step * Math.max(Math.ceil((least - min) / step - STEP_TOLERANCE), 0);
  const top = most < max ? low + step * Math.floor((most - low) / step + STEP_TOLERANCE) : max;
  const high = Math.max(top, low + step);
  // A step that is round only in the unit shown may pass the end by a little, and the browser would then drop it.
  const spare = quantity.logarithmic || Number(step.toPrecision(3)) === step ? 0 : STEP_TOLERANCE * step;
  return { ...quantity, min: Number(low.toPrecision(9)), max: Number((high + spare).toPrecision(9)) };
}

/** @param {Quantity} quantity */
function trackOf({ min, max, step, logarithmic }) {
  const snap = (/** @type {number} */ value) => Number((Math.round(value / step) * step).toPrecision(6));
  if (!logarithmic) return { range: { min, max, step }, valueAt: Number, placeOf: Number };
  return {
    range: { min: 0, max: NOTCHES, step: 1 },
    valueAt: (/** @type {number} */ notch) => snap(Number((min * (max / min) ** (notch / NOTCHES)).toPrecision(2))),
    placeOf: (/** @type {number} */ value) => (NOTCHES * Math.log(value / min)) / Math.log(max / min),
  };
}

/**
 * A slider, and a field in which to type the same value.
 * @param {Scene} scene
 * @param {Target[]} targets all take the value, and the first shows it
 * @param {string} key
 * @param {Partial<Quantity>} [overrides]
 * @returns {Part}
 */
export function numberControl(scene, targets, key, overrides) {
  const quantity = () => ({
    ...quantityOf(scene, { ...targets[0], ...scene.valuesOf(targets[0]) }, key),
    ...overrides,
  });
  const { label, min } = quantity();
  let { range, valueAt, placeOf } = trackOf(quantity());
  /** The track's usual ends, and its present ones, which have stretched to take in each value shown since. */
  let ends = { usual: '', min: 0, max: 0 };
  const limits = { ...range };
  const send = (/** @type {number} */ value) => targets.forEach((target) => writeValue(scene, target, key, value));
  const track = slider({ label, range: limits, onInput: (place) => send(valueAt(place)) });
  const thumb = /** @type {HTMLInputElement} */ (track.root.querySelector('input'));
  const unit = element('small');
  const field = element('input', {
    type: 'text',
    // A phone's number pad has no minus sign.
    inputmode: min < 0 ? 'text' : 'decimal',
    autocomplete: 'off',
    'aria-label': fillIn(TEXT.waves.typed, { label }),
    focus: () => field.select(),
    input: () => (typing = true),
    blur: commit,
    keydown: (/** @type {KeyboardEvent} */ { key: pressed }) => pressed === 'Enter' && commit(),
  });
  let typing = false;

  function commit() {
    const value = parseNumber(field.value) / quantity().factor;
    const wanted = typing && field.value.trim() !== '';
    typing = false;
    if (wanted && !Number.isFinite(value)) scene.notify(fillIn(TEXT.waves.notNumber, { label }));
    else if (wanted && quantity().positive && value <= 0) scene.notify(fillIn(TEXT.waves.notPositive, { label }));
    else if (wanted) send(value);
    refresh();
  }

  /** @type {(shown: Quantity, value: number) => void} */
  function fitTrack(shown, value) {
    const usual = `${shown.min} ${shown.max}`;
    if (usual !== ends.usual) ends = { usual, min: shown.min, max: shown.max };
    // A lesson's author chose its ends. The low end moves by whole steps, since a slider counts its steps from there.
    if (!overrides && !shown.logarithmic) {
      ends.min -= shown.step * Math.max(Math.ceil((ends.min - value) / shown.step - STEP_TOLERANCE), 0);
      ends.max = Math.max(ends.max, value);
    }
    ({ range, valueAt, placeOf } = trackOf(withinLimits({ ...shown, min: ends.min, max: ends.max })));
    Object.assign(limits, range);
    Object.assign(thumb, range);
  }

  function refresh() {
    const { op } = targets[0];
    const value = readValue(scene, op, scene.valuesOf(targets[0]), key);
    if (value === undefined) return;
    const shown = quantity();
    const text = formatNumber(value * shown.factor);
    // An edit that is on its way may yet be refused.
    fitTrack(shown, readValue(scene, op, scene.confirmedValuesOf(targets[0]), key) ?? shown.min);
    // Neighbouring notches can round to one value. Left alone, the thumb can be stepped past them.
    if (!shown.logarithmic || valueAt(thumb.valueAsNumber) !== value || !unit.textContent)
      track.show(placeOf(clamp(value, ends.min, ends.max)));
    thumb.setAttribute('aria-valuetext', withUnit(text, shown.unit));
    track.root.dataset.value = withUnit(text, shown.unit);
    unit.textContent = unitAfter(text, shown.unit);
    if (!typing && field.value !== text) field.value = text;
  }

  return { root: element('div', { class: 'quantity' }, track.root, element('label', {}, field, unit)), refresh };
}

/** @type {(scene: Scene, target: Target, key: string, label: string, words: Record<string, string>) => Part} */
export function wordControl(scene, target, key, label, words) {
  const { root, show } = segments(label, words, (word) => scene.change(target, { [key]: word }));
  return { root, refresh: () => show(scene.valuesOf(target)[key]) };
}

/** @type {(part: Part, isShown: () => boolean) => Part} */
export const shownWhile = ({ root, refresh }, isShown) => ({
  root,
  refresh() {
    root.hidden = !isShown();
    if (!root.hidden) refresh();
  },
});

/** @type {(root: HTMLElement) => Part} */
export const staticPart = (root) => ({ root, refresh() {} });

/** @type {(className: string, parts: Part[]) => Part} */
export const partGroup = (className, parts) => ({
  root: element('div', { class: className }, ...parts.map(({ root }) => root)),
  refresh: () => parts.forEach((part) => part.refresh()),
});

/**
 * A place whose content is made anew only when its name changes, so that a slider outlives the edits that it makes.
 * @param {HTMLElement} root
 * @returns {(name: string, make: () => Part) => void}
 */
export function cachedSlot(root) {
  /** @type {{ name: string, part: Part } | undefined} */
  let shown;
  return (name, make) => {
    if (shown?.name !== name) {
      shown = { name, part: make() };
      // A field that is removed while it has the focus commits, which would come back here in mid-change.
      if (root.contains(document.activeElement)) /** @type {HTMLElement} */ (document.activeElement).blur();
      root.replaceChildren(shown.part.root);
    }
    shown.part.refresh();
  };
}
