// A comment `safari-lacks NAME, NAME: REASON` allows those features in the statement, declaration, rule or element that
// follows it. Every other use is a problem, and so is an exemption that has no reason or is not needed.
import { describeArrival, OLDEST_SAFARI } from './support.js';

/** A comment of any of the three languages, and all space and comments after it. */
const EXEMPTION =
  /(?:\/\/ safari-lacks (.*(?:\n *\/\/(?! safari-lacks).*)*)|(?:\/\*|<!--) safari-lacks ([^]*?)(?:\*\/|-->))(?=((?:\s|\/\/.*|\/\*[^]*?\*\/)*))/g;

function readExemptions(text) {
  return [...text.matchAll(EXEMPTION)].flatMap(({ 0: comment, 1: line, 2: block, 3: gap, index: offset }) => {
    const [, names, reason] = /^(.*?)(?:: ([^]*))?$/s.exec(line ?? block);
    const target = offset + comment.length + gap.length;
    return names.split(',').map((name) => ({ name: name.trim(), reason: reason?.trim(), offset, target }));
  });
}

/**
 * @param {string} text of a file
 * @param {import('./support.js').Use[]} uses in it
 * @returns {{ line: number, message: string }[]}
 */
export function problemsOf(text, uses) {
  const exemptions = readExemptions(text);
  const covers = (exemption, use) => exemption.name === use.name && use.starts.includes(exemption.target);
  const at = (offset, message) => ({ line: text.slice(0, offset).split('\n').length, message });
  return [
    ...uses
      .filter((use) => !exemptions.some((exemption) => covers(exemption, use)))
      .map(({ name, path, offset }) =>
        at(offset, `Safari ${OLDEST_SAFARI} lacks ${name} (${path} ${describeArrival(path)})`),
      ),
    ...exemptions.flatMap((exemption) => {
      const { name, reason, offset } = exemption;
      if (!uses.some((use) => covers(exemption, use))) return at(offset, `The exemption of ${name} is not needed`);
      return reason ? [] : at(offset, `The exemption of ${name} gives no reason`);
    }),
  ];
}
