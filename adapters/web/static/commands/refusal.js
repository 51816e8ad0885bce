// @ts-check
// A refusal, with each way out as a button.

/** @import { Command, Remedy } from "../server/types.js" */

import { isSending, once, send } from "../server/outbox.js";
import { change, state } from "../server/state.js";
import { button, h } from "../ui/dom.js";
import { lineLabel, withCode } from "../ui/words.js";
import { openForm, verbLabel } from "./form.js";
import { choiceFrom } from "./values.js";

/**
 * A Problem, or only a message for what the page itself refuses.
 * @typedef {{message: string, hint?: string, waivable?: boolean, remedies?: Remedy[], command?: Command}} Refusal
 */

/**
 * Open a command's form, to be completed and sent.
 * @param {Command} command
 */
export function openCommand(command) {
  const choice = choiceFrom(command, state.menu.commands);
  if (!choice) return change({ problem: { message: "That cannot be done just now." } });
  openForm(verbLabel(choice.offer), [choice]);
}

/**
 * Put this beside the control that caused the refusal.
 * @param {Refusal | null | undefined} problem
 * @param {(remedy: Remedy) => void} [onRemedied] Called once a remedy has been accepted, to clear the refusal.
 */
export function refusalView(problem, onRemedied = () => {}) {
  if (!problem) return null;
  /** @param {Remedy} remedy */
  const take = (remedy) => {
    if (!remedy.complete) return openCommand(remedy.command);
    if (isSending()) return;
    send({ command: remedy.command }).then(
      () => {
        onRemedied(remedy);
        change();
      },
      (refusal) => change({ problem: refusal }),
    );
  };
  const ways = (problem.remedies ?? [])
    .filter((remedy) => remedy.yours)
    .map((remedy) =>
      button("", { key: remedy.line, onclick: once(() => take(remedy)) }, remedy.label || lineLabel(remedy.line)),
    );
  return h(
    "div.problem",
    { role: "alert" },
    h("p", null, h("strong", null, withCode(problem.message)), problem.hint && [" ", withCode(problem.hint)]),
    ways.length > 0 && h("div.chips", null, ways),
  );
}
