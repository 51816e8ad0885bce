// @ts-check
// Finding a sheet, a page or an entry by its words.

import { panelView } from "../board/panels.js";
import { openEntry } from "../log/entry.js";
import { secretTag } from "../log/told.js";
import { get } from "../server/api.js";
import { answerView, remote } from "../server/remote.js";
import { retold } from "../ui/dice.js";
import { button, h } from "../ui/dom.js";
import { textBox } from "../ui/fields.js";
import { draftOf } from "./drafts.js";
import { backButton, linkView } from "./parts.js";

/** @import { Data, Panel } from "../server/types.js" */

const TYPING = 300;
const KINDS = { sheet: "Sheets", page: "The notebook", entry: "The log" };

const found = remote(/** @type {(query: Data) => Promise<Data>} */ (query) => get("/search", query), TYPING);
const sheetOf = remote(
  /** @type {(character: string) => Promise<Panel[]>} */ (character) => get("/panels", { character }),
);
const { values, edit, turnTo } = draftOf("search", {
  words: "",
  before: /** @type {number | null} */ (null),
  sheet: "",
});

/** @type {(results: Data, openPage: (entry: number) => void) => unknown} */
function resultsView({ hits, more }, openPage) {
  /** @param {Data} hit */
  function hitView({ kind, title, text, entry, step, hidden }) {
    const open = () =>
      kind === "sheet" ? turnTo({ sheet: title }) : kind === "page" ? openPage(entry) : openEntry(step ?? entry);
    const heading = [title ?? `Entry ${step ?? entry}`, " ", hidden && secretTag()];
    return h("li", null, linkView(heading, kind === "entry" ? retold(text) : text, open));
  }
  /** @type {(kind: string) => Data[]} */
  const ofKind = (kind) => hits.filter((/** @type {Data} */ hit) => hit.kind === kind);
  const earliest = ofKind("entry").at(-1)?.entry;
  return [
    h(
      "p.faint",
      { role: "status" },
      hits.length ? more && "There are more. Add a word to narrow the search." : "Nothing was found.",
    ),
    Object.entries(KINDS).map(
      ([kind, heading]) =>
        ofKind(kind).length > 0 &&
        h("section", { key: kind }, h("h3.label", null, heading), h("ul.links.hits", null, ofKind(kind).map(hitView))),
    ),
    h(
      "div.chips",
      null,
      values.before && button(".quiet", { onclick: () => turnTo({ before: null }) }, "The latest"),
      more && earliest && button(".quiet", { onclick: () => turnTo({ before: earliest }) }, "Earlier in the log"),
    ),
  ];
}

/** @param {(entry: number) => void} openPage */
export function searchView(openPage) {
  const { words, before, sheet } = values;
  if (sheet)
    return [
      backButton("The results", () => turnTo({ sheet: "" })),
      answerView(sheetOf(sheet), ([panel]) => panelView(panel, { own: true })),
    ];
  const props = {
    type: "search",
    "aria-label": "Search for",
    placeholder: "A name, or a few words",
    "data-first": true,
  };
  return [
    textBox(words, (typed) => edit({ words: typed, before: null }), props),
    words.trim()
      ? answerView(found({ words, before }), (results) => resultsView(results, openPage))
      : h("p.faint", null, "Search the sheets, the notebook and the whole log."),
  ];
}
