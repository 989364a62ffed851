// The few kinds of control that every panel is made of. Each is a native element with a label.
import { element, setCssVariables } from './dom.js';
import { icon } from './icons.js';

/** @typedef {import('./icons.js').IconName} IconName */
/** @typedef {{ min: number, max: number, step: number }} Range */

/**
 * A button that shows only its icon.
 * @type {(name: IconName, label: string, click?: () => void) => HTMLButtonElement}
 */
export function iconButton(name, label, click = () => {}) {
  return element('button', { type: 'button', class: 'round', 'aria-label': label, title: label, click }, icon(name));
}

/**
 * An icon button that also shows its label where there is room.
 * @type {typeof iconButton}
 */
export function labelledButton(name, label, click) {
  const button = iconButton(name, label, click);
  button.className = 'labelled';
  button.append(element('span', { class: 'wide-only' }, label));
  return button;
}

/**
 * A full-width button for a menu, with the key that does the same.
 * @type {(name: IconName, label: string, click: () => void, key?: string) => HTMLButtonElement}
 */
export function menuItem(name, label, click, key) {
  const hint = key ? [element('kbd', { 'aria-hidden': 'true' }, key)] : [];
  return element('button', { type: 'button', class: 'item', click }, icon(name), element('bdi', {}, label), ...hint);
}

/**
 * @param {string} label
 * @param {(event: Event) => void} click
 * @param {'plain' | 'solid' | 'plain danger'} [className]
 */
export function textButton(label, click, className = 'plain') {
  return element('button', { type: 'button', class: className, click }, label);
}

/**
 * Names a button that shows no words of its own.
 * @type {(button: HTMLElement, label: string) => void}
 */
export function setLabel(button, label) {
  button.title = label;
  button.setAttribute('aria-label', label);
}

/**
 * An on-off switch. It shows only what `show` tells it, so it never claims what the server has not done.
 * @param {IconName} name
 * @param {{ label: string, hint?: string }} words
 * @param {(on: boolean) => void} onFlip
 */
export function toggle(name, { label, hint }, onFlip) {
  const click = () => onFlip(root.getAttribute('aria-checked') !== 'true');
  const root = element(
    'button',
    { type: 'button', class: 'item switch', role: 'switch', 'aria-checked': 'false', click },
    icon(name),
    element('span', {}, label, hint ? element('small', {}, hint) : ''),
  );
  return { root, show: (/** @type {unknown} */ on) => root.setAttribute('aria-checked', String(Boolean(on))) };
}

/** @type {(label: string, control: HTMLElement) => HTMLElement} a control under its label */
export function field(label, control) {
  return element('label', { class: 'field' }, element('span', {}, label), control);
}

/**
 * The browser's own drop-down list, under its label.
 * @param {string} label
 * @param {(value: string) => void} [onPick]
 */
export function dropdown(label, onPick) {
  const select = element('select', { change: () => onPick?.(select.value) });
  let shown = '';
  return {
    root: field(label, select),
    select,
    /** @type {(options: [value: string | number, words: string][], value: string | number) => void} */
    show(options, value) {
      // New options would close the list under the finger.
      if (shown !== String(options))
        select.replaceChildren(...options.map(([key, words]) => element('option', { value: key }, words)));
      shown = String(options);
      select.value = String(value);
    },
  };
}

/**
 * @param {object} options
 * @param {string} options.label
 * @param {string[]} [options.ends] words for the two extremes
 * @param {(value: number) => void} [options.onInput] while it is dragged
 * @param {(value: number) => void} [options.onChange] once it is let go
 * @param {Range} [options.range]
 */
export function slider({ label, ends = [], onInput, onChange, range = { min: 0, max: 1, step: 0.01 } }) {
  const input = element('input', { type: 'range', 'aria-label': label, ...range });
  const root = element(
    'label',
    { class: 'slider' },
    element('span', {}, label),
    input,
    ...ends.map((end) => element('small', {}, end)),
  );
  function fill() {
    const min = Number(input.min);
    setCssVariables(root, { share: (input.valueAsNumber - min) / (range.max - min) });
  }
  input.addEventListener('input', () => {
    fill();
    onInput?.(input.valueAsNumber);
  });
  input.addEventListener('change', () => onChange?.(input.valueAsNumber));
  return {
    root,
    /**
     * @param {number | undefined} value none greys the slider out
     * @param {number} [min] in place of the range's own
     */
    show(value, min = range.min) {
      input.min = String(min);
      input.disabled = value === undefined;
      root.classList.toggle('idle', input.disabled);
      input.valueAsNumber = value ?? min;
      fill();
    },
  };
}

let groupCount = 0;

/**
 * Radio buttons, each drawn as its `face`. Picking the one already chosen calls `onPick` again.
 * @param {object} options
 * @param {string} options.label
 * @param {string} options.className the group's CSS class
 * @param {{ value: string, label: string, hint?: string, face: Element }[]} options.choices
 * @param {(value: string) => void} options.onPick
 */
export function choiceGroup({ label, className, choices, onPick }) {
  const name = `choice-${++groupCount}`;
  const root = element('div', { class: className, role: 'radiogroup', 'aria-label': label });
  const inputs = choices.map(({ value, label: choiceLabel, hint = choiceLabel, face }) => {
    const input = element('input', {
      type: 'radio',
      name,
      value,
      'aria-label': choiceLabel,
      click: () => onPick(value),
    });
    root.append(element('label', { class: 'choice', title: hint }, input, face));
    return input;
  });
  return {
    root,
    /** @param {unknown} value */
    show(value) {
      for (const input of inputs) input.checked = input.value === value;
    },
  };
}

/**
 * A few words side by side, one of them chosen.
 * @param {string} label
 * @param {Record<string, string>} words by value
 * @param {(value: string) => void} onPick
 */
export function segments(label, words, onPick) {
  const choices = Object.entries(words).map(([value, word]) => ({
    value,
    label: word,
    face: element('span', {}, word),
  }));
  const { root, show } = choiceGroup({ label, className: 'segments', choices, onPick });
  return { root: element('div', { class: 'field' }, element('span', {}, label), root), show };
}
