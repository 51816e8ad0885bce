// The host's page: start a campaign, pick its rules, and invite players.

import { bearer, pageUrl, request, takeToken } from "../server/api.js";
import { byId, button, h, patch, submitting } from "../ui/dom.js";
import { labelled, oneOf, textBox } from "../ui/fields.js";
import { invite, linkView } from "../hosting/invite.js";
import { seatsHeld, takeSeat } from "../server/seats.js";
import { problemView } from "../ui/words.js";

const page = { ruleSets: [], campaigns: [], name: "", rules: null, busy: false };
/** By campaign: the name being typed, and the links made on this visit. */
const cards = new Map();
let refused = {};

function edit(target, values) {
  Object.assign(target, values);
  draw();
}

async function attempt(where, work) {
  if (page.busy) return;
  refused = {};
  page.busy = true;
  await work().catch((problem) => (refused = { where, problem }));
  edit(page, { busy: false });
}

const refusalView = (where) => refused.where === where && problemView(refused.problem);

async function start() {
  const { name, token } = await request("POST", "/api/campaigns", { body: { name: page.name, rules: page.rules } });
  await takeSeat({ campaign: name, player: "GM" }, token);
  edit(page, { name: "", campaigns: await request("GET", "/api/campaigns") });
}

async function open(campaign) {
  const seated =
    seatsHeld().get(campaign) === "GM" &&
    (await request("GET", `/api/campaigns/${encodeURIComponent(campaign)}/me`).catch(() => null));
  if (!seated) await takeSeat({ campaign, player: "GM" }, (await invite(campaign, { player: "GM" })).token);
  location.assign(pageUrl("table", campaign));
}

function campaignView({ name, rules, entries }) {
  if (!cards.has(name)) cards.set(name, { player: "", links: [] });
  const card = cards.get(name);
  const seat = async () => {
    const { url } = await invite(name, { player: card.player });
    Object.assign(card, { player: "", links: [...card.links, { label: `Link for ${card.player}`, url }] });
  };
  const title = page.ruleSets.find((each) => each.name === rules)?.title ?? rules;
  return h(
    "section.card.stack",
    { key: name, "aria-label": name },
    h(
      "header",
      null,
      h(
        "div",
        null,
        h("h2", null, name),
        h("p.faint", null, `${title} · ${entries.toLocaleString("en")} ${entries === 1 ? "entry" : "entries"}`),
      ),
      button(".primary", { onclick: () => attempt(card, () => open(name)) }, "Open as GM"),
    ),
    h(
      "form.link",
      { onsubmit: submitting(() => attempt(card, seat)) },
      labelled(
        "Player's name",
        textBox(card.player, (player) => edit(card, { player })),
      ),
      h("button", null, "Invite"),
    ),
    refusalView(card),
    card.links.map(linkView),
  );
}

function draw() {
  const options = page.ruleSets.map(({ name, title }) => ({ id: name, name: title }));
  patch(
    byId("content"),
    h(
      "form.card.stack",
      { onsubmit: submitting(() => attempt(page, start)) },
      h("h2", null, "Start a campaign"),
      labelled(
        "Name",
        textBox(page.name, (name) => edit(page, { name })),
      ),
      oneOf({ id: "rules", label: "Rules", options, value: page.rules, set: (rules) => edit(page, { rules }) }),
      refusalView(page),
      h("div.buttons", null, h("button.primary", null, "Start")),
    ),
    page.campaigns.toReversed().map(campaignView),
  );
}

async function begin() {
  try {
    const token = takeToken();
    if (token) await request("POST", "/api/session", { extra: bearer(token) });
    const [ruleSets, campaigns] = await Promise.all(["/api/rules", "/api/campaigns"].map((url) => request("GET", url)));
    edit(page, { ruleSets, campaigns, rules: ruleSets[0].name });
  } catch (problem) {
    const shut = {
      message: "This page is the host's.",
      hint: "Open the link that `fatelog serve` printed when it last started.",
    };
    patch(byId("content"), problemView(problem.shutOut ? shut : problem));
  }
}

addEventListener("hashchange", begin);
begin();
