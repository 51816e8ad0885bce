// @ts-check
// Handouts: those that have been given, and for the GM, giving one or keeping it for later.

import { answerView } from "../server/remote.js";
import { isGm } from "../server/state.js";
import { h } from "../ui/dom.js";
import { labelled, textBox } from "../ui/fields.js";
import { act, actFor, formView, readersView, refuse, sendButton, toWhom } from "./acting.js";
import { HANDOUTS, sectionOf } from "./contents.js";
import { draftOf } from "./drafts.js";
import { isPageOpen, pageLink, pages, pageView } from "./page.js";
import { blockView, MARKDOWN_HELP, textArea } from "./parts.js";

const BLANK = { title: "", text: "", readers: /** @type {import("./acting.js").Readers} */ (undefined) };
const { values, edit } = draftOf("handout", BLANK);

function givingView() {
  const { title, text, readers } = values;
  const clear = () => edit(BLANK);
  const keep = () =>
    title.trim() && text.trim()
      ? act("handout", { type: "WritePage", title, text, section: HANDOUTS, hidden: true }, clear)
      : refuse("handout", { message: "Give it a title and some text." });
  return formView(
    {
      where: "handout",
      label: `Hand it${toWhom(readers) || " out"}`,
      onSubmit: () => actFor("handout", { type: "GiveHandout", title, text }, readers, clear),
      others: sendButton("Keep it hidden for later", keep),
    },
    labelled(
      "Title",
      textBox(title, (typed) => edit({ title: typed }), { required: true }),
    ),
    textArea("Text", text, (typed) => edit({ text: typed }), { rows: 5 }),
    h("p.help", null, MARKDOWN_HELP),
    readersView("Who gets it", readers, (chosen) => edit({ readers: chosen })),
  );
}

/** @param {import("./contents.js").Page[]} all */
function listView(all) {
  const links = all
    .filter((page) => sectionOf(page) === HANDOUTS)
    .reverse()
    .map(pageLink);
  return blockView(HANDOUTS, links.length ? h("ul.links", null, links) : h("p.faint", null, "There are none yet."));
}

export const handoutsView = () =>
  isPageOpen()
    ? pageView(HANDOUTS)
    : [answerView(pages(null), listView), isGm() && blockView("New handout", givingView())];
