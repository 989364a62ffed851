// The front page: takes a code, and goes to its room.
import { element } from './ui/dom.js';
import { TEXT } from './ui/text.js';

const input = element('input', {
  type: 'text',
  id: 'code',
  required: true,
  autocomplete: 'off',
  autocapitalize: 'characters',
  spellcheck: 'false',
});
const problem = element('p', { role: 'alert' });

/** @param {SubmitEvent} event */
async function submit(event) {
  event.preventDefault();
  const code = input.value
    .normalize('NFKC')
    .replace(/[^a-z0-9]/gi, '')
    .toUpperCase();
  const path = `r/${code}/`;
  const response = await fetch(path).catch(() => null);
  if (response?.ok) location.assign(path);
  else problem.textContent = response && response.status < 500 ? TEXT.home.unknown : TEXT.home.unreachable;
}

document.body.append(
  element(
    'main',
    { class: 'card' },
    element('img', { src: 'static/icon.svg', alt: '', width: 72, height: 72 }),
    element('h1', {}, TEXT.appName),
    element('p', {}, TEXT.home.tagline),
    element(
      'form',
      { submit },
      element('label', { for: 'code' }, TEXT.home.code),
      input,
      element('button', { class: 'solid' }, TEXT.home.join),
      problem,
    ),
  ),
);
input.focus();
