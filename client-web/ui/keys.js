// Keyboard shortcuts.

/**
 * Actions by key: a letter in lower case or a `KeyboardEvent.key`, after `mod+` (Ctrl or ⌘) or `mod+shift+`.
 * @typedef {Record<string, (() => void) | undefined>} Keymap
 */

/** @type {Record<string, string>} What a US keyboard types at the places, besides letters and digits, that we use. */
const US_SIGNS = { Minus: '-', Equal: '=', BracketLeft: '[', BracketRight: ']', Comma: ',', Period: '.' };
/** @type {Record<string, string>} */
const US_SHIFTED_SIGNS = { Equal: '+', Slash: '?' };
/** Greek and Hebrew have a sign on a letter's key. Latin layouts that do, such as Dvorak, have that letter elsewhere. */
const SIGNS_FOR_LETTERS = ['KeyQ;', 'KeyQ/', "KeyW'"];

/** @typedef {Pick<KeyboardEvent, 'key' | 'code' | 'ctrlKey' | 'metaKey' | 'altKey' | 'shiftKey'>} Press */

/**
 * The names that a key may have in a keymap, best first: the character that it types, then its place on the keyboard.
 * @param {Press} press
 */
export function keyNames(press) {
  const { key, ctrlKey, metaKey, altKey, shiftKey } = press;
  // Many layouts type these with AltGr, which Windows reports as Ctrl and Alt.
  if (altKey) return /^[[\]?]$/.test(key) ? [key] : [];
  const names = new Set([key.length === 1 ? key.toLowerCase() : key, placeName(press)]);
  const prefix = !ctrlKey && !metaKey ? '' : shiftKey ? 'mod+shift+' : 'mod+';
  return [...names].flatMap((name) => (name ? [prefix + name] : []));
}

/**
 * What a US keyboard has in this key's place. A Latin letter is only ever itself, wherever a layout puts it.
 * @param {Press} press
 */
function placeName({ key, code, shiftKey }) {
  if (/^[a-z\d]$/i.test(key)) return undefined;
  if (/^Key[A-Z]$/.test(code)) {
    const foreign = /^(?:[^ -~]+|Dead|Process)$/.test(key) || SIGNS_FOR_LETTERS.includes(code + key);
    return foreign ? code.slice(3).toLowerCase() : undefined;
  }
  return shiftKey ? US_SHIFTED_SIGNS[code] : (/^Digit(\d)$/.exec(code)?.[1] ?? US_SIGNS[code]);
}

/**
 * Whether the focused control has its own use for this key.
 * @param {KeyboardEvent} event
 */
export function belongsToControl({ target, key }) {
  if (!(target instanceof Element)) return false;
  if (target.closest('dialog, input[type=text], input[type=number], select')) return true;
  return target.matches('input') ? /^(Arrow| $)/.test(key) : target.matches('button, summary') && key === ' ';
}

/** Holding one of these down repeats it. */
const REPEATING = /^(Arrow|[-+=[\]]$|mod\+(?![pd]$))/;

/** @param {() => Keymap} keymap */
export function bindKeys(keymap) {
  window.addEventListener('keydown', (event) => {
    if (belongsToControl(event)) return;
    const actions = keymap();
    const name = keyNames(event).find((one) => actions[one]);
    if (!name) return;
    event.preventDefault();
    if (!event.repeat || REPEATING.test(name)) actions[name]?.();
  });
}
