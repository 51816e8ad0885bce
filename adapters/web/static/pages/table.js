// @ts-check
// The table page: wires the parts together.

import { witness } from "../audit/witness.js";
import { drawBoard } from "../board/board.js";
import { openWhy } from "../board/why.js";
import { wingsView } from "../board/wings.js";
import { drawCommand, restoreCommand } from "../commands/command.js";
import { restoreForm } from "../commands/form.js";
import { openPalette } from "../commands/palette.js";
import { openPage, restoreDesk } from "../desk/desk.js";
import { openPeople } from "../hosting/people.js";
import { drawWelcome } from "../hosting/welcome.js";
import { openEntry, restoreEntry } from "../log/entry.js";
import { drawLog, watchLog } from "../log/log.js";
import { drawTimeline } from "../log/timeline.js";
import { drawPrompt } from "../roll/prompt.js";
import { isTappable, openTap } from "../roll/tapping.js";
import { resume } from "../server/outbox.js";
import { connect, isGm, onChange, state } from "../server/state.js";
import { restoreEditor } from "../sheet/editor.js";
import { newCharacterView, sheetTaps } from "../sheet/links.js";
import { button, byId, icon, patch } from "../ui/dom.js";
import { tab } from "../ui/storage.js";
import { drawBanners } from "./banners.js";
import { drawBar } from "./bar.js";

const VIEWS = { scene: "Scene", sheets: "Sheets", log: "Log" };

/** @type {import("../board/widgets.js").Taps} */
const taps = {
  ...sheetTaps,
  thing(panel, { kind, id }, title, why) {
    const thing = { kind, id };
    if (!isTappable(panel, thing)) return undefined;
    const whose = panel.kind === "table" || title === panel.title ? "" : `${panel.title}: `;
    return () => openTap(panel, thing, whose + title, undefined, why);
  },
  why: (panel, label, path) => () => openWhy(panel, label, path),
};

/**
 * A narrow screen shows one part of the table at a time.
 * @param {string} view
 */
function showView(view) {
  byId("table").dataset.view = view;
  tab.set("view", view);
  const each = (/** @type {string[]} */ [name, label]) =>
    button("", { "aria-pressed": name === view, onclick: () => showView(name) }, icon(name), label);
  patch(byId("views"), Object.entries(VIEWS).map(each));
}

function draw() {
  drawBanners();
  if (!state.me) return;
  drawBar();
  drawWelcome();
  drawBoard({ taps, ...(isGm() && { below: [newCharacterView(), wingsView(taps)] }) });
  drawTimeline();
  drawLog({ onEntry: openEntry, onPage: openPage });
  drawCommand();
  const waiting = drawPrompt();
  document.title = `${waiting ? "● Your move · " : ""}${state.me.campaign} · fatelog`;
}

/** @param {KeyboardEvent} event */
function shortcut(event) {
  if (
    event.ctrlKey ||
    event.metaKey ||
    event.altKey ||
    /** @type {Element} */ (event.target).closest("dialog, input, select, textarea")
  )
    return;
  if (event.key === "/") {
    showView("log");
    byId("line")?.focus();
  } else if (event.key === "." && state.menu.commands.length) openPalette();
  else return;
  event.preventDefault();
}

// A skip link's target may be a part that a narrow screen has hidden.
for (const link of document.querySelectorAll("a[data-view]"))
  link.addEventListener("click", () => showView(link.getAttribute("data-view") ?? ""));
showView(tab.get("view") ?? "sheets");
watchLog();
witness();
onChange(draw);
await connect();
if (state.me) {
  addEventListener("keydown", shortcut);
  await resume();
  restoreCommand();
  restoreForm();
  restoreEntry();
  restoreDesk();
  restoreEditor();
  if (location.hash === "#players" && isGm()) {
    history.replaceState(null, "", location.pathname);
    openPeople();
  }
}
