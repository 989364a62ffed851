/**
 * Runs `action` at once, then at most every `ms`. The last call is never lost.
 * @type {(ms: number, action: () => void) => () => void}
 */
export function throttle(ms, action) {
  let cooling = false;
  let wanted = false;
  return function call() {
    wanted = cooling;
    if (cooling) return;
    cooling = true;
    action();
    setTimeout(() => {
      cooling = false;
      if (wanted) call();
    }, ms);
  };
}
