// The slider that moves through the campaign's entries.

import { byId, h, iconButton, patch } from "../ui/dom.js";
import { head, state, travel } from "../server/state.js";

export function drawTimeline() {
  const at = state.at ?? head();
  patch(
    byId("timeline"),
    iconButton("back", "One entry back", () => travel(at - 1), { key: "back", "aria-disabled": at <= 1 }),
    h("input", {
      type: "range",
      min: 1,
      max: head(),
      value: at,
      "aria-label": "Timeline",
      "aria-valuetext": `Entry ${at} of ${head()}`,
      oninput: (event) => travel(Number(event.target.value)),
    }),
    iconButton("forward", "One entry on", () => travel(at + 1), { key: "on", "aria-disabled": state.at === null }),
    h("span.position", { "aria-hidden": true }, state.at === null ? "Now" : at.toLocaleString("en")),
  );
}
