// Finds the elements and attributes that Safari lacks.
import { entryAt, lacks, lastKey } from './support.js';

/** The paths of the entries for an element with these attributes, each of which is a name and perhaps a value. */
export function elementEntries(tag, attributes) {
  if (tag === 'meta') return []; // it is advice, which each browser takes as it can
  const own = `html.elements.${tag}`;
  const paths = attributes.flatMap(([name, value]) => {
    const path = entryAt(`${own}.${name}`) ? `${own}.${name}` : `html.global_attributes.${name}`;
    return [path, `${path}.${value}`, `${own}.${name}_${value}`];
  });
  return [own, ...paths];
}

/** @type {(html: string) => import('./support.js').Use[]} */
export function lackingInMarkup(html) {
  return [...html.matchAll(/<([a-z][\w-]*)([^>]*)>/g)].flatMap(({ 1: tag, 2: rest, index: offset }) => {
    const attributes = [...rest.matchAll(/([\w-]+)(?:="([^"]*)")?/g)].map((match) => match.slice(1));
    return elementEntries(tag, attributes)
      .filter((path) => lacks(path))
      .map((path) => ({ name: lastKey(path), path, offset, starts: [offset] }));
  });
}
