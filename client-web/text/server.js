// Puts what the server says in English into the page's language: its sentences (protocol/sentences.md), the names that
// it makes up, and the words of its presets. Whatever the language file does not know stays as it is.
import { fillIn, TEXT } from './text.js';

/** @typedef {import('../core/messages.js').ServerText} ServerText */

/** @type {[RegExp, 'sheet' | 'group' | 'projector' | 'numberedProjector'][]} */
const NUMBERED_NAMES = [
  [/^Sheet ([1-9]\d*)$/, 'sheet'],
  [/^Group ([1-9]\d*)$/, 'group'],
  [/^Projector$/, 'projector'],
  [/^Projector ([1-9]\d*)$/, 'numberedProjector'],
];

/** The sentences that name an object to someone at the controls. The rest quote the protocol's word to a programmer. */
const COUNTS_OBJECTS = ['too_many_of_type', 'only_one_of_type'];

/** @type {<T>(table: Record<string, T>, key: string) => T | undefined} Anyone may be called "constructor". */
const find = (table, key) => (Object.hasOwn(table, key) ? table[key] : undefined);

/** @type {(sentence: ServerText) => string} Every sentence from the server passes through here on its way to the page. */
export function serverText({ text, code, args }) {
  const template = find(TEXT.server, code);
  if (!template) return text;
  const local = Object.fromEntries(Object.entries(args).map(([key, value]) => [key, argument(key, value)]));
  if (COUNTS_OBJECTS.includes(code))
    local.type = TEXT.waves.objects[args.type] ?? TEXT.waves.tools[args.type] ?? args.type;
  return fillIn(template, local);
}

/** @type {(key: string, value: any) => string | number} */
function argument(key, value) {
  if (Array.isArray(value)) return value.join(', ');
  if (typeof value === 'object') return serverText(value);
  return key === 'name' ? localName(value) : value;
}

/** @type {(english: string) => string} a scene's title, hint or slider label */
export const presetText = (english) => find(TEXT.presets, english) ?? english;

/** @type {(name: string) => string} the name of a person or a sheet */
export function localName(name) {
  const words = TEXT.defaultNames;
  for (const [pattern, key] of NUMBERED_NAMES) {
    const match = pattern.exec(name);
    if (match) return fillIn(words[key], { number: match[1] });
  }
  const [, first = '', second = ''] = /^(\w+) (\w+)$/.exec(name) ?? [];
  const [hue, animal] = [find(words.hues, first), find(words.animals, second)];
  if (hue && animal) return fillIn(words.person, { hue: fillIn(hue, animal), animal: animal.name });
  const [, edited] = /^(.+) \(edited\)$/.exec(name) ?? [];
  return edited ? fillIn(words.edited, { name: presetText(edited) }) : presetText(name);
}
