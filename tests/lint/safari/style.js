// Finds the properties, values, units, selectors and at-rules in a style sheet that Safari lacks.
import { parse, walk } from 'css-tree';
import { childrenOf, descendantsOf, entryAt, lacks, lastKey } from './support.js';

const description = (path) => entryAt(path).__compat?.description ?? '';
/** Some entries cover several names, such as all the viewport's units, and list them in their description. */
const describedNames = (path) => [...description(path).matchAll(/<code>(.*?)<\/code>/g)].map(([, name]) => name);

const TYPES = descendantsOf('css.types');
const UNITS = new Map(
  ['length', 'angle', 'resolution', 'time']
    .flatMap((type) => childrenOf(`css.types.${type}`))
    .flatMap((path) => [lastKey(path), ...describedNames(path)].map((unit) => [unit, path])),
);
const FUNCTIONS = new Map(
  TYPES.filter((path) => describedNames(path).includes(`${lastKey(path)}()`))
    .reverse()
    .map((path) => [lastKey(path), path]),
);

const ownDeclarations = (block) => block.children.toArray().filter(({ type }) => type === 'Declaration');

/** Safari may have a property only with its prefix, which the same block then has to give too. */
function hasPrefixedTwin(block, property) {
  const isTwin = (declaration) => declaration.property === `-webkit-${property}`;
  return block && ownDeclarations(block).some(isTwin) && !lacks(`css.properties.${property}`, '-webkit-');
}

/** The name and the path of each entry for a node. The second parameter holds the nearest node of each kind around it. */
function entriesOf(node, { atrule, rule, block, declaration, function: within }) {
  const property = `css.properties.${declaration?.property}`;
  const query = 'css.at-rules.media';
  switch (node.type) {
    case 'Declaration': {
      const descriptor = `css.at-rules.${atrule?.name}.${node.property}`;
      if (!rule && entryAt(descriptor)) return [[node.property, descriptor]];
      return hasPrefixedTwin(block, node.property) ? [] : [[node.property, `css.properties.${node.property}`]];
    }
    case 'Identifier':
      if (within && node.name === 'from') return [['from', `${FUNCTIONS.get(within.name)}.relative_syntax`]];
      // The keywords of a property that is itself lacking need no report of their own.
      if (!declaration || lacks(property)) return [];
      return [property, 'css.types.global_keywords'].map((owner) => [node.name, `${owner}.${node.name}`]);
    case 'Function':
      return [[`${node.name}()`, FUNCTIONS.get(node.name) ?? `${property}.${node.name}`]];
    case 'Dimension':
      return UNITS.has(node.unit) ? [[node.unit, UNITS.get(node.unit)]] : [];
    case 'PseudoClassSelector':
      return [[`:${node.name}`, `css.selectors.${node.name}`]];
    case 'PseudoElementSelector':
      // One with a vendor's prefix is meant for that vendor's engine alone.
      return node.name.startsWith('-') ? [] : [[`::${node.name}`, `css.selectors.${node.name}`]];
    case 'NestingSelector':
      return [['nesting', 'css.selectors.nesting']];
    case 'Rule':
      return rule ? [['nesting', 'css.selectors.nesting']] : [];
    case 'Raw':
      // The parser leaves a nested rule as it is, unless that starts with `&`.
      return rule && !declaration && node.value.includes('{') ? [['nesting', 'css.selectors.nesting']] : [];
    case 'Atrule':
      return [[`@${node.name}`, `css.at-rules.${node.name}`], ...(rule ? [['nesting', 'css.selectors.nesting']] : [])];
    case 'Feature':
      return node.kind === 'media' ? [[node.name, `${query}.${node.name.replace(/^(min|max)-/, '')}`]] : [];
    case 'FeatureRange':
      return node.kind === 'media' ? [['range_syntax', `${query}.range_syntax`]] : [];
    case 'Condition':
      return node.kind === 'media' && node.children.some(({ name }) => name === 'or')
        ? [['or_syntax', `${query}.or_syntax`]]
        : [];
    default:
      return [];
  }
}

/** @type {(css: string) => import('./support.js').Use[]} */
export function lackingInStyle(css) {
  const uses = [];
  const starts = [];
  walk(parse(css, { positions: true, parseCustomProperty: true }), {
    enter(node) {
      starts.push(node.type === 'StyleSheet' ? -1 : (node.loc?.start.offset ?? starts.at(-1)));
      // The condition of `@supports` asks about a feature, and does not use it.
      if (this.atrulePrelude && this.atrule.name === 'supports') return;
      for (const [name, path] of entriesOf(node, this))
        if (lacks(path)) uses.push({ name, path, offset: starts.at(-1), starts: [...starts] });
    },
    leave: () => void starts.pop(),
  });
  return uses;
}
