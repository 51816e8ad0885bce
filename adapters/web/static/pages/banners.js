// @ts-check
// What stands above the table: the state of the connection, a look at the past, and a refusal.

import { openAudit } from "../audit/page.js";
import { alarmBanner } from "../audit/witness.js";
import { refusalView } from "../commands/refusal.js";
import { change, state, travel } from "../server/state.js";
import { button, byId, h, patch } from "../ui/dom.js";

export function drawBanners() {
  const { connection, past, problem } = state;
  const dismiss = () => change({ problem: null });
  document.body.dataset.connection = connection;
  document.body.classList.toggle("in-the-past", past !== null);
  patch(
    byId("banners"),
    connection === "lost" && h("div.banner.lost", { key: "lost" }, "Reconnecting… Nothing is lost."),
    connection === "shut" &&
      h(
        "div.banner.shut",
        { key: "shut" },
        "This browser has no seat here. Open your link. If that fails too, the link was withdrawn or the campaign was deleted, so ask the GM.",
      ),
    alarmBanner(openAudit),
    past &&
      h(
        "div.banner.past",
        { key: "past" },
        `The table at entry ${past.at}`,
        button("", { onclick: () => travel(null) }, "Back to now"),
      ),
    problem && h("div.banner.shut", null, refusalView(problem, dismiss), button("", { onclick: dismiss }, "Dismiss")),
  );
}
