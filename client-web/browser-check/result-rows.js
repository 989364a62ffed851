// The findings of the browser check, as rows in the page's language.
import { PALM_WIDTH } from '../input/touch.js';
import { fillIn, TEXT } from '../text/text.js';
import { element, setCssVariables } from '../ui/dom.js';
import { offersCoalescedEvents } from './report.js';

/**
 * `level` fills a meter, from 0 to 1, and `verdict` colours the row.
 * @typedef {{ value: string, note?: string, level?: number, verdict?: 'good' | 'bad' }} Finding
 */
/** @typedef {import('./pointer-stats.js').PointerStats} PointerStats */

const WORDS = TEXT.check;
const NOTHING_YET = { value: '–' };

const hundredths = (/** @type {number} */ value) => Number(value.toFixed(2));

/** @type {(stats: PointerStats) => Finding} */
function pressureFinding({ pressure, sensor }) {
  const [now, least, most] = [pressure.now, pressure.least, pressure.most].map(hundredths);
  const note = sensor.varies ? fillIn(WORDS.pressure.varies, { least, most }) : WORDS.pressure.constant;
  return { value: fillIn('{now}', { now }), note, level: now, verdict: sensor.varies ? 'good' : undefined };
}

/** @type {(stats: PointerStats) => Finding} */
function tiltFinding({ tilt }) {
  if (tilt.most === 0) return { value: WORDS.notReported };
  const degrees = Math.round(tilt.now);
  return { value: fillIn(WORDS.tilt.value, { degrees }), level: degrees / 90, verdict: 'good' };
}

/** @type {(stats: PointerStats | undefined) => Finding} of the fingers, whichever pointer drew last */
function widthFinding(touch) {
  if (!touch) return NOTHING_YET;
  const { width, palmNow } = touch;
  // A browser that does not know the size of a touch gives 1.
  if (width.most <= 1) return { value: WORDS.notReported, note: WORDS.width.unknown };
  return {
    value: fillIn(WORDS.width.value, { pixels: Math.round(width.now) }),
    note: palmNow ? WORDS.width.palm : WORDS.width.finger,
    level: Math.min(1, width.now / PALM_WIDTH),
    verdict: palmNow ? 'bad' : 'good',
  };
}

/** @type {(count?: number) => Finding} */
const rateFinding = (count) => (count ? { value: fillIn(WORDS.rate.value, { count }) } : NOTHING_YET);

/** @type {(pointers: Map<string, PointerStats>, latest: string) => [string, Finding][]} */
export function pointerRows(pointers, latest) {
  const stats = pointers.get(latest);
  /** @type {Record<string, string>} */
  const types = WORDS.pointer.types;
  return [
    [WORDS.pointer.label, stats ? { value: types[latest] ?? latest } : NOTHING_YET],
    [WORDS.pressure.label, stats ? pressureFinding(stats) : NOTHING_YET],
    [WORDS.tilt.label, stats ? tiltFinding(stats) : NOTHING_YET],
    [WORDS.width.label, widthFinding(pointers.get('touch'))],
    [WORDS.rate.label, rateFinding(stats?.rates.events)],
    [WORDS.rate.coalesced, offersCoalescedEvents() ? rateFinding(stats?.rates.samples) : { value: WORDS.notOffered }],
  ];
}

/** @type {(result: { state: string, ms?: number }, notes: Record<string, string>) => Finding} */
function probeFinding({ state, ms = 0 }, notes) {
  if (state === 'checking') return { value: WORDS.checking };
  if (state === 'works') return { value: WORDS.works, note: fillIn(notes.works, { ms }), verdict: 'good' };
  return { value: WORDS.fails, note: state === 'unreachable' ? TEXT.unreachable : notes.fails, verdict: 'bad' };
}

/** @type {(findings: import('./report.js').Findings) => [string, Finding][]} */
export function deviceRows({ storage, socket, video }) {
  const ratio = fillIn(WORDS.screen.ratio, { ratio: hundredths(devicePixelRatio) });
  return [
    [WORDS.screen.label, { value: `${screen.width} × ${screen.height}`, note: ratio }],
    [WORDS.storage.label, probeFinding({ state: storage ? 'works' : 'refused' }, WORDS.storage)],
    [WORDS.socket.label, probeFinding(socket, WORDS.socket)],
    [WORDS.video.label, probeFinding(video, WORDS.video)],
  ];
}

/** @param {[label: string, finding: Finding]} row */
export function rowElement([label, { value, note = '', level = 0, verdict }]) {
  const details = [element('dd', {}, value), element('dd', { class: 'note' }, note)];
  const row = element('div', { class: verdict ?? false }, element('dt', {}, label), ...details);
  return setCssVariables(row, { level });
}
