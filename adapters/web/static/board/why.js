// The entries that made a number what it is.

import { get } from "../server/api.js";
import { closeDialog, openDialog, redraw } from "../ui/dialog.js";
import { retold } from "../ui/dice.js";
import { button, h } from "../ui/dom.js";
import { state, travel } from "../server/state.js";
import { problemView, shown } from "../ui/words.js";

const LATEST = 200;

function causeView({ step, before, after, text }) {
  const visit = () => {
    closeDialog();
    travel(parseInt(step, 10));
  };
  return h(
    "li",
    null,
    h("span.value", null, before !== null && h("small", null, `${shown(before)} → `), shown(after)),
    h("p", null, retold(text)),
    button(".quiet", { onclick: visit, "aria-label": `See the table at entry ${step}` }, `#${step}`),
  );
}

const causesView = (causes) => [
  causes.length
    ? h("ol.causes", null, causes.slice(-LATEST).reverse().map(causeView))
    : h("p", null, "No entry has set it."),
  causes.length > LATEST && h("p.faint", null, `These are the latest ${LATEST} of ${causes.length} changes.`),
];

export function openWhy(panel, label, path) {
  let view = () => h("p.faint", null, "Looking through the log…");
  openDialog({ title: `Why? ${panel.title}: ${label}`, view: () => view() });
  get("/why", { subject: panel.subject, path, at: state.past?.at })
    .then((causes) => (view = () => causesView(causes)))
    .catch((problem) => (view = () => problemView(problem)))
    .finally(redraw);
}
