// Keyboard shortcuts.

/**
 * Actions by key: a letter in lower case or a `KeyboardEvent.key`, after `mod+` (Ctrl or ⌘) or `mod+shift+`.
 * @typedef {Record<string, (() => void) | undefined>} Keymap
 */

/**
 * The key's name in a keymap. On a layout without Latin letters, a letter goes by its place on the keyboard.
 * @param {Pick<KeyboardEvent, 'key' | 'code' | 'ctrlKey' | 'metaKey' | 'altKey' | 'shiftKey'>} event
 */
export function keyName({ key, code, ctrlKey, metaKey, altKey, shiftKey }) {
  const typed = /^[^ -~]$/u.test(key) && code.startsWith('Key') ? code.slice(3) : key;
  const name = typed.length === 1 ? typed.toLowerCase() : typed;
  // Many layouts need AltGr, which Windows reports as Ctrl and Alt, to type a bracket.
  if (altKey) return /^[[\]]$/.test(name) ? name : '';
  if (!ctrlKey && !metaKey) return name;
  return shiftKey ? `mod+shift+${name}` : `mod+${name}`;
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
const REPEATING = /^(Arrow|[-+=[\]]$|mod\+)/;

/** @param {() => Keymap} keymap */
export function followKeys(keymap) {
  window.addEventListener('keydown', (event) => {
    if (belongsToControl(event)) return;
    const name = keyName(event);
    const action = keymap()[name];
    if (!action) return;
    event.preventDefault();
    if (!event.repeat || REPEATING.test(name)) action();
  });
}
