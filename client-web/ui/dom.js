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
 * Sets CSS custom properties. The content security policy allows this, and forbids a `style` attribute.
 * @template {HTMLElement} Node
 * @param {Node} node
 * @param {Record<string, string | number>} variables
 */
export function styled(node, variables) {
  for (const [name, value] of Object.entries(variables)) node.style.setProperty(`--${name}`, String(value));
  return node;
}
