// Keeps the screen of a host or a projector on, since neither is touched for minutes at a time.
import { watchAll } from '../core/signal.js';
import { element } from './dom.js';

/** Wi-Fi may be gone for a while in mid-lesson. After this long, the lesson is over. */
const LINGER_MS = 5 * 60_000;

/** @param {import('../core/room.js').Room} room */
export function keepAwake(room) {
  const hold = 'wakeLock' in navigator ? wakeLock() : liveVideo();
  let wanted = false;
  let timer = 0;
  // A browser lets go of both while the page is hidden.
  const refresh = () => hold(wanted && !document.hidden);
  /** @param {boolean} on */
  function want(on) {
    clearTimeout(timer);
    timer = 0;
    wanted = on;
    refresh();
  }
  watchAll([room.connectionState, room.role], () => {
    if (room.live) want(room.projector || room.isHost);
    else timer ||= setTimeout(want, LINGER_MS, false);
  });
  document.addEventListener('visibilitychange', refresh);
}

// safari-lacks wakeLock, request, release: this is called only where `navigator` has a wake lock.
/** @returns {(on: boolean) => void} */
function wakeLock() {
  /** @type {Promise<WakeLockSentinel | null> | null} */
  let lock = null;
  return (on) => {
    // A device that is saving its battery refuses.
    if (on) lock ??= navigator.wakeLock.request('screen').catch(() => null);
    else lock?.then((sentinel) => sentinel?.release());
    if (!on) lock = null;
  };
}

/**
 * Plain http has no wake lock. But Chromium and Firefox keep the screen on while a stream plays, however small it is.
 * @returns {(on: boolean) => void}
 */
function liveVideo() {
  const canvas = element('canvas', { width: 2, height: 2 });
  const video = element('video', { class: 'keep-awake', autoplay: true, playsinline: true, 'aria-hidden': 'true' });
  video.muted = true;
  return (on) => {
    if (on === video.isConnected) return;
    video.srcObject = on ? canvas.getContext('2d') && canvas.captureStream() : null;
    if (!on) return video.remove();
    document.body.append(video);
    canvas.getContext('2d')?.fillRect(0, 0, 2, 2); // it plays from its first frame, and needs no other
  };
}
