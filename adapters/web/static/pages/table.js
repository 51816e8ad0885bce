// The table page: wires the parts together.

import { drawBanners, drawBoard, titleView } from "../board/board.js";
import { drawCommand, restoreCommand } from "../commands/command.js";
import { button, byId, h, icon, iconButton, patch } from "../ui/dom.js";
import { openEntry, restoreEntry } from "../log/entry.js";
import { openFiles } from "../files/files.js";
import { openForm, restoreForm } from "../commands/form.js";
import { drawLog, watchLog } from "../log/log.js";
import { choicesFor } from "../commands/offers.js";
import { isSending, once, resume, send } from "../server/outbox.js";
import { openPalette } from "../commands/palette.js";
import { openPeople } from "../hosting/people.js";
import { drawPrompt } from "../roll/prompt.js";
import { change, connect, head, isGm, onChange, state } from "../server/state.js";
import { browser, tab } from "../ui/storage.js";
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

function switchTheme() {
  const root = document.documentElement;
  const dark = root.dataset.theme ? root.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  root.dataset.theme = dark ? "light" : "dark";
  browser.set("theme", root.dataset.theme);
}

/** It names the entry last seen, so that it can never take back a move that was made meanwhile. */
const rewind = (line) =>
  once(
    () =>
      isSending() ||
      send({ line, last_seen: head() }).then(
        () => change({ problem: null }),
        (problem) => change({ problem }),
      ),
  );

const tool = (name, label, onclick, classes = "") =>
  button(`.tool.worded${classes}`, { key: name, onclick, "aria-label": label }, icon(name), h("span", null, label));

function drawBar() {
  const { me, entries } = state;
  const plays = me.role !== "spectator";
  const undone = entries
    .findLast((entry) => entry.changes_game || entry.difference)
    ?.events.some((event) => event.type === "Undone");
  patch(
    byId("bar"),
    titleView(me.campaign),
    h("span.tag.seat", null, me.player || "Spectator", isGm() && me.player !== "GM" && " (GM)"),
    plays && undone && tool("redo", "Redo", rewind("redo")),
    plays && tool("undo", "Undo", rewind("undo")),
    isGm() && tool("people", "Players", openPeople),
    tool("files", "Files", openFiles),
    iconButton("theme", "Switch theme", switchTheme),
    plays && tool("add", "Actions", openPalette, ".primary"),
  );
}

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
