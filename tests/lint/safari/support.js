// What the oldest Safari that inkpond supports has, according to MDN's browser-compat-data.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';

const DATA = createRequire(import.meta.url)('@mdn/browser-compat-data');

/** The version that the pages promise, in the notice that they show to older browsers. */
export const OLDEST_SAFARI = /Safari (\d+\.\d+)/.exec(
  readFileSync(new URL('../../../client-web/old-browser-notice.js', import.meta.url), 'utf8'),
)[1];

const BROWSERS = ['safari', 'safari_ios'];

/**
 * @typedef {object} Use One use of a feature that Safari lacks.
 * @property {string} name what an exemption calls it
 * @property {string} path of its entry in the data
 * @property {number} offset in the file
 * @property {number[]} starts the offsets at which it and each construct around it begin
 */

/** The entry at a dotted path such as `api.Element.animate`, or undefined. */
export function entryAt(path) {
  return path.split('.').reduce((node, key) => (node && Object.hasOwn(node, key) ? node[key] : undefined), DATA);
}

/** The paths of the entries directly below one. */
export function childrenOf(path) {
  return Object.keys(entryAt(path) ?? {}).flatMap((key) => (key === '__compat' ? [] : `${path}.${key}`));
}

export const descendantsOf = (path) => childrenOf(path).flatMap((child) => [child, ...descendantsOf(child)]);

export const lastKey = (path) => path.slice(path.lastIndexOf('.') + 1);

/** A version may also be false, `preview`, or an upper bound such as `≤4`. */
function isReached(version) {
  const number = /^≤?([\d.]+)$/.exec(version)?.[1];
  return number !== undefined && number.localeCompare(OLDEST_SAFARI, 'en', { numeric: true }) <= 0;
}

function statementsOf(path, browser, prefix) {
  return [entryAt(path).__compat.support[browser] ?? []]
    .flat()
    .filter(
      (statement) =>
        statement.version_added && !statement.flags && !statement.alternative_name && statement.prefix === prefix,
    );
}

/**
 * Whether a Mac or an iPad with that Safari lacks the feature. One that it has in part, or that has no entry, passes.
 * So does one that only one of the two has ever had a use for, such as a cursor's shape.
 */
export function lacks(path, prefix = undefined) {
  if (!entryAt(path)?.__compat) return false;
  const applies = ({ version_added, version_removed }) => isReached(version_added) && !isReached(version_removed);
  const histories = BROWSERS.map((browser) => statementsOf(path, browser, prefix)).filter((list) => list.length > 0);
  return histories.length === 0 || !histories.every((statements) => statements.some(applies));
}

/** Says when a feature that is lacking came. */
export function describeArrival(path) {
  const arrivals = BROWSERS.flatMap((browser) => statementsOf(path, browser).at(-1)?.version_added ?? []);
  if (!arrivals.some((version) => /\d/.test(version))) return 'is in no Safari yet';
  const latest = arrivals.sort((a, b) => a.localeCompare(b, 'en', { numeric: true })).at(-1);
  return isReached(latest) ? 'has been removed' : `came with Safari ${latest}`;
}
