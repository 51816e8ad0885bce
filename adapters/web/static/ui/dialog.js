// @ts-check
// The one dialog. It is redrawn from its own values as the table changes, so nothing typed in it is lost.

import { onChange } from "../server/state.js";
import { byId, h, iconButton, patch } from "./dom.js";

/** @typedef {{title: string, view: () => import("./dom.js").Child, onClose?: () => void, wide?: boolean}} Dialog */

/** @type {Dialog | null} */
let current = null;

/** @type {HTMLElement | undefined} */
let announcer;

const element = () => /** @type {HTMLDialogElement} */ (byId("dialog"));

let clickedInside = false;

/**
 * If a double click's first half closes the dialog, its second would hit whatever lay behind.
 * @param {MouseEvent} event
 */
function dropFallenClick(event) {
  if (event.detail <= 1) clickedInside = element().contains(/** @type {Node} */ (event.target));
  else if (clickedInside && !element().open) {
    event.stopPropagation();
    event.preventDefault();
  }
}

/**
 * `view()` gives the body. `onClose` is called however it ends, and `wide` suits a before and after.
 * @param {Dialog} dialog
 */
export function openDialog({ title, view, onClose, wide = false }) {
  const dialog = element();
  current?.onClose?.();
  current = { title, view, onClose };
  announcer = h("div.announcer.unseen", { role: "log" });
  dialog.replaceChildren();
  dialog.classList.toggle("wide", wide);
  document.addEventListener("click", dropFallenClick, true);
  dialog.oncancel = closeDialog;
  dialog.onclose = () => dialog.open || closeDialog();
  // A tap outside closes it, unless that would throw away typing.
  let typed = false;
  dialog.oninput = ({ target }) => {
    typed ||= /** @type {Element} */ (target).matches("textarea, [type=text], [type=number]");
  };
  dialog.onmousedown = ({ target, detail }) => void (target === dialog && detail === 1 && !typed && closeDialog());
  redraw();
  if (!dialog.open) dialog.showModal();
  focusFirst();
}

/** A view marks with `data-first` the control to begin at. */
export function focusFirst() {
  const dialog = element();
  const first = dialog.querySelector("[data-first]") ?? dialog.querySelector("h2");
  /** @type {HTMLElement} */ (first).focus({ preventScroll: true });
}

export function closeDialog() {
  const closing = current;
  current = null;
  closing?.onClose?.();
  element().close();
  // The control that opened it may have gone meanwhile, which would send the keyboard back to the top of the page.
  if (document.activeElement?.matches("body, dialog *")) document.querySelector("main")?.focus();
}

export function redraw() {
  if (!current) return;
  patch(
    element(),
    h(
      "header",
      null,
      h("h2", { id: "dialog-title", tabindex: -1 }, current.title),
      iconButton("close", "Close", closeDialog),
    ),
    h("div.body", null, current.view()),
    announcer,
  );
}

onChange(redraw);
