// @ts-check
// A ruling, from what the GM has chosen to the line that makes it.

import { counted, listed } from "../desk/words.js";
import { inQuotes } from "../ui/words.js";

/** @import { Data } from "../server/types.js" */

/**
 * @typedef {object} Ruling
 * @property {string} ref
 * @property {string} action "replace", "strike", "insert" or "undo_to".
 * @property {string} reason
 * @property {boolean} mending Whether later play is mended if it no longer fits. Otherwise it is dropped.
 * @property {{step: string, after: string | null, line: string, text: string}[]} answers
 *   The GM's own answers, in place of those that mending would supply.
 */

/**
 * @param {Ruling} ruling
 * @param {string | undefined} move The line that it puts in.
 * @param {string[]} [consents]
 */
export function lineOf({ ref, action, reason, answers }, move, consents = []) {
  const because = reason.trim() ? [`because ${inQuotes(reason)}`] : [];
  if (action === "undo_to") return ["undo to", ref, ...because].join(" ");
  const verb = action === "insert" ? "insert after" : "overrule";
  const first = [verb, ref, ...because, ...consents, ...(move ? ["with", move] : [])].join(" ");
  const others = answers.map(({ step, after, line }) =>
    after ? `insert after ${after} with ${line}` : `overrule ${step} with ${line}`,
  );
  return [first, ...others].join("; ");
}

/**
 * What a ruling would do as the GM has chosen, what it must consent to, and a label for its button that says so.
 * @param {Ruling} ruling
 * @param {Data} preview Of the ruling with no consent.
 */
export function outcomeOf({ action, mending }, preview) {
  const mends = Boolean(preview.mended) && mending;
  const difference = mends ? preview.mended : preview;
  const lost = difference.dropped.length;
  const consents = [mends ? "mending" : lost && "dropping", difference.rejudged.length && "rejudging"];
  const label = [
    { insert: "Insert it", undo_to: "Undo back to here" }[action] ?? "Overrule",
    mends && "mend later play",
    lost && `drop ${counted(lost, "entry", "entries")}`,
    difference.rejudged.length && "apply the corrected rule",
  ];
  return {
    difference,
    consents: consents.filter((each) => typeof each === "string"),
    label: listed(label.filter((each) => typeof each === "string")),
  };
}
