// The language files, and the whole English text from which each is translated.
import { readdirSync, readFileSync } from 'node:fs';

const ROOT = new URL('../../', import.meta.url);
const FOLDER = 'client-web/text/languages/';
const PRESETS = 'server/sheet/waves/presets/';
const read = (path) => readFileSync(new URL(path, ROOT), 'utf8');

export const LANGUAGES = readdirSync(new URL(FOLDER, ROOT)).map((name) => name.replace('.json', ''));

export const readLanguage = (tag) => JSON.parse(read(`${FOLDER}${tag}.json`));

/** The server's English templates by code, but for those that have no words of their own. */
function serverSentences() {
  const entries = read('server/base/sentences.def').matchAll(/^X\((\w+), \d+,((?:\s*"(?:[^"\\]|\\.)*")+)\)$/gm);
  return [...entries]
    .map(([, code, literals]) => [code.toLowerCase(), JSON.parse(literals.replace(/"\s*\n\s*"/g, ''))])
    .filter(([code]) => code !== 'other');
}

/** Each title, hint and slider label of the presets. */
function presetWords() {
  const topics = readdirSync(new URL(PRESETS, ROOT)).filter((name) => /^\d/.test(name));
  const files = topics.flatMap((topic) =>
    readdirSync(new URL(PRESETS + topic, ROOT)).map((name) => `${topic}/${name}`),
  );
  const events = files.flatMap((file) =>
    read(PRESETS + file)
      .trim()
      .split('\n')
      .map(JSON.parse),
  );
  return [...events.flatMap(({ text }) => text ?? []), ...events.flatMap(({ label }) => label ?? [])];
}

/** en.json with the two sections that it leaves to the server. */
export function wholeEnglish() {
  const presets = Object.fromEntries(presetWords().map((words) => [words, words]));
  return { ...readLanguage('en'), presets, server: Object.fromEntries(serverSentences()) };
}

/** Every string of a language, by its path. */
export function messagesOf(words, path = []) {
  if (typeof words === 'string') return new Map([[path.join(' > '), words]]);
  return new Map(Object.entries(words).flatMap(([key, value]) => [...messagesOf(value, [...path, key])]));
}
