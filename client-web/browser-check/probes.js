// Tries the things that a room's page needs from the browser and the network.
import { sleep } from '../core/sleep.js';
import { readStored, store } from '../core/storage.js';
import { canPlayVideo, FRAME_S, VideoPlayer } from '../core/video-player.js';

/** @typedef {{ state: 'checking' | 'blocked' | 'unreachable' } | { state: 'works', ms: number }} SocketResult */
/**
 * `ms` is the median time from giving the player a frame until it is drawn.
 * @typedef {{ state: 'checking' | 'unsupported' | 'unreachable' } | { state: 'failed', cause: string, drawn: number }
 *   | { state: 'works', drawn: number, frames: number, ms: number }} VideoResult
 */

const STORAGE_KEY = 'inkpond check';
const PINGS = 5;
/** Less than the server gives a socket that says no hello. */
const SOCKET_TIMEOUT_MS = 8000;
/** The sample lasts a second, and each round starts with a key frame. */
const ROUNDS = 3;

const median = (/** @type {number[]} */ values) => values.sort((a, b) => a - b)[values.length >> 1];

export function probeStorage() {
  const works = store(STORAGE_KEY, true) && readStored(STORAGE_KEY) === true;
  store(STORAGE_KEY, undefined);
  return works;
}

/** Resolves to the round trip of each ping that was answered. @returns {Promise<number[]>} */
function ping() {
  const socket = new WebSocket(new URL('check/ws', location.href).href.replace(/^http/, 'ws'));
  /** @type {number[]} */
  const times = [];
  const send = () => socket.send(JSON.stringify({ type: 'ping', at: performance.now() }));
  return new Promise((resolve) => {
    function finish() {
      socket.close();
      resolve(times);
    }
    socket.onopen = send;
    socket.onclose = finish;
    socket.onmessage = ({ data }) => {
      const { type, at } = JSON.parse(data);
      if (type === 'pong') times.push(performance.now() - at);
      if (type === 'pong' && times.length < PINGS) send();
      else finish();
    };
    setTimeout(finish, SOCKET_TIMEOUT_MS);
  });
}

/** @returns {Promise<SocketResult>} */
export async function probeSocket() {
  const times = await ping();
  if (times.length > 0) return { state: 'works', ms: Math.round(median(times)) };
  const response = await fetch('about', { cache: 'no-store' }).catch(() => null);
  return { state: response?.ok ? 'blocked' : 'unreachable' };
}

/** Cuts a stream after each `mdat` box, which gives the pieces in which a room sends it. @param {ArrayBuffer} stream */
function fragmentsOf(stream) {
  const view = new DataView(stream);
  const fragments = [];
  for (let start = 0, end = 0; end < stream.byteLength;) {
    const type = String.fromCharCode(...new Uint8Array(stream, end + 4, 4));
    end += Math.max(8, view.getUint32(end));
    if (type === 'mdat') fragments.push(new Uint8Array(stream.slice(start, (start = end))));
  }
  return fragments;
}

/** A hidden page is shown no frames. */
async function untilVisible() {
  while (document.hidden) await new Promise(requestAnimationFrame);
}

/**
 * Feeds the room's own player with the server's sample, at the pace of a live stream.
 * @param {HTMLCanvasElement} canvas shows the frames
 * @returns {Promise<VideoResult>}
 */
export async function probeVideo(canvas) {
  if (!canPlayVideo()) return { state: 'unsupported' };
  const sample = await fetch('check/video.mp4')
    .then(async (response) => (response.ok ? fragmentsOf(await response.arrayBuffer()) : []))
    .catch(() => []);
  if (sample.length === 0) return { state: 'unreachable' };
  await untilVisible();

  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
  /** The colours that one pixel has had. A browser may count frames that it does not let a canvas have. */
  const colors = new Set();
  let [drawn, cause] = [0, ''];
  /** @param {HTMLVideoElement} frame */
  function draw(frame) {
    context.drawImage(frame, 0, 0, canvas.width, canvas.height);
    if (colors.size < 2) colors.add(String(context.getImageData(canvas.width / 2, canvas.height / 2, 1, 1).data));
    drawn++;
  }
  const player = new VideoPlayer(draw, (why) => (cause = why));
  /** @type {Promise<number>[]} */
  const delays = [];
  for (const start = performance.now(); delays.length < ROUNDS * sample.length && !cause;) {
    const since = performance.now();
    delays.push(player.add(sample[delays.length % sample.length]).then(() => performance.now() - since));
    await sleep(start + 1000 * FRAME_S * delays.length - performance.now());
  }
  // A decoder may hold the last frames back until more come, which in a room they do.
  const ms = Math.round(median(await Promise.all(delays.slice(0, -sample.length / 2))));
  player.close();
  if (cause || colors.size < 2) return { state: 'failed', cause: cause || 'blank', drawn };
  return { state: 'works', drawn, frames: delays.length, ms };
}
