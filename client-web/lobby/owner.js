// The owner's page: every room of the server, and a way to make more.
import { keepInTab } from '../core/storage.js';
import { fillIn, TEXT } from '../text/text.js';
import { textButton } from '../ui/controls.js';
import { nameInput } from '../ui/dialog.js';
import { element } from '../ui/dom.js';
import { readOwner, saveOwner, stopServer } from './desktop.js';
import { RoomRow } from './room-row.js';
import { request, BASE_URL, hostLink, makeRoom } from './api.js';

/** @typedef {import('./api.js').Refusal} Refusal */
/**
 * @typedef {{ rooms: import('./api.js').Entry[], front: string, reach: string, can_open_lan: boolean,
 *   can_stop: boolean }} List
 */

const WORDS = TEXT.owner;
const REFRESH_MS = 5000;
const STATUS_MS = 8000;
/** With fewer rooms than this, all are in sight anyway. */
const SEARCH_FROM = 7;

/** @type {Map<string, RoomRow>} by id */
const rows = new Map();
let key = '';
let baseUrl = BASE_URL;
let refreshes = 0;
let statusTimer = 0;

const heading = element('h1', { tabindex: -1 }, WORDS.title);
const count = element('p', { class: 'count' });
const errorLine = element('p', { class: 'error', role: 'alert' });
const statusLine = element('p', { class: 'status-line', role: 'status' });
const reach = element('p', { class: 'advice' });
const empty = element('p', { class: 'empty' });
const list = element('ul', {});
const search = element('input', { type: 'text', 'aria-label': WORDS.find, placeholder: WORDS.find, input: filter });
const newName = Object.assign(nameInput(WORDS.newName, ''), { placeholder: WORDS.example });
const keyInput = element('input', {
  type: 'text',
  id: 'key',
  required: true,
  autocomplete: 'off',
  spellcheck: 'false',
});

const newRoomForm = element(
  'form',
  { class: 'card new-room', submit: make },
  newName,
  element('button', { class: 'solid' }, TEXT.home.make),
);
const stopButton = textButton(WORDS.stop, () => stopServer(BASE_URL, key, page.notify), 'plain danger');
const roomAdmin = element(
  'div',
  { class: 'room-admin', hidden: true },
  newRoomForm,
  reach,
  search,
  list,
  empty,
  stopButton,
);
const keyForm = element(
  'form',
  { class: 'card lock', hidden: true, submit: unlock },
  element('label', { for: 'key' }, WORDS.key),
  keyInput,
  element('p', {}, WORDS.keyHint),
  element('button', { class: 'solid' }, WORDS.unlock),
);

/** @type {import('./room-row.js').OwnerPage} */
const page = {
  baseUrl: () => baseUrl,
  notify(text) {
    statusLine.textContent = text;
    clearTimeout(statusTimer);
    statusTimer = setTimeout(() => (statusLine.textContent = ''), STATUS_MS);
  },
  async attempt(work) {
    const outcome = await work().catch((/** @type {Refusal} */ refusal) => refusal.message);
    await refresh();
    page.notify(outcome);
    if (document.activeElement === document.body) heading.focus(); // Its row has gone.
  },
};

/**
 * The key stays with this tab alone, and out of the address bar, which a projector may show.
 * @param {string} text a key, or a link that ends with one
 */
function takeKey(text) {
  key = /[\w-]*$/.exec(text.trim())?.[0] ?? '';
  keepInTab({ key }, location.pathname);
  return refresh();
}

/** @type {(ownerKey: string) => Promise<List>} */
async function listRooms(ownerKey) {
  return (await request('GET', `rooms?from=${encodeURIComponent(BASE_URL)}`, { key: ownerKey })).json();
}

/**
 * Signs in whoever has started inkpond from the desktop. With only one room there is nothing to choose here.
 * @param {string} ticket
 */
async function takeTicket(ticket) {
  keepInTab({}, location.pathname);
  try {
    const given = (await (await request('POST', 'ticket', { key: ticket })).json()).key;
    const { rooms, can_stop: canStop } = await listRooms(given);
    const leadsBack = saveOwner({ key: given, canStop });
    if (leadsBack && rooms.length === 1 && !rooms[0].problem) location.replace(hostLink(rooms[0]));
    else takeKey(given);
  } catch (refusal) {
    errorLine.textContent = /** @type {Refusal} */ (refusal).message;
    takeKey('');
  }
}

function readLink() {
  const ticket = /^#ticket=(.+)/.exec(location.hash)?.[1];
  if (ticket) takeTicket(ticket);
  else takeKey(location.hash || (history.state?.key ?? readOwner()?.key ?? ''));
}

/** @param {SubmitEvent} event */
async function unlock(event) {
  event.preventDefault();
  await takeKey(keyInput.value);
  if (keyForm.hidden) heading.focus();
}

/** @param {SubmitEvent} event */
async function make(event) {
  event.preventDefault();
  let id = '';
  const name = newName.value.trim();
  newName.value = search.value = '';
  await page.attempt(async () => {
    ({ id } = await makeRoom(name, key));
    return fillIn(WORDS.made, { name });
  });
  if (id) rows.get(id)?.focus();
  else newName.value = name;
}

function filter() {
  for (const row of rows.values()) row.root.hidden = !row.matches(search.value);
  const shown = [...rows.values()].some(({ root }) => !root.hidden);
  empty.textContent = shown ? '' : rows.size > 0 ? WORDS.noMatch : WORDS.none;
}

/**
 * Rows stay in place, so that the focus does. The newest room is on top.
 * @param {List} answer
 */
function show(answer) {
  const ids = new Set(answer.rooms.map(({ id }) => id));
  for (const [id, row] of rows) {
    if (ids.has(id)) continue;
    row.root.remove();
    rows.delete(id);
  }
  for (const entry of answer.rooms) {
    const row = rows.get(entry.id) ?? new RoomRow(entry, page);
    if (!rows.has(entry.id)) list.prepend(row.root);
    rows.set(entry.id, row);
    row.show(entry);
  }
  baseUrl = answer.front;
  count.textContent = fillIn(WORDS.count, { count: rows.size });
  reach.textContent = answer.can_open_lan ? WORDS.canOpenLan : (WORDS.reach[answer.reach] ?? '');
  stopButton.hidden = !answer.can_stop;
  search.hidden = rows.size < SEARCH_FROM && !search.value;
  filter();
}

/** @param {boolean} locked */
function setLocked(locked) {
  roomAdmin.hidden = count.hidden = locked;
  keyForm.hidden = !locked;
}

async function refresh() {
  const serial = ++refreshes;
  if (!key) return setLocked(true);
  try {
    const answer = await listRooms(key);
    if (serial !== refreshes) return; // A newer list is on its way.
    show(answer);
    setLocked(false);
    errorLine.textContent = '';
  } catch (refusal) {
    const { status, message } = /** @type {Refusal} */ (refusal);
    if (errorLine.textContent !== message) errorLine.textContent = message;
    if (status === 403) takeKey('');
  }
}

document.title = `${WORDS.title} · ${TEXT.appName}`;
document.body.append(
  element(
    'main',
    {},
    element(
      'header',
      {},
      element('img', { src: 'static/icon.svg', alt: '', width: 48, height: 48 }),
      heading,
      count,
      element('a', { class: 'plain', href: './' }, WORDS.front),
    ),
    errorLine,
    keyForm,
    roomAdmin,
    statusLine,
  ),
);
window.addEventListener('hashchange', readLink);
readLink();
setInterval(() => document.hidden || refresh(), REFRESH_MS);
