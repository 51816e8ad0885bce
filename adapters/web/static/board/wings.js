// @ts-check
// The characters who are in no scene now: absent players', and the NPCs of other scenes.

/** @import { Refusal } from "../commands/refusal.js" */
/** @import { Thing } from "../server/types.js" */
/** @import { Taps } from "./widgets.js" */

import { refusalView } from "../commands/refusal.js";
import { get } from "../server/api.js";
import { once, send } from "../server/outbox.js";
import { change, state } from "../server/state.js";
import { closeDialog, openDialog, redraw } from "../ui/dialog.js";
import { button, h } from "../ui/dom.js";
import { panelView } from "./panels.js";

/**
 * @param {string} character
 * @param {Taps} taps
 */
async function openSheet(character, taps) {
  /** @type {Refusal | null} */
  let refusal = null;
  const bringOn = () =>
    send({ command: { type: "BringOn", character } }).then(closeDialog, (problem) => {
      refusal = problem;
      redraw();
    });
  try {
    const [panel] = await get("/panels", { character });
    // This sheet is not kept in step with the table, so a tick on it would not show.
    const view = () => [
      panelView(panel, { taps: { ...taps, tick: undefined }, own: true }),
      h(
        "footer",
        null,
        refusalView(refusal, closeDialog),
        h("div.buttons", null, button(".primary", { onclick: once(bringOn) }, "Bring into the scene")),
      ),
    ];
    openDialog({ title: "Off stage", view });
  } catch (problem) {
    change({ problem: /** @type {Refusal} */ (problem) });
  }
}

/** @param {Taps} taps */
export function wingsView(taps) {
  const present = new Set(state.panels.map((panel) => panel.subject));
  /** @type {Thing[]} */
  const absent = state.past ? [] : (state.menu.things.character ?? []).filter(({ id }) => !present.has(id));
  const buttons = absent.map(({ id, name }) => button("", { key: id, onclick: () => openSheet(id, taps) }, name));
  return (
    absent.length > 0 &&
    h("details.wings", null, h("summary.label", null, `Off stage (${absent.length})`), h("div.chips", null, buttons))
  );
}
