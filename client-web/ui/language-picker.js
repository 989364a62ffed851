// The list of languages. Each is named in itself, for someone who cannot read the page.
import { chooseLanguage, LANGUAGES, reloadIfLanguageChanged, untilServerAnswers } from '../text/language-choice.js';
import { LANGUAGE, TEXT } from '../text/text.js';
import { element } from './dom.js';
import { icon } from './icons.js';

/** @param {string} tag */
function option(tag) {
  const name = new Intl.DisplayNames([tag], { type: 'language' }).of(tag) ?? tag;
  const attributes = { value: tag, lang: tag, selected: tag === LANGUAGE };
  return element('option', attributes, name[0].toLocaleUpperCase(tag) + name.slice(1));
}

export function languagePicker() {
  let chosen = LANGUAGE;
  /** On a closed list each arrow key is a change, which waits for Enter or for the focus to leave. */
  let isKeyDown = false;

  async function choose() {
    if (select.value === chosen) return;
    chosen = select.value;
    chooseLanguage(chosen);
    await untilServerAnswers();
    reloadIfLanguageChanged();
  }

  /** @param {KeyboardEvent} event */
  function keydown({ key }) {
    if (key === 'Enter') choose();
    if (key === 'Escape') select.value = chosen;
    isKeyDown = true;
    setTimeout(() => (isKeyDown = false));
  }

  const listeners = { keydown, change: () => isKeyDown || choose(), blur: choose };
  const attributes = { 'aria-label': TEXT.language, translate: 'no', autocomplete: 'off', ...listeners };
  const select = element('select', attributes, ...LANGUAGES.map(option));
  return element('label', { class: 'language' }, icon('globe'), select);
}
