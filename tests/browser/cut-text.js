// Finds words that a person could not read in full. Both functions run inside the page.

/** Describes each visible text that is cut off, spills out of its control, or lies on another text. */
export function findCutText() {
  /** These give way on purpose: names, and the start of a hint that is shown whole once its scene is open. */
  const SHORTENED = '.sheet-name bdi, .cursor bdi, .who, .painters bdi, #overview bdi, .presets small';
  const CONTROL = 'button, label, .context, .card, .notification, figure';
  const SCROLLS_SIDEWAYS = '.topics, .painters ul';
  const SLACK = 1.5;

  const top = [...document.querySelectorAll('dialog[open], .popover:not([hidden])')].findLast((layer) =>
    layer.checkVisibility(),
  );
  const walker = document.createTreeWalker(top ?? document.body, NodeFilter.SHOW_TEXT);
  const faults = new Set();
  const lines = [];
  const sticksOut = (box, limit) => box.left < limit.left - SLACK || box.right > limit.right + SLACK;
  const sticksUpOrDown = (box, limit) => box.top < limit.top - SLACK || box.bottom > limit.bottom + SLACK;

  /** What is wrong with one line of text, if anything. */
  function faultOf(line, parent) {
    const control = parent.closest(CONTROL);
    let scrolls = false;
    for (let box = parent; box !== document.body; box = box.parentElement) {
      const { overflowX, overflowY, position } = getComputedStyle(box);
      const limit = box.getBoundingClientRect();
      if (box.matches(SCROLLS_SIDEWAYS)) return null;
      if (overflowX !== 'visible' && sticksOut(line, limit)) return 'is cut off';
      if (overflowY === 'hidden' && !scrolls && sticksUpOrDown(line, limit)) return 'is cut off';
      if (overflowY === 'auto') line.hidden ||= sticksUpOrDown(line, limit);
      scrolls ||= overflowY === 'auto';
      if (box === control && (sticksOut(line, limit) || (!scrolls && sticksUpOrDown(line, limit)))) return 'spills out';
      if (position === 'fixed') break;
    }
    scrolls ||= getComputedStyle(document.body).overflowY === 'visible';
    const screen = { left: 0, right: document.documentElement.clientWidth, top: 0, bottom: innerHeight };
    return sticksOut(line, screen) || (!scrolls && sticksUpOrDown(line, screen)) ? 'is off the screen' : null;
  }

  while (walker.nextNode()) {
    const { parentElement: parent, data } = walker.currentNode;
    const isShown = parent.checkVisibility({ visibilityProperty: true, opacityProperty: true });
    if (!data.trim() || !isShown || parent.closest(SHORTENED)) continue;
    const range = document.createRange();
    range.selectNode(walker.currentNode);
    for (const { left, right, top: upper, bottom, height } of range.getClientRects()) {
      // A line's box is taller than its letters.
      const line = { left, right, top: upper + height / 6, bottom: bottom - height / 6, node: walker.currentNode };
      const fault = faultOf(line, parent);
      if (fault) faults.add(`"${data}" ${fault}`);
      if (!line.hidden && !parent.closest('.notification, .prompt')) lines.push(line);
    }
  }
  const overlap = (a, b) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > SLACK &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > SLACK;
  lines.forEach((line, index) => {
    const other = lines.slice(0, index).find((earlier) => earlier.node !== line.node && overlap(earlier, line));
    if (other) faults.add(`"${line.node.data}" lies on "${other.node.data}"`);
  });

  const ruler = document.createElement('canvas').getContext('2d');
  for (const list of (top ?? document.body).querySelectorAll('select')) {
    const { font, paddingLeft, paddingRight } = getComputedStyle(list);
    const text = list.selectedOptions[0]?.text ?? '';
    ruler.font = font;
    const room = list.clientWidth - parseFloat(paddingLeft) - parseFloat(paddingRight);
    if (list.checkVisibility() && ruler.measureText(text).width > room + SLACK) faults.add(`"${text}" is cut off`);
  }
  return [...faults];
}

/** Each text or label with a word of plain ASCII letters that is not marked as one to leave untranslated. */
export function findAsciiWords() {
  const found = new Set();
  for (const node of document.body.querySelectorAll(':not(noscript, [translate=no], [translate=no] *)')) {
    const own = [...node.childNodes].filter((child) => child instanceof Text).map(({ data }) => data);
    const labels = ['aria-label', 'title', 'placeholder', 'alt'].map((name) => node.getAttribute(name) ?? '');
    for (const text of [...own, ...labels]) if (/(?<![#\w])[a-z]{3}/i.test(text)) found.add(text);
  }
  return [...found];
}
