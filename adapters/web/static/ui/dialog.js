// The one dialog. It is redrawn from its own values as the table changes, so nothing typed in it is lost.

import { byId, h, iconButton, patch } from "./dom.js";
import { onChange } from "../server/state.js";

let current = null;

/** `view()` gives the body. `onClose` is called however it ends, and `wide` suits a before and after. */
export function openDialog({ title, view, onClose, wide = false }) {
  const dialog = byId("dialog");
  current?.onClose?.();
  current = { title, view, onClose };
  dialog.replaceChildren();
  dialog.classList.toggle("wide", wide);
  dialog.oncancel = closeDialog;
  dialog.onclose = () => dialog.open || closeDialog();
  // A tap outside closes it, unless that would throw away typing.
  let typed = false;
  dialog.oninput = ({ target }) => (typed ||= ["text", "number"].includes(target.type));
  dialog.onmousedown = ({ target, detail }) => void (target === dialog && detail === 1 && !typed && closeDialog());
  redraw();
  if (!dialog.open) dialog.showModal();
  focusFirst();
}

/** A view marks with `data-first` the control to begin at. */
export function focusFirst() {
  const dialog = byId("dialog");
  (dialog.querySelector("[data-first]") ?? dialog.querySelector("h2")).focus({ preventScroll: true });
}

export function closeDialog() {
  const closing = current;
  current = null;
  closing?.onClose?.();
  byId("dialog").close();
}

export function redraw() {
  if (!current) return;
  patch(
    byId("dialog"),
    h(
      "header",
      null,
      h("h2", { id: "dialog-title", tabindex: -1 }, current.title),
      iconButton("close", "Close", closeDialog),
    ),
    h("div.body", null, current.view()),
  );
}

onChange(redraw);
