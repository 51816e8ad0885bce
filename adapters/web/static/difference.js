// What a ruling changes: before and after.

import { retold } from "./dice.js";
import { h } from "./dom.js";
import { capital, shown, titled, withCode } from "./words.js";

export const isEmpty = ({ outcomes, dropped, changes, rejudged, unseen_from }) =>
  !(outcomes.length || dropped.length || changes.length || rejudged.length || unseen_from);

const outcomeView = ({ step, before, after }) =>
  h(
    "li",
    null,
    h("span.number", null, step),
    h("div", null, before && h("del", null, retold(before)), after && h("ins", null, retold(after))),
  );

const droppedView = ({ step, text, reason }) =>
  h(
    "li",
    null,
    h("span.number", null, step),
    h("div", null, h("del", null, retold(text)), h("small", null, "Dropped", reason && [": ", withCode(reason)])),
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

export function differenceView({ outcomes, dropped, changes, rejudged, unseen_from }) {
  const columns = ["What", "Before", "After"].map((name) => h("th", { scope: "col" }, name));
  return h(
    "div.difference",
    null,
    changes.length > 0 &&
      h("table", null, h("thead", null, h("tr", null, columns)), h("tbody", null, changes.map(changeView))),
    h("ol", null, outcomes.map(outcomeView), dropped.map(droppedView)),
    rejudged.length > 0 &&
      h("p.aside", null, `A rule has been corrected since these were played: ${rejudged.join(", ")}.`),
    unseen_from &&
      h("p.aside", null, `Entry ${unseen_from} needs dice that are not rolled yet, so the preview stops there.`),
  );
}
