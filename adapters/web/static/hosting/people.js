// The GM's dialog for seats and links.

import { campaignName, campaignUrl, get, request } from "../server/api.js";
import { openDialog, redraw } from "../ui/dialog.js";
import { button, h, submitting } from "../ui/dom.js";
import { group, labelled, oneOf, someOf, textBox } from "../ui/fields.js";
import { invite, linkView } from "./invite.js";
import { sheetOf, thingsOf } from "../commands/offers.js";
import { state } from "../server/state.js";
import { capital, problemView } from "../ui/words.js";

const ROLES = [
  { id: "player", name: "Player" },
  { id: "gm", name: "Second GM" },
  { id: "spectator", name: "Spectator" },
];
const SCREEN = "Screen";

export function openPeople() {
  const form = { player: "", role: "player", plays: [], links: [], invitations: [], problem: null, busy: false };
  const edit = (values) => {
    Object.assign(form, values);
    redraw();
  };

  async function attempt(work) {
    if (form.busy) return;
    edit({ busy: true, problem: null });
    try {
      await work?.();
      edit({ invitations: await get("/invites") });
    } catch (problem) {
      edit({ problem });
    }
    edit({ busy: false });
  }

  async function link(body) {
    const { url } = await invite(campaignName, body);
    form.links = [{ label: `Link for ${body.player}`, url }, ...form.links];
  }

  async function seat() {
    const { player, role, plays } = form;
    await link({ player, role, plays: plays.length && role === "player" ? plays : null });
    edit({ player: "", plays: [] });
  }

  async function screen() {
    const { url } = await invite(campaignName, { player: SCREEN, role: "spectator" });
    const shared = url.replace("/join/", "/screen/");
    form.links = [
      { label: "Shared screen", url: shared },
      { label: "Stream overlay", url: shared.replace("#", "?overlay#") },
      ...form.links,
    ];
  }

  const revoke = (ids) =>
    Promise.all(ids.map((id) => request("DELETE", `${campaignUrl()}/invites/${encodeURIComponent(id)}`)));

  function seatView({ player, role, plays }) {
    const ids = form.invitations.filter((each) => each.player === player).map((each) => each.id);
    return h(
      "li",
      { key: player },
      h(
        "div",
        null,
        h("strong", null, player),
        h("p.faint", null, plays.join(", ") || (role === "gm" ? "GM" : capital(role)), !ids.length && " · no link"),
      ),
      button(
        ".quiet",
        { onclick: () => attempt(() => link({ player })), "aria-label": `New link for ${player}` },
        "New link",
      ),
      ids.length > 0 &&
        button(
          ".quiet",
          { onclick: () => attempt(() => revoke(ids)), "aria-label": `Revoke ${player}'s links` },
          "Revoke",
        ),
    );
  }

  function view() {
    const characters = thingsOf("character").filter(({ id }) => sheetOf(id)?.kind === "pc");
    return [
      h(
        "form.stack",
        { onsubmit: submitting(() => attempt(seat)) },
        labelled(
          "Player's name",
          textBox(form.player, (player) => edit({ player }), { "data-first": true }),
        ),
        oneOf({ id: "role", label: "Seat", options: ROLES, value: form.role, set: (role) => edit({ role }) }),
        form.role === "player" &&
          characters.length > 0 &&
          group(
            "Plays",
            h(
              "div.chips",
              null,
              someOf(characters, form.plays, (plays) => edit({ plays })),
            ),
          ),
        problemView(form.problem),
        h(
          "div.buttons",
          null,
          button("", { onclick: () => attempt(screen) }, "Link for a shared screen"),
          h("button.primary", null, "Invite"),
        ),
      ),
      form.links.map(linkView),
      form.links.length > 0 &&
        h("p.faint", { role: "status" }, "A link is shown only now. Whoever has it has the seat."),
      h("ul.rows", null, state.table.seats.map(seatView)),
    ];
  }

  openDialog({ title: "Players", view });
  attempt();
}
