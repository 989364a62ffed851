// A sine wave from the device's loudspeaker. It uses only the nodes that a page on plain http may have.

/** In seconds: the time constant of every change. It is longer than the gap between readings, so none is heard as a step. */
const GLIDE = 0.07;
/** By this many time constants a fade is inaudible. */
const FADE = 8;
/** In hertz. Beyond these nothing is played, as nothing would be heard. */
const [LOWEST, HIGHEST] = [20, 20000];

export class Tone {
  #context = new AudioContext();
  #oscillator = this.#context.createOscillator();
  #gain = this.#context.createGain();
  #started = false;

  /** It starts silent. A browser allows it only in answer to a click or a key. */
  constructor() {
    this.#gain.gain.value = 0;
    this.#oscillator.connect(this.#gain).connect(this.#context.destination);
    // Safari makes a context suspended, even then.
    this.#context.resume().catch(() => {});
  }

  /**
   * @param {number} hertz
   * @param {number} volume from 0 to 1
   * @param {number} seconds after which it fades by itself, so that it cannot drone on if the page is told no more
   */
  play(hertz, volume, seconds) {
    const { currentTime, sampleRate } = this.#context;
    if (!(hertz >= LOWEST && hertz <= Math.min(HIGHEST, sampleRate / 2))) return this.mute();
    if (this.#started) this.#oscillator.frequency.setTargetAtTime(hertz, currentTime, GLIDE);
    else this.#start(hertz);
    this.#glideTo(volume);
    this.#gain.gain.setTargetAtTime(0, currentTime + seconds, GLIDE);
  }

  mute() {
    this.#glideTo(0);
  }

  /** Fades out, and gives the loudspeaker back. */
  close() {
    this.mute();
    setTimeout(() => this.#context.close(), 1000 * FADE * GLIDE);
  }

  /** @param {number} hertz */
  #start(hertz) {
    this.#started = true;
    this.#oscillator.frequency.value = hertz;
    this.#oscillator.start();
  }

  /** @param {number} volume */
  #glideTo(volume) {
    const { currentTime } = this.#context;
    this.#gain.gain.cancelScheduledValues(currentTime);
    this.#gain.gain.setTargetAtTime(volume, currentTime, GLIDE);
  }
}
