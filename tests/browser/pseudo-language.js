// English with accented letters and doubled vowels. It is about 40% longer, and so is each of its words.
import { parseTemplate } from '../../client-web/text/template.js';
import { wholeEnglish } from '../support/languages.js';

const PLAIN = 'abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ';
const ACCENTED = 'áƀçđéƒğĥíĵķĺɱñóƥʠŕšţúṽŵẋýžÁƁÇĐÉƑĞĤÍĴĶĹṀÑÓƤǪŔŠŢÚṼŴẊÝŽ';

const accent = (letter) => ACCENTED[PLAIN.indexOf(letter)].repeat('aeiou'.includes(letter) ? 2 : 1);

/** Writes a parsed message out again. */
const write = (parts) =>
  parts.map((part) => (part.name ? placeholder(part) : part.replace(/[a-z]/gi, accent))).join('');

function placeholder({ name, type, cases }) {
  if (!cases) return `{${name}}`;
  const written = Object.entries(cases).map(([key, parts]) => `${key} {${write(parts)}}`);
  return `{${name}, ${type}, ${written.join(' ')}}`;
}

function stretch(words) {
  if (typeof words === 'string') return write(parseTemplate(words));
  if (Array.isArray(words)) return words.map(stretch);
  return Object.fromEntries(Object.entries(words).map(([key, value]) => [key, stretch(value)]));
}

export const PSEUDO = stretch(wholeEnglish());
