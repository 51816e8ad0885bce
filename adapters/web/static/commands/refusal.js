// @ts-check
// A refusal in the game's words, with each way out as a button.

/** @import { Command, Remedy, Submission } from "../server/types.js" */

import { isSending, once, send } from "../server/outbox.js";
import { change, isGm, state } from "../server/state.js";
import { button, h } from "../ui/dom.js";
import { labelled, textBox } from "../ui/fields.js";
import { inQuotes } from "../ui/words.js";
import { openForm } from "./form.js";
import { choiceFrom } from "./values.js";
import { plainly, remedyLabel } from "./wording.js";

/**
 * A Problem, or only a message for what the page itself refuses.
 * @typedef {object} Refusal
 * @property {string} message
 * @property {string} [code]
 * @property {string} [hint]
 * @property {boolean} [waivable]
 * @property {Remedy[]} [remedies]
 * @property {Submission} [refused]
 */

/**
 * What has been done about each refusal on show. `next` is the refusal that a way out met in its turn.
 * @type {WeakMap<Refusal, {reason: string, settled?: boolean, next?: Refusal}>}
 */
const progress = new WeakMap();

/**
 * Open a command's form, to be completed and sent.
 * @param {Command} command
 * @param {string} [title] What was tapped, if that says more than the verb does.
 */
export function openCommand(command, title) {
  const choice = choiceFrom(command, state.menu.commands);
  if (choice) openForm(title ?? choice.offer.label, [choice]);
  else change({ problem: { message: "That cannot be done just now." } });
}

/**
 * @param {Submission} refused
 * @param {string} reason
 * @returns {Submission}
 */
const waived = (refused, reason) =>
  refused.command
    ? { ...refused, command: { ...refused.command, anyway: reason } }
    : { ...refused, line: `${refused.line} anyway ${inQuotes(reason)}` };

/**
 * Put this beside the control that caused the refusal.
 * @param {Refusal | null | undefined} problem
 * @param {(finished: boolean) => void} [onRemedied] Called once a way out has been accepted. `finished` says that it
 *   took the refused action's place, so that there is nothing to try again.
 * @returns {HTMLElement | null}
 */
export function refusalView(problem, onRemedied = () => {}) {
  if (!problem) return null;
  const made = progress.get(problem) ?? { reason: "" };
  progress.set(problem, made);
  if (made.settled) return null;
  if (made.next)
    return refusalView(made.next, (finished) =>
      onRemedied(finished && made.next?.refused?.command?.type === problem.refused?.command?.type),
    );
  const { refused } = problem;

  /**
   * @param {Submission} body
   * @param {boolean} finished
   */
  async function attempt(body, finished) {
    if (isSending()) return;
    try {
      await send(body);
      made.settled = true;
      onRemedied(finished);
    } catch (refusal) {
      made.next = /** @type {Refusal} */ (refusal);
    }
    change();
  }

  /** @param {Remedy} remedy */
  function remedyView(remedy) {
    const { command, complete } = remedy;
    const finished = ["Ask", refused?.command?.type].includes(command.type);
    const onclick = once(() => (complete ? attempt({ command }, finished) : openCommand(command)));
    return button(
      "",
      { key: remedy.line, onclick, class: { primary: command.type === "Ask" } },
      remedyLabel(remedy, state.menu),
      !complete && "…",
    );
  }

  /** @param {Submission} body */
  function waiverView(body) {
    const allow = () => attempt(waived(body, made.reason.trim() || "The GM allows it"), true);
    const type = (/** @type {string} */ reason) => Object.assign(made, { reason });
    // Enter would otherwise send the form around this box, as it stands.
    const onkeydown = (/** @type {KeyboardEvent} */ event) => {
      if (event.key !== "Enter" || event.isComposing) return;
      event.preventDefault();
      allow();
    };
    return h(
      "div.link",
      null,
      labelled("Your reason, for the log", textBox(made.reason, type, { onkeydown })),
      button("", { onclick: once(allow) }, "Allow it anyway"),
    );
  }

  const { message, hint } = plainly(problem, state.menu);
  const ways = (problem.remedies ?? []).filter(
    ({ yours, complete, command }) => yours && (complete || choiceFrom(command, state.menu.commands)),
  );
  return h(
    "div.problem",
    { role: "alert" },
    h("p", null, h("strong", null, message), hint && ` ${hint}`),
    ways.length > 0 && h("div.chips", null, ways.map(remedyView)),
    problem.waivable && isGm() && (refused?.command || refused?.line) && waiverView(refused),
  );
}
