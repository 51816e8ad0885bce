// @ts-check
// Making up a move for the past or for the shelf, with the controls that the move has at the table.

import { commandEditor } from "../commands/form.js";
import { get, post } from "../server/api.js";
import { answerView, remote } from "../server/remote.js";
import { redraw } from "../ui/dialog.js";
import { button, h } from "../ui/dom.js";
import { group, labelled } from "../ui/fields.js";

/** @import { Command, Menu, Offer, Panel } from "../server/types.js" */
/** @typedef {{entry?: string, prep?: string, line?: number, replacing?: boolean}} Place */
/** @typedef {{line: string, text: string, command: Command}} Move */
/** @typedef {{menu: Menu, panels: Panel[], replaced: Move | null, owed: Move[]}} TableThere */

const FEW_WAYS = 8;

/** @type {(place: Place, command: Command) => Promise<Move>} */
export const drafted = (place, command) => post("/desk/draft", { place, command });

/**
 * @param {object} options
 * @param {Place} options.place
 * @param {Command} [options.start] What had been filled in before a reload.
 * @param {string[]} [options.usual] The verbs that get a button of their own.
 * @param {(command: Command) => void} options.onEdit
 */
export function moveComposer({ place, start, usual = [], onEdit }) {
  const tableThere = remote(/** @returns {Promise<TableThere>} */ () => get("/desk/place", place));
  /** @type {ReturnType<typeof commandEditor>} */
  let editor;
  let begun = false;
  let unchanged = "";

  /** @type {(command: Command, there: TableThere) => typeof editor} */
  const editorOf = (command, there) => commandEditor(command, edited, there);

  function edited() {
    if (editor) onEdit(editor.command());
    redraw();
  }

  /** @type {(command: Command, there: TableThere) => void} */
  function begin(command, there) {
    editor = editorOf(command, there);
    edited();
  }

  /** @type {(offer: Offer, there: TableThere) => void} */
  function switchTo(offer, there) {
    const actor = editor?.command().actor ?? "";
    // With nobody to keep, it is most likely about whoever was made last.
    const usualActor = offer.without_actor ? undefined : offer.actors.at(-1);
    begin({ type: offer.type, actor: offer.actors.includes(actor) ? actor : usualActor }, there);
  }

  /** @param {TableThere} there */
  function verbsView(there) {
    const offers = there.menu.commands;
    const type = editor?.command().type ?? "";
    /** @param {string} topic */
    const topicView = (topic) =>
      h(
        "optgroup",
        { key: topic, label: topic },
        offers.filter((each) => each.topic === topic).map((each) => h("option", { value: each.type }, each.label)),
      );
    /** @param {{target: HTMLSelectElement}} event */
    const onchange = ({ target }) => {
      const offer = offers.find((each) => each.type === target.value);
      if (offer) switchTo(offer, there);
    };
    const buttons = usual
      .flatMap((verb) => offers.filter((each) => each.verb === verb))
      .map((offer) => button("", { key: offer.type, onclick: () => switchTo(offer, there) }, offer.label));
    return [
      !editor && buttons.length > 0 && h("div.chips", { key: "usual" }, buttons),
      labelled(
        "Move",
        h(
          "select",
          { value: type, onchange },
          h("option", { value: "", disabled: true }, "Choose…"),
          [...new Set(offers.map((each) => each.topic))].map(topicView),
        ),
      ),
    ];
  }

  /** @param {TableThere} there */
  function owedView(there) {
    const actor = there.replaced?.command.actor;
    const ways = there.owed.filter((way) => !there.replaced || way.command.actor === actor).slice(0, FEW_WAYS);
    const buttons = ways.map((way) =>
      button("", { key: way.line, onclick: () => begin(way.command, there) }, way.text),
    );
    return ways.length > 0 && group("Open at that moment", h("div.chips", null, buttons));
  }

  /** @param {TableThere} there */
  function view(there) {
    if (!begun) {
      begun = true;
      const old = there.replaced && editorOf(there.replaced.command, there);
      unchanged = JSON.stringify(old?.command());
      editor = start ? editorOf(start, there) : (old ?? undefined);
    }
    return h("div.stack.composer", null, owedView(there), verbsView(there), editor?.view());
  }

  return {
    view: () => answerView(tableThere(null), view),
    /** The move, once it is complete and is not the one that it replaces. */
    command: () => (editor?.isComplete() && JSON.stringify(editor.command()) !== unchanged ? editor.command() : null),
  };
}
