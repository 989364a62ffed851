// Starts every page: fetches the words of its language, and then runs the module that the body's `data-page` names.
import { loadLanguage } from './text/language-choice.js';

/** @type {Record<string, () => Promise<unknown>>} */
const PAGES = {
  room: () => import('./main.js'),
  home: () => import('./lobby/home.js'),
  check: () => import('./browser-check/page.js'),
  owner: () => import('./lobby/owner.js'),
};

loadLanguage(new URL('..', import.meta.url)).then(PAGES[document.body.dataset.page ?? '']);
