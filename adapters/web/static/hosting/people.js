// @ts-check
// The GM's list of seats, and of the links that open them.

import { refusalView } from "../commands/refusal.js";
import { campaignName, campaignUrl, get, request } from "../server/api.js";
import { state } from "../server/state.js";
import { openDialog, redraw } from "../ui/dialog.js";
import { button, h } from "../ui/dom.js";
import { whenMade } from "../ui/words.js";
import { invite, openLink, SCREEN } from "./links.js";
import { openSeat, ROLES } from "./seat.js";
import { worker } from "./work.js";

/** @import { Seat } from "../server/types.js" */
/** @typedef {{id: string, player: string, role: string | null, issued: string, for_gm: boolean}} Invitation */

const GM = { player: "GM", role: "gm", plays: [] };

/** @param {Invitation[]} links */
const revoke = (links) =>
  Promise.all(links.map(({ id }) => request("DELETE", `${campaignUrl()}/invites/${encodeURIComponent(id)}`)));

/**
 * A seat's links, without the one that opened this page: revoking that would lock the GM out.
 * @param {Invitation[]} all
 * @param {string} player
 */
const linksOf = (all, player) =>
  all.filter((each) => each.player === player && each.role && each.role !== "relay" && each.id !== state.me.token_id);

/**
 * Show a link that has just been made, and say whether the seat's earlier ones still work.
 * @param {{player: string, role: string}} seat
 * @param {import("./links.js").Invited} made
 */
export async function showLink({ player, role }, made) {
  let earlier = linksOf(await get("/invites").catch(() => []), player).filter(({ id }) => id !== made.id);
  const work = worker(redraw);
  const end = async () => {
    await revoke(earlier);
    earlier = [];
  };
  await openLink(campaignName, { player, role, url: made.url }, () => [
    earlier.length > 0 &&
      h(
        "div.caution",
        null,
        h("p", null, `Earlier links for ${player} still work.`),
        button("", { onclick: () => work.attempt(end) }, "Revoke the earlier links"),
      ),
    refusalView(work.problem),
    h(
      "div.buttons",
      null,
      button("", { onclick: openPeople }, "All players"),
      button("", { onclick: () => openSeat() }, "Invite another"),
    ),
  ]);
}

export function openPeople() {
  /** @type {Invitation[] | null} */
  let invitations = null;
  const work = worker(redraw);
  const list = async () => {
    invitations = await get("/invites");
  };

  /** @param {{player: string, role: string}} seat */
  const link = ({ player, role }) =>
    work.attempt(async () => showLink({ player, role }, await invite(campaignName, { player, role })));

  function screen() {
    // Somebody may be seated under the screen's name, and must keep their role.
    const taken = state.table.seats.some((seat) => seat.player.toLowerCase() === "screen" && seat.role !== "spectator");
    return taken ? openSeat(undefined, { role: "spectator" }) : link({ player: SCREEN, role: "spectator" });
  }

  /**
   * @param {Invitation} each
   * @param {number} index
   */
  const linkView = (each, index) =>
    h(
      "li",
      { key: each.id },
      h("span.faint", null, `Link made ${whenMade(each.issued)}`),
      button(
        ".quiet",
        {
          onclick: () => work.attempt(() => revoke([each]).then(list)),
          "aria-label": `Revoke link ${index + 1} of ${each.player}`,
        },
        "Revoke",
      ),
    );

  /** @param {Seat} seat */
  function seatView(seat) {
    const { player, role, plays } = seat;
    const links = linksOf(invitations ?? [], player);
    const own = player === state.me.player;
    return h(
      "li",
      { key: player },
      h(
        "div",
        null,
        h("strong", null, player),
        " ",
        h("span.tag", { class: { secret: role === "gm" } }, own ? "You" : ROLES.find(({ id }) => id === role)?.name),
        role === "player" && h("p.faint", null, plays.length ? `Plays ${plays.join(", ")}` : "No character yet"),
        invitations && !links.length && !own && h("p.faint", null, "No link"),
      ),
      seat !== GM && button(".quiet", { onclick: () => openSeat(seat), "aria-label": `Edit ${player}'s seat` }, "Edit"),
      button(".quiet", { onclick: () => link(seat), "aria-label": `New link for ${player}` }, "New link"),
      links.length > 0 && h("ul.seat-links", null, links.map(linkView)),
    );
  }

  /** @param {Invitation} bot */
  const botView = (bot) =>
    h(
      "li",
      { key: bot.id },
      h(
        "div",
        null,
        h("strong", null, bot.player),
        " ",
        h("span.tag", { class: { secret: bot.for_gm } }, "Bot"),
        h("p.faint", null, bot.for_gm ? "Acts for every seat, and sees every secret" : "Acts for the players"),
      ),
      h("ul.seat-links", null, linkView(bot, 0)),
    );

  const view = () => [
    h(
      "div.chips",
      null,
      button(".primary", { onclick: () => openSeat(), "data-first": true }, "Invite somebody"),
      button("", { onclick: screen }, "Link for a shared screen"),
    ),
    refusalView(work.problem),
    h(
      "ul.rows",
      null,
      [...state.table.seats, GM].map(seatView),
      invitations?.filter(({ role }) => role === "relay").map(botView),
    ),
  ];

  openDialog({ title: "Players", view });
  list().then(redraw, (problem) => work.attempt(() => Promise.reject(problem)));
}
