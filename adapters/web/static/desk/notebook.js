// @ts-check
// The notebook: its contents, and writing a page.

import { answerView } from "../server/remote.js";
import { head, isGm, state } from "../server/state.js";
import { button, h, icon } from "../ui/dom.js";
import { chip, labelled, textBox } from "../ui/fields.js";
import { act, formView } from "./acting.js";
import { contentsOf, headingOf, isOfCharacter, rivalOf } from "./contents.js";
import { draftOf } from "./drafts.js";
import { isPageOpen, pageLink, pages, pageView, turnToPage } from "./page.js";
import { MARKDOWN_HELP, textArea } from "./parts.js";

/** @import { Page } from "./contents.js" */

/** `from` is the page that is being rewritten. */
const BLANK = { open: false, from: /** @type {Page | null} */ (null), title: "", section: "", text: "", hidden: false };
const { values, edit, turnTo } = draftOf("writing", BLANK);

/** @param {Page} page */
function mayRewrite(page) {
  const { player, role } = state.me;
  const plays = state.table.seats.find((seat) => seat.player === player)?.plays ?? [];
  if (role === "spectator" || page.kind === "handout") return false;
  return !isOfCharacter(page) || isGm() || plays.includes(page.title);
}

/** @param {Page} page */
function rewriteButton(page) {
  const { title, section, text, hidden } = page;
  const onclick = () => turnTo({ open: true, from: page, title, section: section ?? "", text, hidden });
  return mayRewrite(page) && button("", { onclick }, icon("edit"), "Rewrite");
}

function commandOf() {
  const { from, title, section, text, hidden } = values;
  if (!from || !isOfCharacter(from)) return { type: "WritePage", title, text, section: section.trim() || null, hidden };
  return { type: from.kind === "notes" ? "WriteNotes" : "WriteDescription", actor: title, text, hidden };
}

/**
 * Saving must never bury somebody's words unsaid.
 * @param {Page[]} all
 */
function warningOf(all) {
  const { from, hidden } = values;
  if (from?.hidden && !hidden) return "This was hidden. Saved like this, the whole table will read it.";
  const rival = !(from && isOfCharacter(from)) && rivalOf(all, values);
  if (!rival || rival.entry === from?.entry) return null;
  return `Saving replaces the version that ${rival.author} wrote in entry ${rival.entry}. That stays among the other versions.`;
}

/** @param {Page[]} all */
function writingView(all) {
  const { from, title, section, text, hidden } = values;
  const saved = () => {
    edit(BLANK);
    turnToPage(state.entries.findLast((entry) => entry.author === state.me.player)?.number ?? head());
  };
  const sections = new Set(all.flatMap((page) => page.section ?? []));
  const warning = warningOf(all);
  return formView(
    {
      where: "page",
      label: hidden ? "Save, hidden" : "Save for the whole table",
      onSubmit: () => act("page", commandOf(), saved),
      others: button(".quiet", { onclick: () => turnTo(BLANK) }, "Discard"),
    },
    h("h3", null, from ? `Rewrite ${headingOf(from)}` : "New page"),
    !(from && isOfCharacter(from)) &&
      h(
        "div.grid",
        null,
        !from &&
          labelled(
            "Title",
            textBox(title, (typed) => edit({ title: typed }), { required: true, "data-first": true }),
          ),
        labelled(
          "Section (optional)",
          textBox(section, (typed) => edit({ section: typed }), { list: "sections", placeholder: "People, Places…" }),
          h(
            "datalist",
            { id: "sections" },
            [...sections].map((value) => h("option", { value })),
          ),
        ),
      ),
    textArea("Text", text, (typed) => edit({ text: typed }), { rows: 12 }),
    h("p.help", null, MARKDOWN_HELP),
    h(
      "div.chips",
      null,
      chip("checkbox", null, isGm() ? "Hidden from the players" : "Only for me and the GM", hidden, () =>
        edit({ hidden: !hidden }),
      ),
    ),
    warning && h("p.aside", { role: "status" }, warning),
  );
}

/** @param {Page[]} all */
const contentsView = (all) => [
  state.me.role !== "spectator" &&
    h(
      "div.chips",
      null,
      button("", { onclick: () => turnTo({ open: true }) }, icon("add"), values.text ? "Go on writing" : "New page"),
    ),
  all.length === 0 &&
    h("p.faint", null, "The notebook is empty. It is for people, places and whatever must not be forgotten."),
  contentsOf(all).map(({ section, pages: inside }) =>
    h("section", { key: section }, h("h3.label", null, section), h("ul.links", null, inside.map(pageLink))),
  ),
];

/** @param {number} entry */
export function showPage(entry) {
  // What is being written is kept, and the contents offer to go on with it.
  edit({ open: false });
  turnToPage(entry);
}

export function notebookView() {
  if (values.open) return answerView(pages(null), writingView);
  return isPageOpen() ? pageView("The notebook", rewriteButton) : answerView(pages(null), contentsView);
}
