// @ts-check
// Buttons that send a command from a dialog, each with its refusal beside it.

import { refusalView } from "../commands/refusal.js";
import { isSending, once, send } from "../server/outbox.js";
import { state } from "../server/state.js";
import { redraw } from "../ui/dialog.js";
import { button, h, submitting } from "../ui/dom.js";
import { chip, group } from "../ui/fields.js";
import { listed } from "./words.js";

/** @import { Command, Submission } from "../server/types.js" */
/** @import { Child } from "../ui/dom.js" */

/** @type {{where: string, problem: any, onAccepted?: () => unknown} | null} */
let refused = null;
/** @type {string | null} */
let asking = null;

export function forgetRefusal() {
  refused = null;
  asking = null;
}

/**
 * @param {string} where
 * @param {any} problem
 * @param {() => unknown} [onAccepted]
 */
export function refuse(where, problem, onAccepted) {
  refused = { where, problem, onAccepted };
  redraw();
}

/**
 * @param {string} where Names the place whose `refusalAt` shows a refusal.
 * @param {Submission} submission
 * @param {() => unknown} [then] Runs once it is accepted.
 */
export async function submit(where, submission, then) {
  if (isSending()) return;
  forgetRefusal();
  try {
    await send(submission);
  } catch (problem) {
    return refuse(where, problem, then);
  }
  then?.();
  redraw();
}

/** @type {(where: string, command: Command, then?: () => unknown) => Promise<void>} */
export const act = (where, command, then) => submit(where, { command }, then);

/** @param {string} where */
export function refusalAt(where) {
  if (refused?.where !== where) return null;
  const { problem, onAccepted } = refused;
  return refusalView(problem, (finished) => {
    forgetRefusal();
    if (finished) onAccepted?.();
  });
}

/**
 * @param {Child} label
 * @param {() => unknown} onclick
 * @param {string} [name] For a screen reader, where several buttons have one label.
 */
export const sendButton = (label, onclick, name) =>
  button("", { onclick: once(onclick), "aria-disabled": isSending(), "aria-label": name }, label);

/**
 * A form whose one highlighted button sends it.
 * @param {object} form
 * @param {string} form.where
 * @param {Child} form.label
 * @param {() => unknown} form.onSubmit
 * @param {Child} [form.others] Lesser buttons.
 * @param {...Child} fields
 */
export const formView = ({ where, label, onSubmit, others }, ...fields) =>
  h(
    "form.stack",
    { key: where, onsubmit: submitting(onSubmit) },
    fields,
    refusalAt(where),
    h("div.buttons", null, others, h("button.primary", { "aria-disabled": isSending() }, label)),
  );

/**
 * A button for what no undo brings back. It asks first.
 * @param {object} step
 * @param {string} step.where
 * @param {string} step.label
 * @param {string} step.warning
 * @param {() => unknown} step.onConfirm
 */
export function confirming({ where, label, warning, onConfirm }) {
  /** @param {string | null} what */
  const ask = (what) => () => {
    asking = what;
    redraw();
    /** @type {HTMLElement | null} */ (document.querySelector("dialog .confirm button"))?.focus();
  };
  if (asking !== where) return button(".quiet", { key: where, onclick: ask(where) }, `${label}…`);
  return h(
    "div.confirm",
    { role: "group", "aria-label": warning },
    h("p", null, warning),
    h("div.chips", null, button("", { onclick: ask(null) }, "Keep it"), sendButton(label, onConfirm)),
  );
}

/** The seated players, other than the viewer. */
export const otherPlayers = () =>
  state.table.seats.filter((seat) => seat.role === "player" && seat.player !== state.me.player);

/**
 * Nobody is chosen at first, since a secret that is shown by mistake cannot be unread.
 * @typedef {string[] | "everyone" | undefined} Readers
 */

/**
 * @param {string} label
 * @param {Readers} readers
 * @param {(readers: Readers) => unknown} set
 */
export function readersView(label, readers, set) {
  const some = Array.isArray(readers) ? readers : [];
  /** @param {string} player */
  const toggle = (player) => () => {
    const chosen = some.includes(player) ? some.filter((each) => each !== player) : [...some, player];
    set(chosen.length ? chosen : undefined);
  };
  const all = readers === "everyone";
  return group(
    label,
    h(
      "div.chips",
      null,
      chip("checkbox", null, "The whole table", all, () => set(all ? undefined : "everyone")),
      otherPlayers().map(({ player }) => chip("checkbox", null, player, some.includes(player), toggle(player))),
    ),
  );
}

/** @param {Readers} readers */
export const toWhom = (readers) =>
  readers ? ` to ${readers === "everyone" ? "the whole table" : listed(readers)}` : "";

/**
 * Send a command that has a `to`, once its readers are chosen.
 * @param {string} where
 * @param {Command} command
 * @param {Readers} readers
 * @param {() => unknown} [then]
 */
export const actFor = (where, command, readers, then) =>
  readers
    ? act(where, readers === "everyone" ? command : { ...command, to: readers }, then)
    : refuse(where, { message: "Choose who will read it." });
