// What a ruling changes: before and after.

import { retold } from "../ui/dice.js";
import { h } from "../ui/dom.js";
import { capital, shown, titled, withCode } from "../ui/words.js";

export const isEmpty = ({ outcomes, dropped, changes, rejudged, unseen_from }) =>
  !(outcomes.length || dropped.length || changes.length || rejudged.length || unseen_from);

const outcomeView = ({ step, before, after }) =>
  h(
    "li",
    null,
    h("span.number", null, step),
    h("div", null, before && h("del", null, retold(before)), after && h("ins", null, retold(after))),
  );

const lostView = (how) => ({ step, text, reason }) =>
  h(
    "li",
    null,
    h("span.number", null, step),
    h("div", null, h("del", null, retold(text)), h("small", null, how, reason && [": ", withCode(reason)])),
  );

function changeView({ subject, path, before, after }) {
  const value = (each) => (path ? shown(each) : each ? "in play" : "gone");
  return h(
    "tr",
    null,
    h("th", { scope: "row" }, capital(subject), path && [" ", h("small", null, titled(path))]),
    h("td.before", null, value(before)),
    h("td.after", null, value(after)),
  );
}

export const planView = ({ plan }) => plan.map((sentence) => h("p", null, retold(sentence)));

export function differenceView(difference) {
  const { outcomes, dropped, lapsed, changes, rejudged, unseen_from } = difference;
  const columns = ["What", "Before", "After"].map((name) => h("th", { scope: "col" }, name));
  return h(
    "div.difference",
    null,
    planView(difference),
    changes.length > 0 &&
      h("table", null, h("thead", null, h("tr", null, columns)), h("tbody", null, changes.map(changeView))),
    h(
      "ol",
      null,
      outcomes.map(outcomeView),
      lapsed.map(lostView("Nothing is left for it to answer")),
      dropped.map(lostView("Dropped")),
    ),
    rejudged.length > 0 &&
      h("p.aside", null, `A rule has been corrected since these were played: ${rejudged.join(", ")}.`),
    unseen_from &&
      h("p.aside", null, `Entry ${unseen_from} needs dice that are not rolled yet, so the preview stops there.`),
  );
}
