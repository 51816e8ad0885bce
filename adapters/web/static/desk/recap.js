// @ts-check
// A game session on one page.

import { openEntry } from "../log/entry.js";
import { secretTag } from "../log/told.js";
import { get } from "../server/api.js";
import { answerView, remote } from "../server/remote.js";
import { state } from "../server/state.js";
import { redraw } from "../ui/dialog.js";
import { retold } from "../ui/dice.js";
import { button, h } from "../ui/dom.js";
import { oneOf } from "../ui/fields.js";
import { listed } from "./words.js";

/** @import { Data } from "../server/types.js" */

const SECTIONS = {
  harm: "Harm",
  compels: "Compels",
  advancement: "Advancement",
  notebook: "In the notebook",
  still_open: "Still open",
};

const recapOf = remote(
  /** @type {(session: string | null) => Promise<Data>} */ (session) => get("/recap", { session }),
);

/** @type {string | null} With none, the latest in which anything has happened. */
let chosen = null;

/** @param {Data} line */
function lineView({ text, entry, step, hidden }) {
  const ref = step ?? entry;
  return h(
    "li",
    null,
    h("p", null, retold(text), " ", hidden && secretTag()),
    ref && button(".quiet", { onclick: () => openEntry(ref), "aria-label": `Entry ${ref}` }, `#${ref}`),
  );
}

/** @type {(heading: string, lines: Data[], note?: string) => HTMLElement} */
const partView = (heading, lines, note) =>
  h("section", null, h("h4", null, heading), note && h("p.faint", null, note), h("ul.rows", null, lines.map(lineView)));

/** @param {Data} recap */
function toldView(recap) {
  const { session, running, scenes } = recap;
  const title = session ? `Game session ${session}` : "The campaign";
  const parts = [
    ...scenes.map((/** @type {Data} */ scene) =>
      partView(scene.title ?? "Between scenes", scene.outcomes, scene.cast.length ? `With ${listed(scene.cast)}` : ""),
    ),
    ...Object.entries(SECTIONS).flatMap(([key, heading]) => (recap[key].length ? partView(heading, recap[key]) : [])),
  ];
  return [
    h("h3", null, running ? `${title}, so far` : title),
    parts.length ? parts : h("p.faint", null, "Nothing of note happened."),
  ];
}

export function recapView() {
  const count = state.table.session;
  if (Number(chosen) > count) chosen = null;
  const options = Array.from({ length: count }, (_, index) => ({
    id: `${count - index}`,
    name: `Session ${count - index}`,
  }));
  const answer = recapOf(chosen);
  /** @param {string} id */
  const set = (id) => {
    chosen = id;
    redraw();
  };
  const value = chosen ?? `${answer.data?.session ?? count}`;
  return [
    count > 1 && oneOf({ id: "session", label: "Game session", options, value, set }),
    answerView(answer, toldView),
  ];
}
