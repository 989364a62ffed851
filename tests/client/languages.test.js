// Every language file has every message with its placeholders, and messages are filled in as each language needs.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { matchLanguage } from '../../client-web/text/language-choice.js';
import { parseTemplate, TemplateFiller } from '../../client-web/text/template.js';
import { LANGUAGES, messagesOf, readLanguage, wholeEnglish } from '../support/languages.js';

const ENGLISH = messagesOf(wholeEnglish());

const placeholdersOf = (parts) =>
  parts.flatMap((part) => (part.name ? [part, ...Object.values(part.cases ?? {}).flatMap(placeholdersOf)] : []));

/** What is wrong with one message of a language. */
function* faultsOfMessage({ possible, needed }, path, message) {
  const english = placeholdersOf(parseTemplate(ENGLISH.get(path)));
  const own = placeholdersOf(parseTemplate(message));
  const given = [...english.map(({ name }) => name), ...(path.includes(' > hues > ') ? ['gender'] : [])];
  for (const { name, type } of english) {
    const isKept = (other) => other.name === name && (type || other.type !== 'plural');
    if (!own.some(isKept)) yield `lacks {${name}}`;
  }
  for (const { name, type, cases } of own) {
    if (!given.includes(name)) yield `has the unknown {${name}}`;
    const byForm = type === 'plural' ? Object.keys(cases).filter((key) => key[0] !== '=') : [];
    for (const form of byForm) if (!possible.includes(form)) yield `has no form "${form}"`;
    for (const form of byForm.length > 1 ? needed : []) if (!cases[form]) yield `lacks the plural form "${form}"`;
  }
  if (message.trim() === '' && ENGLISH.get(path) !== '') yield 'is empty';
}

function faultsOf(tag, words) {
  const rules = new Intl.PluralRules(tag);
  const needed = new Set(Array.from({ length: 200 }, (_, count) => rules.select(count)));
  const forms = { possible: rules.resolvedOptions().pluralCategories, needed };
  const messages = messagesOf(words);
  const faults = [...ENGLISH.keys()].filter((path) => !messages.has(path)).map((path) => `${path}: is missing`);
  for (const [path, message] of messages) {
    const found = ENGLISH.has(path) ? new Set(faultsOfMessage(forms, path, message)) : ['is not in the English'];
    faults.push(...Array.from(found, (fault) => `${path}: ${fault}`));
  }
  return faults;
}

for (const tag of LANGUAGES) {
  test(`${tag}.json has every message, with its placeholders and plural forms`, () => {
    assert.deepEqual(Intl.getCanonicalLocales(tag), [tag]);
    assert.deepEqual(faultsOf(tag, tag === 'en' ? wholeEnglish() : readLanguage(tag)), []);
  });
}

test('a missing key, a stray one, a wrong placeholder and a missing plural form are each found', () => {
  const words = wholeEnglish();
  delete words.server.no_such_room;
  words.cancle = 'Cancel';
  words.cutOff = 'The download of {nombre} was cut off.';
  words.class.handouts.sheets = '{count, plural, few {# sheets} other {# sheets}}';
  assert.deepEqual(faultsOf('en', words), [
    'server > no_such_room: is missing',
    'cutOff: lacks {name}',
    'cutOff: has the unknown {nombre}',
    'class > handouts > sheets: has no form "few"',
    'class > handouts > sheets: lacks the plural form "one"',
    'cancle: is not in the English',
  ]);
});

test('the English for translators has each of the server’s sentences', () => {
  const catalogue = readFileSync(new URL('../../server/base/sentences.def', import.meta.url), 'utf8');
  const codes = catalogue.match(/(?<=^X\()\w+/gm).map((code) => code.toLowerCase());
  assert.deepEqual(['other', ...Object.keys(wholeEnglish().server)], codes);
});

test('plurals, choices, lists and numbers follow the language', () => {
  const ukrainian = new TemplateFiller('uk', 'uk');
  const sheets = '{count, plural, =0 {немає} one {# аркуш} few {# аркуші} many {# аркушів} other {# аркуша}}';
  assert.deepEqual(
    [0, 1, 3, 11, 21, 1.5].map((count) => ukrainian.fill(sheets, { count })),
    ['немає', '1 аркуш', '3 аркуші', '11 аркушів', '21 аркуш', '1,5 аркуша'],
  );
  const german = new TemplateFiller('de', 'de');
  assert.equal(german.fill('{names}: {width}', { names: ['A', 'B', 'C'], width: 1920 }), 'A, B und C: 1920');
  const choice = '#{key, select, true {ja, {count, plural, other {#}}} other {nein}}';
  assert.equal(german.fill(choice, { key: true, count: 2 }), '#ja, 2');
  assert.equal(german.fill(choice, { key: 'constructor', count: 2 }), '#nein');
});

test('a name stays text, and cannot turn its sentence around', () => {
  const filler = new TemplateFiller('en', 'en');
  assert.equal(filler.fill('Remove {name}?', { name: '{name} # $& }' }), 'Remove {name} # $& }?');
  assert.equal(filler.fill('Remove {name}?', { name: 'نور 2' }), 'Remove \u2068نور 2\u2069?');
  assert.equal(filler.fill('{names}', { names: ['\u202eAda', 'Bo'] }), '\u2068\u202eAda\u2069 and Bo');
});

test('wrong braces and missing arguments are errors', () => {
  for (const template of ['{name', 'name}', '{a b}', '{n, plural, one {x}}', '{n, plural, other {x}', '{n, date}'])
    assert.throws(() => parseTemplate(template), SyntaxError, template);
  assert.throws(() => new TemplateFiller('en', 'en').fill('{name}', {}), /needs the argument "name"/);
});

test('the language is the chosen one, or the first of the browser’s that there is, or English', () => {
  const match = (preferred, chosen = '') =>
    Object.values(matchLanguage(['de', 'en', 'pt-BR', 'pt', 'uk'], preferred, chosen));
  assert.deepEqual(match(['de-CH', 'en']), ['de', 'de-CH']);
  assert.deepEqual(match(['fr-FR', 'uk', 'en']), ['uk', 'fr-FR']);
  assert.deepEqual(match(['del', 'ru']), ['en', 'del']);
  assert.deepEqual(match(['pt-br']), ['pt-BR', 'pt-br']);
  assert.deepEqual(match(['pt-PT']), ['pt', 'pt-PT']);
  assert.deepEqual(match(['C', 'en-US@posix', 'uk']), ['uk', 'uk']);
  assert.deepEqual(match([]), ['en', 'en']);
  assert.deepEqual(match(['de-DE', 'en-GB'], 'en'), ['en', 'en-GB']);
  assert.deepEqual(match(['de-DE'], 'uk'), ['uk', 'uk']);
  assert.deepEqual(match(['de-DE'], '../x'), ['de', 'de-DE']);
});
