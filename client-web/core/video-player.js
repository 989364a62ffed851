// Plays one run of video through Media Source, which works on plain http, and hands over each frame as it is due.
// The element is never shown. Its frames are drawn into the picture, so a player that fails leaves no black frame.

const TYPE = 'video/mp4; codecs="avc1.4d401f"';
export const FRAME_S = 1 / 30;
/** How long a frame may wait to be shown. The first also waits for the decoder to start. */
const PATIENCE_MS = 400;
const FIRST_PATIENCE_MS = 1400;
/** A second wait follows. After the page itself has been blocked, timers fire before the frame that is ready. */
const GRACE_MS = 150;
/** Frames that are later than this count towards `MAX_LATE_FRAMES`, and the others against it. */
const LATE_MS = 200;
const MAX_LATE_FRAMES = 45;
/**
 * The player runs faster than frames come, so it never falls behind, and faster still when they have piled up. WebKit's
 * keeps their pace until then, because its clock may run on past the newest frame, and it then drops each one as late.
 */
const RATE = globalThis.navigator?.vendor?.startsWith('Apple') ? 1 : 1.3;
const CATCH_UP_RATE = 3;
const PILED_UP_FRAMES = 5;
/** More than the 10 s between key frames, since the frames up to the next one go with those that are removed. */
const KEPT_S = 15;

// safari-lacks ManagedMediaSource: an iPhone has only that kind, and with neither the page takes JPEG.
/** @type {typeof MediaSource | undefined} */
const Source = globalThis.MediaSource ?? /** @type {any} */ (globalThis).ManagedMediaSource;

export function canPlayVideo() {
  return Boolean(Source?.isTypeSupported(TYPE)) && 'requestVideoFrameCallback' in HTMLVideoElement.prototype;
}

/** A key frame starts with the stream's header, and its time counts from there. @param {Uint8Array} fragment */
export const isKeyFrame = (fragment) => String.fromCharCode(...fragment.subarray(4, 8)) === 'ftyp';

/** @typedef {'refused' | 'error' | 'stalled' | 'late'} Failure */

export class VideoPlayer {
  #video = document.createElement('video');
  #source = new /** @type {typeof MediaSource} */ (Source)();
  /** @type {SourceBuffer | undefined} */
  #buffer;
  #closed = new AbortController();
  /** @type {{ fragment: Uint8Array<ArrayBuffer>, number: number }[]} */
  #unappended = [];
  /** @type {{ number: number, since: number, settle: (shown: boolean) => void }[]} */
  #unshown = [];
  #count = 0;
  #removedS = 0;
  #started = false;
  #lateFrames = 0;
  #timer = 0;
  #draw;
  #fail;

  /**
   * @param {(frame: HTMLVideoElement) => void} draw
   * @param {(cause: Failure) => void} fail called if the browser refuses, stalls or lags. The player is then closed
   */
  constructor(draw, fail) {
    this.#draw = draw;
    this.#fail = fail;
    const { signal } = this.#closed;
    Object.assign(this.#video, { muted: true, playsInline: true, disableRemotePlayback: true });
    this.#video.addEventListener('error', () => this.#giveUp('error'), { signal });
    this.#source.addEventListener('sourceopen', () => this.#append(), { signal });
    this.#video.src = URL.createObjectURL(this.#source);
    this.#video.playbackRate = RATE;
    this.#video.play().catch(() => this.#giveUp('refused'));
    this.#awaitFrame();
  }

  /**
   * Adds the next frame. The first must be a key frame.
   * @param {Uint8Array<ArrayBuffer>} fragment
   * @returns {Promise<boolean>} whether it, or a later frame, has been drawn
   */
  add(fragment) {
    const number = this.#count++;
    this.#unappended.push({ fragment, number });
    return new Promise((settle) => {
      this.#unshown.push({ number, since: performance.now(), settle });
      if (this.#unshown.length === 1) this.#watchOldest();
      this.#append();
    });
  }

  /** The frames so far will not be drawn, since the picture has something newer. */
  skip() {
    for (const { settle } of this.#unshown.splice(0)) settle(false);
    this.#watchOldest();
  }

  close() {
    this.#closed.abort();
    this.skip();
    URL.revokeObjectURL(this.#video.src);
    this.#video.removeAttribute('src');
    this.#video.load();
  }

  /** @param {Failure} cause */
  #giveUp(cause) {
    if (this.#closed.signal.aborted) return;
    this.close();
    this.#fail(cause);
  }

  #openBuffer() {
    const buffer = this.#source.addSourceBuffer(TYPE);
    this.#source.duration = Infinity;
    buffer.addEventListener('updateend', () => this.#append(), { signal: this.#closed.signal });
    return buffer;
  }

  #append() {
    if (this.#source.readyState !== 'open' || this.#buffer?.updating || this.#unappended.length === 0) return;
    try {
      const buffer = (this.#buffer ??= this.#openBuffer());
      const oldS = this.#video.currentTime - KEPT_S;
      if (oldS > this.#removedS + KEPT_S) return buffer.remove(0, (this.#removedS = oldS));
      const [{ fragment, number }] = this.#unappended.splice(0, 1);
      if (isKeyFrame(fragment)) buffer.timestampOffset = number * FRAME_S;
      buffer.appendBuffer(fragment);
    } catch {
      this.#giveUp('error');
    }
  }

  #awaitFrame() {
    this.#video.requestVideoFrameCallback((_, { mediaTime }) => {
      if (this.#closed.signal.aborted) return;
      this.#awaitFrame();
      this.#show(Math.round(mediaTime / FRAME_S));
    });
  }

  /** @param {number} number */
  #show(number) {
    const due = this.#unshown.splice(0, this.#unshown.filter((frame) => frame.number <= number).length);
    if (due.length === 0) return;
    this.#draw(this.#video);
    for (const { settle } of due) settle(true);
    const late = this.#started && performance.now() - due[0].since > LATE_MS;
    this.#lateFrames = Math.max(0, this.#lateFrames + (late ? due.length : -1));
    this.#started = true;
    const rate = this.#unshown.length >= PILED_UP_FRAMES ? CATCH_UP_RATE : RATE;
    if (this.#video.playbackRate !== rate) this.#video.playbackRate = rate;
    if (this.#lateFrames > MAX_LATE_FRAMES) this.#giveUp('late');
    this.#watchOldest();
  }

  #watchOldest() {
    clearTimeout(this.#timer);
    if (this.#unshown.length === 0) return;
    const deadline = this.#unshown[0].since + (this.#started ? PATIENCE_MS : FIRST_PATIENCE_MS);
    const lastChance = () => (this.#timer = setTimeout(() => this.#giveUp('stalled'), GRACE_MS));
    this.#timer = setTimeout(lastChance, deadline - performance.now());
  }
}
