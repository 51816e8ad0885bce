// @ts-check
// What waits for the GM's word and is no part of the game: disputes and asks.

/** @import { Refusal } from "../commands/refusal.js" */
/** @import { Command, Data, Debt } from "../server/types.js" */

import { openEntry } from "../log/entry.js";
import { isSending, once, send } from "../server/outbox.js";
import { isGm, state } from "../server/state.js";
import { button, h, icon } from "../ui/dom.js";

/** @typedef {(refusal: Refusal | null) => void} Done */

/** @type {Record<string, string>} */
const ANSWERS = { Allow: "Allow", Deny: "Deny", Unask: "Take it back" };

/**
 * @param {string} label
 * @param {Command} command
 * @param {Done} done
 */
const answerView = (label, command, done) =>
  button(
    "",
    {
      "aria-disabled": isSending(),
      onclick: once(() => isSending() || send({ command }).then(() => done(null), done)),
    },
    label,
  );

/**
 * @param {Data} dispute
 * @param {Done} done
 */
const disputeView = ({ number, entry, by, reason }, done) =>
  h(
    "li.debt.shown.mine",
    { key: `dispute ${number}` },
    h("p", null, icon("flag"), ` ${by} disputes entry ${entry}: ${reason}`),
    h(
      "div.chips",
      null,
      answerView("Let the entry stand", { type: "Uphold", entry: String(entry) }, done),
      button("", { onclick: () => openEntry(entry) }, "Change the entry…"),
    ),
  );

/**
 * @param {Debt} ask
 * @param {Done} done
 */
const askView = ({ text, commands }, done) =>
  h(
    "li.debt.shown",
    { key: text, class: { mine: isGm() } },
    h("p", null, text),
    h(
      "div.chips",
      null,
      commands.map((command) => answerView(ANSWERS[command.type], command, done)),
    ),
  );

/** @param {Done} done */
export function requestViews(done) {
  const asks = state.owed.filter(({ commands }) => commands[0]?.type in ANSWERS);
  /** @type {Data[]} */
  const disputes = isGm() ? state.table.disputes : [];
  return [...disputes.map((each) => disputeView(each, done)), ...asks.map((each) => askView(each, done))];
}
