// @ts-check
// The GM's shelf: what is prepared, and beginning something new.

import { get } from "../server/api.js";
import { answerView, remote } from "../server/remote.js";
import { state } from "../server/state.js";
import { closeDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { labelled, oneOf, textBox } from "../ui/fields.js";
import { act, formView, refusalAt, refuse, sendButton } from "./acting.js";
import { draftOf } from "./drafts.js";
import { blockView, linkView, rowsView } from "./parts.js";
import { isPrepOpen, openPrep, prepView } from "./prep.js";
import { counted } from "./words.js";

/** @typedef {{name: string, lines: string[]}} Prep */

const shelf = remote(/** @returns {Promise<Prep[]>} */ () => get("/shelf"));
const { values, edit } = draftOf("shelf", { name: "", character: "" });

/** @param {Prep} prep */
function rowView({ name, lines }) {
  const where = `bring ${name}`;
  return h(
    "li",
    { key: name },
    linkView(name, counted(lines.length, "step", "steps"), () => openPrep(name)),
    sendButton("Bring it on", () => act(where, { type: "Bring", name }, closeDialog), `Bring on ${name}`),
    refusalAt(where),
  );
}

function begin() {
  const name = values.name.trim();
  edit({ name: "" });
  if (name) openPrep(name);
}

function shelveView() {
  const options = state.menu.things.character ?? [];
  const { character } = values;
  const onSubmit = () =>
    character
      ? act("shelve", { type: "Shelve", character }, () => edit({ character: "" }))
      : refuse("shelve", { message: "Choose whose sheet to copy." });
  /** @param {string} id */
  const set = (id) => edit({ character: id });
  return (
    options.length > 0 &&
    blockView(
      "Keep a sheet for later",
      formView(
        { where: "shelve", label: "Copy it to the shelf", onSubmit },
        oneOf({ id: "shelved", label: "Whose sheet", options, value: character, set }),
      ),
    )
  );
}

/** @param {Prep[]} preps */
const listView = (preps) => [
  blockView(
    "On the shelf",
    rowsView(preps.map(rowView), "Nothing yet. Prepare scenes, NPCs and whole encounters here, unseen by the players."),
  ),
  blockView(
    "Prepare something new",
    formView(
      { where: "new prep", label: "Begin", onSubmit: begin },
      labelled(
        "What you will call it",
        textBox(values.name, (name) => edit({ name }), { required: true }),
      ),
    ),
  ),
  shelveView(),
];

export const shelfView = () =>
  answerView(shelf(null), (preps) => (isPrepOpen() ? prepView(preps.map((each) => each.name)) : listView(preps)));
