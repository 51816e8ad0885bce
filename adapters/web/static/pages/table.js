// The table page: wires the parts together.

import { drawBar } from "./bar.js";
import { drawBanners, drawBoard } from "../board/board.js";
import { drawCommand, restoreCommand } from "../commands/command.js";
import { button, byId, icon, patch } from "../ui/dom.js";
import { openEntry, restoreEntry } from "../log/entry.js";
import { openForm, restoreForm } from "../commands/form.js";
import { drawLog, watchLog } from "../log/log.js";
import { choicesFor } from "../commands/offers.js";
import { resume } from "../server/outbox.js";
import { openPalette } from "../commands/palette.js";
import { drawPrompt } from "../roll/prompt.js";
import { connect, isGm, onChange, state } from "../server/state.js";
import { tab } from "../ui/storage.js";
import { drawTimeline } from "../log/timeline.js";
import { openWhy } from "../board/why.js";
import { wingsView } from "../board/wings.js";

const VIEWS = { scene: "Scene", sheets: "Sheets", log: "Log" };
const INVITATION = "No characters yet. Invite the players to make theirs, or import them under Files.";

const taps = {
  thing(panel, thing, title) {
    if (state.past || !choicesFor(panel, thing).length) return undefined;
    const whose = panel.kind === "table" || title === panel.title ? "" : `${panel.title}: `;
    return () => openForm(whose + title, choicesFor(panel, thing));
  },
  why: (panel, label, path) => () => openWhy(panel, label, path),
};

/** A narrow screen shows one part of the table at a time. */
function showView(view) {
  byId("table").dataset.view = view;
  tab.set("view", view);
  const each = ([name, label]) =>
    button("", { "aria-pressed": name === view, onclick: () => showView(name) }, icon(name), label);
  patch(byId("views"), Object.entries(VIEWS).map(each));
}

function draw() {
  drawBanners();
  if (!state.me) return;
  drawBar();
  drawBoard({ taps, ...(isGm() && { invitation: INVITATION, below: wingsView(taps) }) });
  drawTimeline();
  drawLog((entry) => openEntry(entry.number, { place: entry.place }));
  drawCommand();
  const waiting = drawPrompt();
  document.title = `${waiting ? "● Your move · " : ""}${state.me.campaign} · fatelog`;
}

function shortcut(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || event.target.closest("dialog, input, select")) return;
  if (event.key === "/") {
    showView("log");
    byId("line")?.focus();
  } else if (event.key === "." && state.menu.commands.length) openPalette();
  else return;
  event.preventDefault();
}

showView(tab.get("view") ?? "sheets");
watchLog();
onChange(draw);
await connect();
if (state.me) {
  addEventListener("keydown", shortcut);
  await resume();
  restoreCommand();
  restoreForm();
  restoreEntry();
}
