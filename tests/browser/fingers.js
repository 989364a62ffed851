// Fingers with their own clock, so that a gesture is as quick or as slow on a busy machine as on an idle one.

export class Fingers {
  #window;
  /** The times lie ahead of the page's, so that it never takes a wait for the test for a rest. */
  #time = Date.now() + 60_000;
  #down = new Map();

  constructor(window) {
    this.#window = window;
  }

  /** The present, as a pen's or a mouse's `timestamp`. */
  get now() {
    return this.#time / 1000;
  }

  wait(ms) {
    this.#time += ms;
  }

  /** Points are on the screen, and may have a `width`. */
  land(id, point) {
    this.#down.set(id, point);
    return this.#send('touchStart', this.#down);
  }

  /** Takes each finger of `targets`, by id, there in a straight line. */
  async slide(targets, ms, steps = 4) {
    const starts = new Map(this.#down);
    for (let step = 1; step <= steps; step++) {
      for (const [id, to] of Object.entries(targets)) {
        const from = starts.get(Number(id));
        const along = (axis) => from[axis] + (((to[axis] ?? from[axis]) - from[axis]) * step) / steps;
        this.#down.set(Number(id), { ...from, ...to, x: along('x'), y: along('y') });
      }
      this.wait(ms / steps);
      await this.#send('touchMove', this.#down);
    }
  }

  async lift(...ids) {
    for (const id of ids) {
      await this.#send('touchEnd', [[id, this.#down.get(id)]]);
      this.#down.delete(id);
    }
  }

  #send(type, fingers) {
    const touchPoints = [...fingers].map(([id, { x, y, width = 30 }]) => ({
      id,
      x,
      y,
      radiusX: width / 2,
      radiusY: width / 2,
    }));
    return this.#window.devtools.send('Input.dispatchTouchEvent', { type, touchPoints, timestamp: this.now });
  }
}
