// The characters who are in no scene now: absent players', and the NPCs of other scenes.

import { get } from "../server/api.js";
import { openDialog } from "../ui/dialog.js";
import { button, h } from "../ui/dom.js";
import { sheetOf, thingsOf } from "../commands/offers.js";
import { panelView } from "./panels.js";
import { change, state } from "../server/state.js";

async function openSheet(id, taps) {
  try {
    const [panel] = await get("/panels", { character: id });
    openDialog({ title: "Off stage", view: () => panelView(panel, { taps, own: true }) });
  } catch (problem) {
    change({ problem });
  }
}

export function wingsView(taps) {
  const absent = state.past ? [] : thingsOf("character").filter(({ id }) => !sheetOf(id));
  const buttons = absent.map(({ id, name }) => button("", { key: id, onclick: () => openSheet(id, taps) }, name));
  return (
    absent.length > 0 &&
    h("details.wings", null, h("summary.label", null, `Off stage (${absent.length})`), h("div.chips", null, buttons))
  );
}
