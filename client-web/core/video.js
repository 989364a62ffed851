// Decides whether this page asks for video, and keeps a player while it comes. After a player has failed, the page
// takes JPEG for a while, and for longer after each failure that soon follows another.

import { Value } from './signal.js';
import { canPlayVideo, isKeyFrame, VideoPlayer } from './video-player.js';

const FIRST_WAIT_MS = 15_000;
const WAIT_FACTOR = 4;
const LONGEST_WAIT_MS = 3_600_000;
/** A player that has drawn this many frames, about a minute's worth, shows that the page can play video. */
const PROVEN_FRAMES = 1800;

export class Video {
  /** Whether the server should send video. */
  wanted = new Value(false);

  /** @type {VideoPlayer | null} */
  #player = null;
  #waiting = false;
  #waitMs = FIRST_WAIT_MS;
  #framesSinceFailure = 0;
  #draw;

  /** @param {(frame: HTMLVideoElement) => void} draw */
  constructor(draw) {
    this.#draw = (/** @type {HTMLVideoElement} */ frame) => {
      this.#framesSinceFailure++;
      draw(frame);
    };
    this.#decide();
    document.addEventListener('visibilitychange', () => this.#decide());
  }

  /**
   * @param {Uint8Array<ArrayBuffer>} fragment
   * @returns {Promise<boolean>} whether it, or a later frame, has been drawn
   */
  async play(fragment) {
    if (this.wanted.get() && isKeyFrame(fragment))
      this.#player ??= new VideoPlayer(this.#draw, () => this.#onFailure());
    return this.#player?.add(fragment) ?? false;
  }

  /** The frames so far will not be drawn. */
  skip() {
    this.#player?.skip();
  }

  /** Frees the player. The next key frame starts another. */
  stop() {
    this.#player?.close();
    this.#player = null;
  }

  /** A hidden page is shown no frames, which would look like a stall. */
  #decide() {
    const wanted = canPlayVideo() && !this.#waiting && !document.hidden;
    if (!wanted) this.stop();
    this.wanted.set(wanted);
  }

  #onFailure() {
    if (this.#framesSinceFailure >= PROVEN_FRAMES) this.#waitMs = FIRST_WAIT_MS;
    this.#framesSinceFailure = 0;
    this.#waiting = true;
    this.#decide();
    setTimeout(() => {
      this.#waiting = false;
      this.#decide();
    }, this.#waitMs);
    this.#waitMs = Math.min(this.#waitMs * WAIT_FACTOR, LONGEST_WAIT_MS);
  }
}
