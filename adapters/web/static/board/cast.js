// @ts-check
// Fitting a large cast on a screen: a row of names to jump by, and briefer sheets on a shared screen.

/** @import { Panel } from "../server/types.js" */

import { button, byId, h } from "../ui/dom.js";
import { badge } from "./badges.js";

const FEW = 2;
/** Each leaves out more than the one before. cast.css says what. */
const DENSITIES = ["whole", "brief", "small", "tiny", "names"];

/**
 * @param {Panel[]} sheets
 * @param {string[]} cast
 */
export function castView(sheets, cast) {
  /** @param {Panel} panel */
  const view = ({ subject, title }) => {
    const jump = () =>
      byId("sheets")
        .querySelector(`[data-character="${CSS.escape(subject)}"]`)
        ?.scrollIntoView();
    return button(
      "",
      { key: subject, onclick: jump },
      h("span.unseen", null, "Go to "),
      badge(subject, title, cast),
      title,
    );
  };
  return sheets.length > FEW && h("nav.cast", { "aria-label": "Cast" }, sheets.map(view));
}

/** Nobody scrolls a shared screen, so it shows as much of each sheet as lets all of them be seen. */
export function fitCast() {
  const sheets = byId("sheets");
  for (const density of DENSITIES) {
    sheets.dataset.density = density;
    if (sheets.scrollHeight <= sheets.clientHeight + 1) return;
  }
}
