// @ts-check
// The table's top bar.

import { openAudit } from "../audit/page.js";
import { titleView } from "../board/board.js";
import { openPalette } from "../commands/palette.js";
import { deskItem } from "../desk/desk.js";
import { openFiles } from "../files/files.js";
import { openPeople } from "../hosting/people.js";
import { rewindItems } from "../log/undo.js";
import { isGm, state } from "../server/state.js";
import { closeDialog, openDialog } from "../ui/dialog.js";
import { button, byId, h, icon, patch } from "../ui/dom.js";
import { browser } from "../ui/storage.js";

/**
 * @typedef {object} BarItem
 * @property {string} icon A name in templates/icons.html.
 * @property {string} label
 * @property {(event: MouseEvent) => unknown} onclick
 * @property {boolean} [shown]
 * @property {boolean} [pinned] Whether it stays in the bar on a narrow screen. The others go into a menu.
 * @property {number} [count] How many things wait there.
 */

const plays = () => state.me.role !== "spectator";

/** @returns {BarItem[]} */
const items = () => [
  ...rewindItems(),
  deskItem(),
  { icon: "people", label: "Players", onclick: openPeople, shown: isGm() },
  { icon: "files", label: "Files", onclick: openFiles },
  { icon: "audit", label: "Audit", onclick: openAudit },
  { icon: "theme", label: "Switch theme", onclick: switchTheme },
];

function switchTheme() {
  const root = document.documentElement;
  const dark = root.dataset.theme ? root.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  root.dataset.theme = dark ? "light" : "dark";
  browser.set("theme", root.dataset.theme);
}

/** @param {BarItem} item */
const itemView = ({ icon: name, label, onclick, count }, classes = "") =>
  button(
    `.tool.worded${classes}`,
    { key: name, onclick, title: label, "aria-label": count ? `${label}, ${count} waiting` : label },
    icon(name),
    h("span", null, label),
    count ? h("b.count", null, count) : null,
  );

const shownItems = () => items().filter((item) => item.shown !== false);

function openMenu() {
  /** @param {BarItem} item */
  const rowView = (item) => {
    const onclick = (/** @type {MouseEvent} */ event) => {
      closeDialog();
      item.onclick(event);
    };
    return h("li", { key: item.icon }, itemView({ ...item, onclick }));
  };
  openDialog({ title: "Menu", view: () => h("ul.menu.bar-menu", null, shownItems().map(rowView)) });
}

export function drawBar() {
  const waiting = shownItems().reduce((sum, { pinned, count = 0 }) => sum + (pinned ? 0 : count), 0);
  const { me } = state;
  patch(
    byId("bar"),
    titleView(me.campaign),
    h(
      "span.tag.seat",
      { class: { secret: isGm() } },
      h("span.unseen", null, "Your seat: "),
      me.player || "Spectator",
      isGm() && me.player !== "GM" && " (GM)",
    ),
    shownItems().map((item) => itemView(item, item.pinned ? ".pinned" : ".spare")),
    itemView({ icon: "menu", label: "Menu", onclick: openMenu, count: waiting }, ".overflow"),
    plays() && itemView({ icon: "add", label: "Actions", onclick: openPalette }, ".primary"),
  );
}
