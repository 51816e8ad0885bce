// @ts-check
// What a ruling or an undo changes: before and after.

import { listed } from "../desk/words.js";
import { retold } from "../ui/dice.js";
import { h } from "../ui/dom.js";
import { withCode } from "../ui/words.js";

/** @import { Data } from "../server/types.js" */
/** @import { Child } from "../ui/dom.js" */

/** @param {Data} difference */
export const isEmpty = ({ outcomes, dropped, shown, rejudged, unseen_from }) =>
  !(outcomes.length || dropped.length || shown.length || rejudged.length || unseen_from);

/** @type {(step: string, ...children: Child[]) => HTMLElement} */
const stepView = (step, ...children) => h("li", null, h("span.number", null, step), h("div", null, children));

/** @param {Data} outcome */
const outcomeView = ({ step, before, after }) =>
  stepView(step, before && h("del", null, retold(before)), after && h("ins", null, retold(after)));

/** @param {Data} lost */
const lostView = ({ step, text, reason }) =>
  stepView(step, h("del", null, retold(text || "Something hidden.")), reason && h("small", null, withCode(reason)));

/** @param {Data} change */
const changeView = ({ subject, label, before, after }) =>
  h(
    "tr",
    null,
    h("th", { scope: "row" }, subject || label, subject && label && [" ", h("small", null, label)]),
    h("td.before", null, before),
    h("td.after", null, after),
  );

/** @type {(heading: string, items: Child[]) => Child} */
const listView = (heading, items) =>
  items.length > 0 && h("div", { key: heading }, h("h3.label", null, heading), h("ol", null, items));

/** @param {Data} difference */
export function differenceView(difference) {
  const { plan, outcomes, dropped, lapsed, shown, rejudged, unseen_from } = difference;
  const columns = ["What", "Before", "After"].map((name) => h("th", { scope: "col" }, name));
  const sentences = plan.map((/** @type {string} */ sentence) => h("li", null, retold(sentence)));
  return h(
    "div.difference",
    null,
    sentences.length > 0 && h("ul.plan", null, sentences),
    shown.length > 0 &&
      h("table", null, h("thead", null, h("tr", null, columns)), h("tbody", null, shown.map(changeView))),
    listView("Dropped", dropped.map(lostView)),
    listView("Left with nothing to answer", lapsed.map(lostView)),
    listView("How the log reads", outcomes.map(outcomeView)),
    rejudged.length > 0 &&
      h("p.aside", null, `A rule has been corrected since these entries were played: ${listed(rejudged)}.`),
    unseen_from &&
      h("p.aside", null, `Entry ${unseen_from} needs dice that are not rolled yet, so the preview stops there.`),
  );
}
