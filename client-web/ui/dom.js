// Builds elements. Strings become text nodes, so nobody's name is ever read as markup.

/** @typedef {Record<string, string | number | boolean | ((event: any) => void)>} Attributes */

/**
 * An attribute that is `false` is left out; a function listens to the event of that name.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {(Node | string)[]} children
 */
export function element(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === 'function') node.addEventListener(name, value);
    else if (value !== false) node.setAttribute(name, value === true ? '' : String(value));
  }
  node.append(...children);
  return node;
}

/**
 * Keeps `parent` holding one row for each item. A row lives as long as its key does, so it keeps the focus, and a
 * finger that is on it, while the list changes around it.
 * @template PaletteItem
 * @param {HTMLElement} parent
 * @param {(item: PaletteItem) => number} keyOf
 * @param {(item: PaletteItem) => { root: HTMLElement, show: (item: PaletteItem) => void }} makeRow
 * @returns {(items: PaletteItem[]) => void}
 */
export function keyedList(parent, keyOf, makeRow) {
  /** @type {Map<number, ReturnType<typeof makeRow>>} */
  let rows = new Map();
  return (items) => {
    const old = rows;
    rows = new Map(items.map((item) => [keyOf(item), old.get(keyOf(item)) ?? makeRow(item)]));
    for (const [key, { root }] of old) if (!rows.has(key)) root.remove();
    [...rows.values()].forEach(({ root, show }, index) => {
      if (parent.children[index] !== root) parent.insertBefore(root, parent.children[index] ?? null);
      show(items[index]);
    });
  };
}

/**
 * Sets CSS custom properties. The content security policy allows this, and forbids a `style` attribute.
 * @template {HTMLElement} Node
 * @param {Node} node
 * @param {Record<string, string | number>} variables
 */
export function setCssVariables(node, variables) {
  for (const [name, value] of Object.entries(variables)) node.style.setProperty(`--${name}`, String(value));
  return node;
}
