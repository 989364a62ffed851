/**
 * An event emitter. The core notifies the interface only through these and through `Value`.
 * @template [T=void]
 */
export class Signal {
  /** @type {Set<(detail: T) => void>} */
  #listeners = new Set();

  /**
   * @param {(detail: T) => void} listener
   * @returns {() => void} stops it listening
   */
  listen(listener) {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  /**
   * @param {(detail: T) => boolean} [wanted]
   * @returns {Promise<T>} the next that it emits, of those that are wanted
   */
  next(wanted = () => true) {
    return new Promise((resolve) => {
      const listener = (/** @type {T} */ detail) =>
        wanted(detail) && this.#listeners.delete(listener) && resolve(detail);
      this.#listeners.add(listener);
    });
  }

  /** @param {T} detail */
  emit(detail) {
    for (const listener of this.#listeners) listener(detail);
  }
}

/**
 * Calls `watcher` now, and after every change to any of `values`.
 * @type {(values: Value<any>[], watcher: () => void) => void}
 */
export function watchAll(values, watcher) {
  let ready = false;
  for (const value of values) value.watch(() => ready && watcher());
  ready = true;
  watcher();
}

/**
 * A value that can be watched. Objects are replaced, never changed in place.
 * @template T
 */
export class Value {
  /** @type {Signal<T>} */
  #changed = new Signal();
  #current;

  /** @param {T} initial */
  constructor(initial) {
    this.#current = initial;
  }

  get() {
    return this.#current;
  }

  /** @param {T} next */
  set(next) {
    if (next === this.#current) return;
    this.#current = next;
    this.#changed.emit(next);
  }

  /**
   * Calls `watcher` now, and after every change.
   * @param {(value: T) => void} watcher
   */
  watch(watcher) {
    this.#changed.listen(watcher);
    watcher(this.#current);
  }
}
