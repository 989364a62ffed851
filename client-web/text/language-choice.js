// Which language the page is in: the one that the person chose, or else the first of the browser's that inkpond has.
import { sleep } from '../core/sleep.js';
import { keepInTab, readStored, store } from '../core/storage.js';
import { LANGUAGE, setWords } from './text.js';

/** @typedef {{ language: string, owner?: 'host' | 'pupil' }} Choice It has no owner until someone joins a room. */

const STORAGE_KEY = 'inkpond language';
const RETRY_MS = 1000;

/** @type {string[]} The tags of the server's language files. */
export let LANGUAGES = [];
/** @type {URL} The server's front page. */
let root;

/** @type {() => Choice} '' is the browser's own language. The tab's copy serves a browser that stores nothing. */
export const languageChoice = () => history.state?.languageChoice ?? readStored(STORAGE_KEY) ?? { language: '' };

/** @type {(language: string, owner?: Choice['owner']) => void} The page shows it after `reloadIfLanguageChanged`. */
export function chooseLanguage(language, owner) {
  store(STORAGE_KEY, { language, owner });
  keepInTab({ languageChoice: { language, owner } });
}

const wantedLanguage = () => matchLanguage(LANGUAGES, navigator.languages, languageChoice().language);

/** The modules take their words as they start. A reload loses no stroke, since the outbox is stored. */
export function reloadIfLanguageChanged() {
  if (wantedLanguage().language !== LANGUAGE) location.reload();
}

/** Without the server, a reload would replace the page with the browser's error. */
export const untilServerAnswers = () => readJson('languages');

/** A browser may pass on its system's own name for a locale, such as `C` or `en-US@posix`. @param {string} tag */
function isLanguageTag(tag) {
  try {
    return Intl.getCanonicalLocales(tag).length > 0;
  } catch {
    return false;
  }
}

/**
 * Numbers and dates stay in the browser's own form, unless the person has chosen a language that it does not list.
 * @type {(offered: string[], listed: readonly string[], chosen: string) => { language: string, locale: string }}
 */
export function matchLanguage(offered, listed, chosen) {
  const preferred = listed.filter(isLanguageTag);
  /** @param {string} tag as `pt-BR`, which `pt-BR` serves best, and then `pt` */
  const offerFor = (tag) =>
    offered
      .filter((offer) => `${tag}-`.toLowerCase().startsWith(`${offer}-`.toLowerCase()))
      .sort()
      .at(-1);
  if (offered.includes(chosen))
    return { language: chosen, locale: preferred.find((tag) => offerFor(tag) === chosen) ?? chosen };
  const language = preferred.map(offerFor).find(Boolean) ?? 'en';
  return { language, locale: preferred[0] ?? language };
}

/** @type {(path: string) => Promise<any>} A page can say nothing without its words, so it keeps trying. */
async function readJson(path) {
  for (;;) {
    try {
      const response = await fetch(new URL(path, root));
      if (response.ok) return await response.json();
    } catch {
      // The network is down.
    }
    await sleep(RETRY_MS);
  }
}

/** @param {URL} frontPage */
export async function loadLanguage(frontPage) {
  root = frontPage;
  LANGUAGES = await readJson('languages');
  const { language, locale } = wantedLanguage();
  setWords(await readJson(`static/text/languages/${language}.json`), language, locale);
  document.documentElement.lang = language;
}
