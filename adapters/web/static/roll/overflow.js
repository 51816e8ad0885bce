// @ts-check
// A dock that ends neatly between two choices looks complete, so it says when there is more below.

/** Less than this many pixels is only padding. */
const SLACK = 16;

/** @param {Event} event */
const onChange = ({ currentTarget }) => markOverflow(/** @type {HTMLElement} */ (currentTarget));

/**
 * Call it after each drawing. Scrolling and unfolding then keep the mark up to date.
 * @param {HTMLElement} dock
 */
export function markOverflow(dock) {
  // Adding the same listener again does nothing.
  dock.addEventListener("scroll", onChange, { passive: true });
  dock.addEventListener("toggle", onChange, { capture: true });
  dock.classList.toggle("more", dock.scrollHeight - dock.scrollTop - dock.clientHeight > SLACK);
}
