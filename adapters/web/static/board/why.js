// @ts-check
// The entries that made a number what it is.

import { get } from "../server/api.js";
import { answerView, remote } from "../server/remote.js";
import { state, travel } from "../server/state.js";
import { closeDialog, openDialog, redraw } from "../ui/dialog.js";
import { retold } from "../ui/dice.js";
import { button, h } from "../ui/dom.js";

/** @import { Data, Panel } from "../server/types.js" */

const PAGE = 50;

/** @param {Data} cause */
function causeView({ step, before, was, now, text }) {
  const visit = () => {
    closeDialog();
    travel(Number.parseInt(step, 10));
  };
  return h(
    "li",
    null,
    h("span.value", null, before !== null && h("small", null, `${was} → `), now),
    h("p", null, retold(text)),
    button(".quiet", { onclick: visit, "aria-label": `See the table at entry ${step}` }, `#${step}`),
  );
}

/**
 * @param {Panel} panel
 * @param {string} label
 * @param {string} path
 */
export function openWhy(panel, label, path) {
  const query = { subject: panel.subject, path, at: state.past?.at, limit: PAGE };
  const causesBefore = remote(
    /** @type {(before?: string) => Promise<Data[]>} */ (before) => get("/why", { ...query, before }),
  );
  /** @type {string | undefined} */
  let before;

  /** @param {Data[]} causes */
  function causesView(causes) {
    const turnBack = () => {
      before = causes[0].step;
      redraw();
    };
    if (!causes.length) return h("p", null, before ? "Nothing came earlier." : "No entry has set it.");
    return [
      h("ol.causes", null, causes.toReversed().map(causeView)),
      causes.length === PAGE && button(".quiet", { onclick: turnBack }, "Earlier changes"),
    ];
  }

  openDialog({ title: `Why? ${panel.title}: ${label}`, view: () => answerView(causesBefore(before), causesView) });
}
