// @ts-check
// The running scene, its cast, and the scenes that are parked.

import { openCommand } from "../commands/refusal.js";
import { answerView } from "../server/remote.js";
import { state } from "../server/state.js";
import { closeDialog } from "../ui/dialog.js";
import { button, h } from "../ui/dom.js";
import { group, labelled, someOf, textBox } from "../ui/fields.js";
import { act, formView, refusalAt, sendButton } from "./acting.js";
import { draftOf } from "./drafts.js";
import { blockView, overview, rowsView } from "./parts.js";
import { listed } from "./words.js";

/** @import { Overview } from "./parts.js" */

const BLANK = { title: "", cast: /** @type {string[]} */ ([]) };
const { values, edit } = draftOf("scene", BLANK);

/** @type {(label: string, verb: string, type: string, characters: {id: string, name: string}[]) => unknown} */
function castView(label, verb, type, characters) {
  const buttons = characters.map(({ id, name }) =>
    sendButton(name, () => act(label, { type, character: id }), `${verb} ${name}`),
  );
  return buttons.length > 0 && group(label, h("div.chips", null, buttons), refusalAt(label));
}

/** @param {Overview} table */
function runningView({ characters }) {
  const { scene } = state.table;
  const [present, absent] = [true, false].map((wanted) => characters.filter((each) => each.in_scene === wanted));
  return blockView(
    scene ? `Running: ${scene}` : "No scene is running",
    castView("Send off", "Send off", "SendOff", present),
    castView("Bring on", "Bring on", "BringOn", absent),
    castView("Bring back from retirement", "Bring back", "BringBack", state.menu.things.retiree ?? []),
    h(
      "div.chips",
      null,
      button("", { onclick: () => openCommand({ type: "StartScene" }) }, scene ? "Next scene…" : "Begin a scene…"),
      scene && button("", { onclick: () => openCommand({ type: "EndScene" }) }, "End the scene…"),
    ),
  );
}

/** @param {Overview["parked"][number]} scene */
function parkedView({ title, cast }) {
  const where = `parked ${title}`;
  return h(
    "li",
    { key: title },
    h("p", null, h("b", null, title), " ", h("small", null, listed(cast))),
    sendButton("Cut back to it", () => act(where, { type: "CutTo", title }, closeDialog), `Cut back to ${title}`),
    refusalAt(where),
  );
}

/** @param {Overview} table */
function cutView({ characters }) {
  const options = characters.map(({ id, name, pc, in_scene }) => ({ id, name, rare: !(pc || in_scene) }));
  const cast = values.cast.filter((id) => characters.some((each) => each.id === id));
  const onSubmit = () =>
    act("cut", { type: "CutTo", title: values.title, characters: cast }, () => {
      edit(BLANK);
      closeDialog();
    });
  return blockView(
    "Cut to a new scene",
    formView(
      { where: "cut", label: `Park “${state.table.scene}” and cut`, onSubmit },
      h("p.help", null, "The running scene waits as it stands, with its conflict and its open rolls."),
      labelled(
        "Title",
        textBox(values.title, (title) => edit({ title }), { required: true }),
      ),
      group(
        ["Who is there ", h("small", null, "With nobody chosen, all the player characters")],
        h(
          "div.chips",
          null,
          someOf(options, cast, (chosen) => edit({ cast: chosen })),
        ),
      ),
    ),
  );
}

export const scenesView = () =>
  answerView(overview(null), (table) => [
    table.parked.length > 0 && blockView("Parked", rowsView(table.parked.map(parkedView), "")),
    runningView(table),
    state.table.scene && cutView(table),
  ]);
