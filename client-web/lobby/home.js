// The front page: takes a code and goes to its room. Where the server allows it, it also makes rooms.
import { TEXT } from '../text/text.js';
import { textButton } from '../ui/controls.js';
import { askFor, nameInput } from '../ui/dialog.js';
import { element } from '../ui/dom.js';
import { languagePicker } from '../ui/language-picker.js';
import { showHostLink } from './host-link-dialog.js';
import { request, hostLink, makeRoom } from './api.js';

/** @typedef {import('./api.js').Refusal} Refusal */

const WORDS = TEXT.home;
const CODE_LENGTH = 6;
/** Greek and Cyrillic capitals, which a pupil's keyboard may give for the Latin ones that they look like. */
const LOOKALIKES = 'АСЕНКМРТХУΑΕΗΚΜΝΡΤΧΥ';
const LATIN = 'ACEHKMPTXYAEHKMNPTXY';

const problem = element('p', { id: 'problem', role: 'alert' });
const input = element('input', {
  type: 'text',
  id: 'code',
  dir: 'ltr',
  translate: 'no',
  required: true,
  autocomplete: 'off',
  autocorrect: 'off',
  autocapitalize: 'characters',
  spellcheck: 'false',
  enterkeyhint: 'go',
  'aria-describedby': 'problem',
  input: () => showProblem(''),
});
const hosting = element('footer', {}, WORDS.hosting, element('a', { class: 'plain', href: 'owner' }, WORDS.manage));

/** @param {string} text */
function showProblem(text) {
  problem.textContent = text;
  input.setAttribute('aria-invalid', String(text !== ''));
}

/**
 * Forgives case, spaces, dashes, full-width letters, and a whole link in place of its code.
 * @param {string} typed
 */
function readCode(typed) {
  const letters = [...(/\/r\/(\w+)/.exec(typed)?.[1] ?? typed).normalize('NFKC').toUpperCase()];
  const latin = letters.map((letter) => LATIN[LOOKALIKES.indexOf(letter)] ?? letter);
  return latin.join('').replace(/[^A-Z0-9]/g, '');
}

/** @param {SubmitEvent} event */
async function join(event) {
  event.preventDefault();
  const code = readCode(input.value);
  showProblem(code.length === CODE_LENGTH ? '' : WORDS.length);
  if (code.length !== CODE_LENGTH) return;
  try {
    await request('GET', `r/${code}/`);
    location.assign(`r/${code}/`);
  } catch (refusal) {
    const { status, message } = /** @type {Refusal} */ (refusal);
    showProblem(status === 404 ? WORDS.unknown : status === 429 ? WORDS.throttled : message);
    input.focus();
  }
}

async function make() {
  const name = nameInput(WORDS.roomName, '');
  if (!(await askFor(WORDS.makeQuestion, name))) return;
  try {
    const link = hostLink(await makeRoom(name.value.trim()));
    await showHostLink(WORDS.made, link);
    location.assign(link);
  } catch (refusal) {
    problem.textContent = /** @type {Refusal} */ (refusal).message;
  }
}

document.body.append(
  element(
    'main',
    { class: 'card' },
    element('img', { src: 'static/lobby/pond.jpg', alt: '' }),
    element(
      'div',
      {},
      element('h1', { translate: 'no' }, TEXT.appName),
      element('p', {}, WORDS.tagline),
      element(
        'form',
        { submit: join },
        element('label', { for: 'code' }, WORDS.code),
        input,
        element('button', { class: 'solid' }, WORDS.join),
        problem,
      ),
      hosting,
      element('a', { class: 'plain', href: 'check' }, TEXT.check.title),
    ),
    languagePicker(),
  ),
);
input.focus();

request('GET', 'about').then(
  async (response) => (await response.json()).open && hosting.lastChild?.replaceWith(textButton(WORDS.make, make)),
  () => {}, // Joining will say what is wrong.
);
