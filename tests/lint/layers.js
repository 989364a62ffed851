// Checks the structure of the server's includes: node tests/lint/layers.js [ROOT]
//
// A layer may include only the layers before it in CMakeLists.txt, two sibling folders may not include each other, and
// no circle of modules may hold more than MAX_CIRCLE. A module is a .c file with its header.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const MAX_CIRCLE = 10;

/** @typedef {{ from: string, to: string }} Include Both paths are relative to server/. */

/** @type {(server: string) => Include[]} Generated headers are left out. */
const readIncludes = (server) =>
  readdirSync(server, { recursive: true, encoding: 'utf8' })
    .filter((path) => /\.[ch]$/.test(path))
    .sort()
    .flatMap((from) =>
      [...readFileSync(join(server, from), 'utf8').matchAll(/^#include "(.+)"/gm)].map(([, to]) => ({ from, to })),
    )
    .filter(({ to }) => existsSync(join(server, to)));

/** @type {(includes: Include[], layers: string[]) => string[]} */
function upwardIncludes(includes, layers) {
  const rank = (/** @type {string} */ path) => layers.indexOf(path.split('/')[0]);
  return includes.flatMap(({ from, to }) => {
    if (rank(from) < 0) return [`${from} is in no layer`];
    return rank(to) > rank(from) ? [`${from} includes ${to}, which is in a higher layer`] : [];
  });
}

/** @type {(includes: Include[]) => string[]} */
function mutualIncludes(includes) {
  /** @type {Map<string, Include>} an example for each pair of sibling folders */
  const examples = new Map();
  for (const include of includes) {
    const [from, to] = [include.from, include.to].map((path) => path.split('/').slice(0, -1));
    const depth = from.findIndex((name, index) => name !== to[index]);
    if (depth >= 0 && depth < to.length)
      examples.set([from, to].map((names) => names.slice(0, depth + 1).join('/')).join(' '), include);
  }
  return [...examples].flatMap(([pair, there]) => {
    const [a, b] = pair.split(' ');
    const back = a < b && examples.get(`${b} ${a}`);
    return back ? [`${a} and ${b} include each other: ${there.from} has ${there.to}, ${back.from} has ${back.to}`] : [];
  });
}

/** @type {(includes: Include[]) => string[]} */
function largeCircles(includes) {
  const moduleOf = (/** @type {string} */ path) => path.replace(/\.[ch]$/, '');
  /** @type {Map<string, Set<string>>} the modules that each one reaches, itself among them */
  const reach = new Map(includes.map(({ from }) => [moduleOf(from), new Set([moduleOf(from)])]));
  for (const { from, to } of includes) reach.get(moduleOf(from))?.add(moduleOf(to));
  for (const reached of reach.values())
    for (const module of reached) reach.get(module)?.forEach((next) => reached.add(next));

  const circles = [...reach].map(([module, reached]) => [...reached].filter((other) => reach.get(other)?.has(module)));
  const large = circles.filter(({ length }) => length > MAX_CIRCLE);
  return [...new Set(large.map((circle) => `${circle.length} modules form a circle: ${circle.sort().join(', ')}`))];
}

const root = process.argv[2] ?? fileURLToPath(new URL('../..', import.meta.url));
const layers = readFileSync(join(root, 'CMakeLists.txt'), 'utf8').match(/^foreach\(layer (.+)\)/m)?.[1] ?? '';
const includes = readIncludes(join(root, 'server'));
const problems = [
  ...upwardIncludes(includes, layers.split(' ')),
  ...mutualIncludes(includes),
  ...largeCircles(includes),
];
for (const problem of problems) console.error(`layers: ${problem}`);
process.exitCode = problems.length ? 1 : 0;
