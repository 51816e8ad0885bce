// @ts-check
// Drawing a panel.

/** @import { Data, Panel } from "../server/types.js" */
/** @import { Taps } from "./widgets.js" */

import { button, h, iconButton } from "../ui/dom.js";
import { capital } from "../ui/words.js";
import { badge, hue } from "./badges.js";
import { hiddenMark, WIDGETS } from "./widgets.js";

export { hiddenMark };
/** @type {Taps} */
export const NO_TAPS = {};

/**
 * @param {Panel} panel
 * @param {Taps} taps
 * @param {Data[]} links
 */
function linksView(panel, taps, links) {
  const buttons = links.flatMap((link) => {
    const onclick = taps.link?.(panel, link);
    return onclick ? button(link.waiting ? ".undone" : ".quiet", { key: link.label, onclick }, link.label) : [];
  });
  return buttons.length > 0 && h("div.chips.shortcuts", { key: `links ${links[0].waiting}` }, buttons);
}

/**
 * @param {Panel} panel
 * @param {object} [options]
 * @param {Taps} [options.taps]
 * @param {boolean} [options.own] It opens the long lists of ratings.
 * @param {string | false} [options.player] Who plays the sheet.
 * @param {string[]} [options.cast] The sheets' ids.
 */
export function panelView(panel, { taps = NO_TAPS, own = false, player = "", cast = [] } = {}) {
  const sheet = panel.kind !== "table";
  const tap = sheet && taps.thing?.(panel, { kind: "character", id: panel.subject }, panel.title);
  const edit = taps.edit?.(panel);
  const subtitle = [player, capital(panel.subtitle)].filter(Boolean).join(" · ");
  /** @type {Data[]} */
  const links = [
    ...(sheet && taps.unsaved?.(panel) ? [{ label: "Unsaved changes", page: "sheet", waiting: true }] : []),
    ...panel.links,
  ];
  return h(
    "article.card.panel",
    {
      key: panel.subject,
      "aria-label": panel.title,
      "data-subject": sheet ? panel.kind : panel.subject,
      "data-character": sheet && panel.subject,
      class: { veiled: panel.hidden },
      style: sheet ? hue(panel.subject, cast) : {},
    },
    h(
      "header",
      null,
      sheet && badge(panel.subject, panel.title, cast),
      h("div", null, h("h2", null, panel.title), subtitle && h("p", null, subtitle)),
      panel.hidden && !sheet && hiddenMark(),
      edit && iconButton("edit", `Edit ${panel.title}`, edit, { key: "edit" }),
      tap && iconButton("more", `Actions for ${panel.title}`, tap),
    ),
    linksView(
      panel,
      taps,
      links.filter((link) => link.waiting),
    ),
    panel.widgets.map((widget) => WIDGETS[widget.type](widget, { panel, taps, own, cast })),
    linksView(
      panel,
      taps,
      links.filter((link) => !link.waiting),
    ),
  );
}
