// What the table and the shared screen both draw: the scene, the sheets and the state of the connection.

import { button, byId, h, patch } from "../ui/dom.js";
import { watchPortraits } from "../sheet/portraits.js";
import { castView } from "./cast.js";
import { NO_TAPS, panelView } from "./panels.js";
import { change, isGm, onShow, state, travel } from "../server/state.js";
import { problemView } from "../ui/words.js";

/** `taps` makes the panels answer to pointing, `invitation` stands in for no sheets, and `above` and `below` flank them. */
export function drawBoard({ taps = NO_TAPS, invitation = "No characters yet.", above, below } = {}) {
  const { panels, table } = onShow();
  const playerOf = (panel) => table.seats.find((seat) => seat.plays.includes(panel.title))?.player;
  const own = (panel) => (isGm() ? panel.kind === "npc" : playerOf(panel) === state.me.player);
  const sheets = panels.filter((panel) => panel.kind !== "table");
  const cast = sheets.map((panel) => panel.subject);
  const view = (panel) =>
    panelView(panel, { taps, cast, own: own(panel), player: sheets.includes(panel) && playerOf(panel) });
  const ordered = isGm() ? sheets : [...sheets.filter(own), ...sheets.filter((panel) => !own(panel))];
  patch(byId("scene"), panels.filter((panel) => panel.kind === "table").map(view));
  const whole = ordered.length ? ordered.map(view) : h("p.empty", null, invitation);
  patch(byId("sheets"), taps !== NO_TAPS && castView(ordered, cast), above, whole, below);
  watchPortraits();
}

export function titleView(name) {
  const { session, scene } = onShow().table;
  const where = [session > 0 && `Session ${session}`, scene].filter(Boolean).join(" · ");
  return h(
    "div.title",
    null,
    h("img", { src: "/static/pages/logo.svg", alt: "", width: 28, height: 28 }),
    h("div", null, h("h1", null, name), where && h("p", null, where)),
  );
}

export function drawBanners() {
  const { connection, past, problem } = state;
  document.body.dataset.connection = connection;
  document.body.classList.toggle("in-the-past", past !== null);
  patch(
    byId("banners"),
    connection === "lost" && h("div.banner.lost", null, "Reconnecting… Nothing is lost."),
    connection === "shut" &&
      h("div.banner.shut", null, "This browser has no seat here. Open your link, or ask the GM for a new one."),
    past &&
      h(
        "div.banner.past",
        null,
        `The table at entry ${past.at}`,
        button("", { onclick: () => travel(null) }, "Back to now"),
      ),
    problem &&
      h(
        "div.banner.shut",
        null,
        problemView(problem),
        button("", { onclick: () => change({ problem: null }) }, "Dismiss"),
      ),
  );
}
