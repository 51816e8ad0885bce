// @ts-check
// Moving the cursor about the editor.

import { byId } from "../ui/dom.js";

const CONTROLS = "input, textarea, button:not([tabindex])";

/** @param {string} place */
export function goTo(place) {
  const found = byId("dialog").querySelector(`[data-place="${CSS.escape(place)}"]`);
  const details = found?.closest("details");
  if (details) details.open = true;
  const control = /** @type {HTMLElement | null | undefined} */ (
    found?.matches(CONTROLS) ? found : found?.querySelector(CONTROLS)
  );
  control?.focus({ preventScroll: true });
  found?.scrollIntoView({ block: "nearest" });
}

/**
 * Enter goes on to the next box, as on paper. It never saves a half-written sheet.
 * @param {KeyboardEvent} event
 */
export function nextOnEnter(event) {
  const box = /** @type {HTMLElement} */ (event.target);
  if (event.key !== "Enter" || event.isComposing || !box.matches("input[type=text]")) return;
  const boxes = /** @type {HTMLElement[]} */ ([...byId("dialog").querySelectorAll(".editor input[type=text]")]);
  const scope = box.closest(".cells, .part:not(.first)") ?? byId("dialog");
  const next = boxes
    .slice(boxes.indexOf(box) + 1)
    .find((each) => scope.contains(each) && !each.closest("details:not([open])"));
  if (next) next.focus();
  else if (matchMedia("(pointer: coarse)").matches) box.blur(); // which puts the keyboard away
}
