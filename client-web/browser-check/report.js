// The text that someone copies into a bug report. It is English, for whoever reads those, and has no address, name or key.

/** @typedef {import('./pointer-stats.js').PointerStats} PointerStats */
/**
 * @typedef {object} Findings
 * @property {Map<string, PointerStats>} pointers by type
 * @property {boolean} storage
 * @property {import('./probes.js').SocketResult} socket
 * @property {import('./probes.js').VideoResult} video
 */

const yesNo = (/** @type {boolean} */ value) => (value ? 'yes' : 'no');
/** @type {(range: { least: number, most: number }, digits?: number) => string} */
const span = ({ least, most }, digits = 0) =>
  [...new Set([least, most].map((end) => end.toFixed(digits)))].join(' to ');

export const offersCoalescedEvents = () => 'getCoalescedEvents' in PointerEvent.prototype;

/** @param {[string, PointerStats]} entry */
function pointerLines([type, stats]) {
  const { events, samples } = stats.rates;
  return [
    '',
    `Pointer: ${type || 'unknown'}`,
    `  Strokes: ${stats.strokes}, ${stats.mostAtOnce} at once at most, ${stats.cancelled} cancelled by the system`,
    `  Pressure: ${span(stats.pressure, 2)}, ${stats.sensor.varies ? 'varies' : 'does not vary'}`,
    `  Tilt: ${stats.tilt.most > 0 ? `${span(stats.tilt)} degrees from upright` : 'not reported'}`,
    `  Width: ${span(stats.width)} px, ${stats.palms} taken for a palm`,
    `  Rate: ${events} events and ${samples} samples a second`,
    `  Buttons: ${stats.buttons}`,
  ];
}

/** @param {Findings['socket']} socket */
function describeSocket(socket) {
  if (socket.state === 'works') return `works, round trip ${socket.ms} ms`;
  return socket.state === 'unreachable' ? 'the server is unreachable' : socket.state;
}

/** @param {Findings['video']} video */
function describeVideo(video) {
  if (video.state === 'works') return `works, ${video.drawn} of ${video.frames} frames drawn, delay ${video.ms} ms`;
  if (video.state === 'failed') return `failed (${video.cause}) after ${video.drawn} frames`;
  return video.state === 'unreachable' ? 'the server is unreachable' : video.state;
}

/** @param {Findings} findings */
export function writeReport({ pointers, storage, socket, video }) {
  return [
    'inkpond browser check',
    `Browser: ${navigator.userAgent}`,
    `Screen: ${screen.width} x ${screen.height}, window ${innerWidth} x ${innerHeight}, pixel ratio ${devicePixelRatio}`,
    `Touch points: ${navigator.maxTouchPoints}`,
    `Secure context: ${yesNo(isSecureContext)}`,
    `Coalesced events: ${yesNo(offersCoalescedEvents())}`,
    `Storage: ${storage ? 'works' : 'refused'}`,
    `WebSocket: ${describeSocket(socket)}`,
    `Video: ${describeVideo(video)}`,
    ...(pointers.size > 0 ? [...pointers].flatMap(pointerLines) : ['', 'Nothing was drawn.']),
  ].join('\n');
}
