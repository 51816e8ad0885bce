// @ts-check
// The desk: all that is kept beside the game. The GM has the whole of it, and a player their side.

import { isMine } from "../commands/offers.js";
import { change, head, isGm, state } from "../server/state.js";
import { closeDialog, openDialog } from "../ui/dialog.js";
import { button, h } from "../ui/dom.js";
import { browser } from "../ui/storage.js";
import { countdownsLabel, countdownsView } from "./countdowns.js";
import { draftOf } from "./drafts.js";
import { handoutsView } from "./handouts.js";
import { houseRulesView } from "./house-rules.js";
import { notebookView, showPage } from "./notebook.js";
import { turnToPage } from "./page.js";
import { recapView } from "./recap.js";
import { requestsView } from "./requests.js";
import { scenesView } from "./scenes.js";
import { searchView } from "./search.js";
import { shelfView } from "./shelf.js";
import { unreadCounts } from "./unread.js";
import { whispersView } from "./whispers.js";

const GM = ["gm"];
const SEATED = ["gm", "player"];
const ANYBODY = [...SEATED, "spectator"];

const SECTIONS = [
  { id: "shelf", label: "Shelf", roles: GM, view: shelfView, verbs: ["CopyPrep", "Unprepare", "Shelve"] },
  { id: "scenes", label: "Scenes", roles: GM, view: scenesView },
  { id: "countdowns", label: "Countdowns", roles: GM, view: countdownsView },
  { id: "notebook", label: "Notebook", roles: ANYBODY, view: notebookView, verbs: ["WritePage"] },
  { id: "handouts", label: "Handouts", roles: ANYBODY, view: handoutsView, verbs: ["GiveHandout"] },
  { id: "whispers", label: "Whispers", roles: SEATED, view: whispersView, verbs: ["Whisper"] },
  { id: "requests", label: "Requests", roles: SEATED, view: requestsView, verbs: ["Allow", "Deny", "Unask"] },
  { id: "search", label: "Search", roles: ANYBODY, view: () => searchView(openPage) },
  { id: "recap", label: "Recap", roles: ANYBODY, view: recapView },
  { id: "rules", label: "House rules", roles: GM, view: houseRulesView, verbs: ["House"] },
];

const { values, edit } = draftOf("desk", { open: false, section: "" });

const ownSections = () => SECTIONS.filter(({ roles }) => roles.includes(state.me.role));
const seenKey = () => `seen:${state.me.campaign}:${state.me.player}`;

/** @returns {Record<string, number>} */
function waiting() {
  const { me, entries, table } = state;
  const requests = isGm() ? table.asks.length + table.disputes.length : 0;
  return { ...unreadCounts(entries, me, browser.get(seenKey()) ?? {}), requests };
}

/** @param {string} section */
function turnTo(section) {
  edit({ section });
  turnToPage(0);
  // The search box takes the focus. Otherwise it stays among the sections, for the keyboard to go on from.
  const current = /** @type {HTMLElement} */ (document.querySelector(".desk nav [aria-current=true]"));
  if (section !== "search") current.focus();
}

/** The desk covers the prompt, so it says when the table has come to wait for this seat. */
function awaitedView() {
  const debt = state.owed.find((each) => each.blocking && isMine(each));
  return h(
    "div.awaited",
    { role: "status" },
    debt && [h("p", null, debt.text), button("", { onclick: closeDialog }, "Back to the table")],
  );
}

function view() {
  const sections = ownSections();
  const current = sections.find(({ id }) => id === values.section) ?? sections[0];
  browser.set(seenKey(), { ...browser.get(seenKey()), [current.id]: head() });
  const counts = waiting();
  const tabs = sections.map(({ id, label }) =>
    button(
      "",
      { key: id, "aria-current": id === current.id, onclick: () => turnTo(id) },
      id === "countdowns" ? countdownsLabel() : label,
      counts[id] > 0 && h("b.unread", null, counts[id], h("span.unseen", null, " waiting")),
    ),
  );
  return [
    awaitedView(),
    h(
      "div.desk",
      null,
      h("nav", { "aria-label": "Sections" }, tabs),
      h("div.stack.leaf", { key: current.id }, current.view()),
    ),
  ];
}

const title = () => (isGm() ? "Desk" : "Notebook");

/** @param {string} [section] By default, the one that was open last. */
export function openDesk(section = values.section) {
  const onClose = () => {
    edit({ open: false });
    change();
  };
  values.section = section;
  openDialog({ title: title(), view, onClose, wide: true });
  edit({ open: true });
}

/** @param {number} entry The entry that wrote it. */
export function openPage(entry) {
  openDesk("notebook");
  showPage(entry);
}

/**
 * Whether the desk has a screen for this verb, which it then opens.
 * @param {{type: string}} offer
 */
export function openAtDesk({ type }) {
  const section = ownSections().find(({ verbs }) => verbs?.includes(type));
  if (section) {
    openDesk(section.id);
    turnToPage(0);
  }
  return section !== undefined;
}

export const restoreDesk = () => values.open && openDesk();

/** For the top bar. */
export function deskItem() {
  const counts = Object.entries(waiting()).filter(([, count]) => count > 0);
  const count = counts.reduce((sum, [, each]) => sum + each, 0);
  const onclick = () => (counts.length ? [openDesk(counts[0][0]), turnToPage(0)] : openDesk());
  return { icon: "desk", label: title(), onclick, count, pinned: true };
}
