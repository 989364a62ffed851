// One room in the owner's list, with what can be done to it.
import { serverText } from '../text/server.js';
import { fillIn, LOCALE, TEXT } from '../text/text.js';
import { iconButton, setLabel } from '../ui/controls.js';
import { askForName, askToConfirm } from '../ui/dialog.js';
import { element } from '../ui/dom.js';
import { saveResponse } from '../ui/files.js';
import { showHostLink } from './host-link-dialog.js';
import { request, hostLink } from './api.js';

/** @typedef {import('./api.js').Entry} Entry */
/**
 * @typedef {object} OwnerPage what a row needs of its page
 * @property {(work: () => Promise<string>) => Promise<void>} attempt says the outcome, and refreshes the list
 * @property {(text: string) => void} notify
 * @property {() => string} baseUrl the address at which others reach the server
 */

const WORDS = TEXT.owner;
const WHEN = new Intl.DateTimeFormat(LOCALE, { dateStyle: 'medium', timeStyle: 'short' });
const MEGABYTES = new Intl.NumberFormat(LOCALE, { style: 'unit', unit: 'megabyte', maximumFractionDigits: 1 });
const NO_BREAK = '\u00a0';

export class RoomRow {
  #page;
  #entry;
  #name = element('h2', { dir: 'auto' });
  #code = element('p', { class: 'room-code', translate: 'no' });
  #facts = element('p', { class: 'facts' });
  // safari-lacks auxclick: only a click with the middle button needs it.
  #open = element(
    'a',
    { class: 'solid', click: () => this.#addKeyToLink(), auxclick: () => this.#addKeyToLink() },
    WORDS.open,
  );
  /** @type {[label: string, control: HTMLElement][]} */
  #actions = [
    [TEXT.home.hostLink, iconButton('link', '', () => this.#showLink())],
    [TEXT.home.newLink, iconButton('lock', '', () => this.#replaceLink())],
    [WORDS.export, iconButton('save', '', () => this.#export())],
    [WORDS.rename, iconButton('rename', '', () => this.#rename())],
    [WORDS.delete, iconButton('clear', '', () => this.#delete())],
    [WORDS.open, this.#open],
  ];
  root = element(
    'li',
    { class: 'card' },
    element('div', { class: 'about' }, this.#name, this.#facts),
    this.#code,
    element('div', { class: 'actions' }, ...this.#actions.map(([, control]) => control)),
  );

  /**
   * @param {Entry} entry
   * @param {OwnerPage} page
   */
  constructor(entry, page) {
    this.#entry = entry;
    this.#page = page;
  }

  get name() {
    return this.#entry.name || (this.#entry.code ? WORDS.unnamed : WORDS.damaged);
  }

  /** @param {Entry} entry */
  show(entry) {
    const { code, people, used, bytes, problem, problem_code = 'other', problem_args = {} } = (this.#entry = entry);
    const use =
      people > 0 ? fillIn(WORDS.here, { count: people }) : fillIn(WORDS.used, { when: WHEN.format(used * 1000) });
    const size = MEGABYTES.format(Math.max(0.1, bytes / 1e6)).replace(' ', NO_BREAK);
    write(this.#name, this.name);
    write(this.#code, code);
    const why = problem && serverText({ text: problem, code: problem_code, args: problem_args });
    write(this.#facts, why ? fillIn(WORDS.problem, { cause: why }) : `${use} · ${size}`);
    this.root.classList.toggle('live', people > 0);
    this.root.classList.toggle('damaged', Boolean(problem));
    this.#open.href = `r/${entry.id}/`;
    for (const [label, control] of this.#actions) {
      setLabel(control, fillIn(WORDS.actionOn, { action: label, name: this.name }));
      control.hidden = !code && label !== WORDS.delete;
    }
  }

  /** @param {string} wanted */
  matches(wanted) {
    return `${this.name} ${this.#entry.code}`.toLocaleLowerCase().includes(wanted.trim().toLocaleLowerCase());
  }

  focus() {
    this.#open.focus();
  }

  /** @type {(method: string, path: string, name?: string) => Promise<Response>} */
  #request(method, path, name) {
    return request(method, `r/${this.#entry.id}/${path}`, { key: this.#entry.key, name });
  }

  /** Only for the click: a browser shows a link that is pointed at or focused, here beside the rooms' codes. */
  #addKeyToLink() {
    this.#open.href = hostLink(this.#entry);
    setTimeout(() => this.show(this.#entry));
  }

  #showLink() {
    const title = fillIn(WORDS.actionOn, { action: TEXT.home.hostLink, name: this.name });
    showHostLink({ title, detail: WORDS.linkDetail, action: WORDS.done }, hostLink(this.#entry, this.#page.baseUrl()));
  }

  async #replaceLink() {
    if (!(await askToConfirm(TEXT.home.newLinkQuestion))) return;
    this.#page.attempt(async () => {
      const { key } = await (await this.#request('POST', 'host-key')).json();
      await showHostLink(TEXT.home.newLinkMade, hostLink({ ...this.#entry, key }, this.#page.baseUrl()));
      return '';
    });
  }

  #export() {
    this.#page.notify(fillIn(WORDS.exporting, { name: this.name }));
    this.#page.attempt(async () => {
      await saveResponse(`${this.name}.zip`, await this.#request('GET', 'all.zip'));
      return fillIn(WORDS.exported, { name: this.name });
    });
  }

  async #rename() {
    const name = await askForName(fillIn(WORDS.actionOn, { action: WORDS.rename, name: this.name }), this.name);
    if (name) this.#page.attempt(() => this.#request('PUT', 'name', name).then(() => fillIn(WORDS.renamed, { name })));
  }

  async #delete() {
    if (await askToConfirm(fillIn(WORDS.deleteQuestion, { name: this.name, people: this.#entry.people })))
      this.#page.attempt(() => this.#request('DELETE', '').then(() => fillIn(WORDS.deleted, { name: this.name })));
  }
}

/**
 * Writing the same words again would undo a selection of them.
 * @type {(node: HTMLElement, text: string) => void}
 */
function write(node, text) {
  if (node.textContent !== text) node.textContent = text;
}
