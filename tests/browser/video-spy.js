// Watches what a page draws into its picture, and makes its video fail on demand.

/**
 * Runs in the page before its own scripts, and leaves `spy` there.
 * @param {{ x: number, y: number }} point whose colour is noted after each drawing
 */
export function installSpy(point) {
  const retries = [];
  const spy = (window.spy = {
    /** One of `no codec`, `no autoplay`, `bad data`, `stall` and `lag`, or null. */
    fault: 'no codec',
    /** Each has `isVideo`, the `width` of its source, and the `color` at the point. */
    drawings: [],
    /** How often the page has given video up. */
    failures: 0,
    /** How often it has connected. */
    greetings: 0,
    /** Ends the page's wait after a failure. */
    retry: () => retries.splice(0).forEach((retry) => retry()),
    setHidden(hidden) {
      Object.defineProperty(document, 'hidden', { value: hidden, configurable: true });
      document.dispatchEvent(new Event('visibilitychange'));
    },
  });

  /** `replacement` gets a function that calls the original method, and then the arguments. */
  function wrap(owner, name, replacement) {
    const original = owner[name];
    owner[name] = function (...parts) {
      return replacement.call(this, (...changed) => original.apply(this, changed.length ? changed : parts), ...parts);
    };
  }

  wrap(CanvasRenderingContext2D.prototype, 'drawImage', function (draw, source) {
    draw();
    if (this.canvas !== document.querySelector('.sheet canvas')) return;
    const color = [...this.getImageData(point.x, point.y, 1, 1).data.subarray(0, 3)];
    spy.drawings.push({ isVideo: source instanceof HTMLVideoElement, width: source.videoWidth ?? source.width, color });
  });

  wrap(WebSocket.prototype, 'send', (send, text) => {
    if (JSON.parse(text).type === 'hello') spy.greetings++;
    send();
  });

  // The test decides when the page tries again, and a busy machine does not count as a stall.
  wrap(window, 'setTimeout', (start, action, ms) => {
    const caller = /core\/([\w-]+)\.js/.exec(new Error().stack)?.[1];
    if (caller === 'video-player' && spy.fault !== 'stall') return start(action, ms + 60_000);
    if (caller !== 'video') return start();
    spy.failures++;
    return void retries.push(action);
  });

  wrap(MediaSource, 'isTypeSupported', (ask) => spy.fault !== 'no codec' && ask());
  wrap(HTMLMediaElement.prototype, 'play', (play) =>
    spy.fault === 'no autoplay' ? Promise.reject(new DOMException('Refused', 'NotAllowedError')) : play(),
  );
  wrap(SourceBuffer.prototype, 'appendBuffer', (append, bytes) => {
    // The bad data is a box that is shorter than its own header.
    if (spy.fault !== 'stall') append(spy.fault === 'bad data' ? bytes.map((_, i) => (i === 3 ? 4 : 0)) : bytes);
  });
  wrap(HTMLVideoElement.prototype, 'requestVideoFrameCallback', (request, callback) =>
    spy.fault === 'lag' ? request((...parts) => setTimeout(callback, 250, ...parts)) : request(),
  );
}
