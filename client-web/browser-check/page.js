// The browser check: shows what this device reports as someone draws on it, and writes that up for a bug report.
import { TEXT } from '../text/text.js';
import { textButton } from '../ui/controls.js';
import { copyValue } from '../ui/copy-link.js';
import { element } from '../ui/dom.js';
import { languagePicker } from '../ui/language-picker.js';
import { Pad } from './drawing-pad.js';
import { probeSocket, probeStorage, probeVideo } from './probes.js';
import { writeReport } from './report.js';
import { deviceRows, pointerRows, rowElement } from './result-rows.js';

const WORDS = TEXT.check;

const pad = new Pad(WORDS.hint, refreshSoon);
/** @type {import('./report.js').Findings} */
const findings = { pointers: pad.stats, storage: false, socket: { state: 'checking' }, video: { state: 'checking' } };
const [pointerList, deviceList] = [element('dl'), element('dl')];
const screen = element('canvas', { class: 'sample', width: 480, height: 270, 'aria-hidden': 'true' });
const report = element('textarea', { readonly: true, lang: 'en', translate: 'no', 'aria-label': WORDS.report.title });
const outcome = element('p', { role: 'status' });
const again = textButton(WORDS.again, probe);
let frame = 0;

function refresh() {
  frame = 0;
  pointerList.replaceChildren(...pointerRows(pad.stats, pad.latest).map(rowElement));
  deviceList.replaceChildren(...deviceRows(findings).map(rowElement));
  const text = writeReport(findings);
  if (report.value === text) return;
  report.value = text;
  outcome.textContent = '';
}

function refreshSoon() {
  frame ||= requestAnimationFrame(refresh);
}

/** One after another, so that neither disturbs the other's timing. */
async function probe() {
  again.disabled = true;
  Object.assign(findings, { storage: probeStorage(), socket: { state: 'checking' }, video: { state: 'checking' } });
  refresh();
  findings.socket = await probeSocket();
  refresh();
  findings.video = await probeVideo(screen);
  refresh();
  again.disabled = false;
}

function copy() {
  outcome.textContent = copyValue(report) ? WORDS.report.copied : WORDS.report.byHand;
}

/** @type {(name: string, title: string, button: HTMLElement, ...content: Node[]) => HTMLElement} */
function card(name, title, button, ...content) {
  const heading = element('header', {}, element('h2', {}, title), button);
  return element('section', { class: `card ${name}` }, heading, ...content);
}

const clear = textButton(WORDS.clear, () => pad.clear());
const copyButton = textButton(TEXT.copy.action, copy, 'solid');
document.title = `${WORDS.title} · ${TEXT.appName}`;
document.body.append(
  element(
    'header',
    {},
    element('h1', {}, WORDS.title),
    languagePicker(),
    element('a', { class: 'plain', href: './', translate: 'no' }, TEXT.appName),
  ),
  element(
    'main',
    {},
    pad.root,
    card('pointer', WORDS.pointer.title, clear, pointerList),
    card('device', WORDS.device, again, deviceList, screen),
    card('report', WORDS.report.title, copyButton, element('p', {}, WORDS.report.detail), report, outcome),
  ),
);
window.addEventListener('resize', refreshSoon);
probe();
