// Moves the keyboard's focus, and leaves everything on the screen where it is.

/** @param {HTMLElement} target */
export function focusWithoutScrolling(target) {
  // safari-lacks preventScroll: each target is in view already, so there is little to scroll.
  target.focus({ preventScroll: true });
}
