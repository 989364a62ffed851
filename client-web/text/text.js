// The words of the interface, in the page's language. start.js sets them before any module that shows them runs.
import { TemplateFiller } from './template.js';

/**
 * @template [T=string]
 * @typedef {Record<string, T>} Table Words that are looked up by a name in the protocol.
 */
/** @typedef {{ title: string, keys: string[][], gestures: string[][] }} HelpSection Each row is a term and its meaning. */
/**
 * `name` and `hint` are for the dialog that adds a sheet.
 * @typedef {{ name: string, hint: string, touchHint: string, views: Table, edges: Table,
 *   scales?: { label: string, choices: Table } }} PhysicsWords
 */
/**
 * The English file gives the shape of them all. `presets` is keyed by the server's English, and `server` by code.
 * @typedef {typeof import('./languages/en.json') & {
 *   class: { share: { reach: Table }, people: { roles: Table, connectionQuality: Table },
 *     blocked: { blockReasons: Table }, handouts: { formatHints: Table }, add: { sizes: Table } },
 *   owner: { reach: Table },
 *   history: { jobs: { running: Table, done: Table, forOthers: Table }, versions: { before: Table } },
 *   print: { hints: Table, class: { selections: Table } },
 *   waves: { physics: Table<PhysicsWords>, tools: Table, hints: Table, items: Table, objects: Table,
 *     quantities: Table, units: Table, unitsAfterNumber: Table, colours: Table, viewsOf: Table<Table | undefined>,
 *     data: { fields: Table }, scenes: { topics: Table } },
 *   defaultNames: { hues: Table, animals: Table<{ name: string, gender: string }> },
 *   presets: Table,
 *   server: Table,
 * }} Words
 */

/** @type {Words} */
export let TEXT;
/** @type {string} The tag of the words' language. */
export let LANGUAGE;
/** @type {string} What `Intl` is given for numbers, dates and sorting. */
export let LOCALE;
/** @type {TemplateFiller} */
let filler;

/** @type {(words: Words, language: string, locale: string) => void} */
export function setWords(words, language, locale) {
  [TEXT, LANGUAGE, LOCALE] = [words, language, locale];
  filler = new TemplateFiller(language, locale);
}

/**
 * Fills in the placeholders of a message, or of each message in a group, such as a question and its answers.
 * @template T
 * @param {T} words
 * @param {Record<string, import('./template.js').Argument>} args
 * @returns {T}
 */
export function fillIn(words, args) {
  /** @type {(item: any) => any} */
  function fill(item) {
    if (typeof item === 'string') return filler.fill(item, args);
    if (Array.isArray(item)) return item.map(fill);
    return Object.fromEntries(Object.entries(item).map(([key, value]) => [key, fill(value)]));
  }
  return fill(words);
}
