// @ts-check
// The host's page: start campaigns, open them as their GM, and look after them.

import { takeFile } from "../files/saving.js";
import { invite, localOnlyView, openLink } from "../hosting/links.js";
import { askToDelete, askToRename, entriesIn, openBackups, restoreArchive } from "../hosting/upkeep.js";
import { worker } from "../hosting/work.js";
import { bearer, campaignUrl, Problem, pageUrl, request, takeToken } from "../server/api.js";
import { takeSeat } from "../server/seats.js";
import { announce, button, byId, h, patch, submitting } from "../ui/dom.js";
import { labelled, oneOf, textBox } from "../ui/fields.js";
import { problemView } from "../ui/words.js";

/** @import { Listing } from "../hosting/upkeep.js" */

const page = {
  ruleSets: /** @type {{name: string, title: string}[]} */ ([]),
  campaigns: /** @type {Listing[]} */ ([]),
  localOnly: false,
  name: "",
  rules: "",
  news: "",
  /** The card that the latest request came from, and that shows its refusal. */
  where: "",
};
const work = worker(draw);

/** @param {Partial<typeof page>} values */
function edit(values) {
  Object.assign(page, values);
  draw();
}

/**
 * @param {string} where
 * @param {() => Promise<unknown>} job
 */
function attempt(where, job) {
  if (!work.busy) edit({ where, news: "" });
  return work.attempt(job);
}

/** @param {string} where */
const refusalAt = (where) => page.where === where && problemView(work.problem);

/** @param {string} news */
async function done(news) {
  edit({ news, campaigns: await request("GET", "/api/campaigns", { query: { all: true } }) });
  announce(news);
}

async function start() {
  if (!page.name.trim()) throw new Error("Give the campaign a name.");
  if (!page.rules) throw new Error("Choose its rules. They cannot be changed later.");
  const { name, token } = await request("POST", "/api/campaigns", { body: { name: page.name, rules: page.rules } });
  await takeSeat({ campaign: name, player: "GM" }, token);
  page.name = "";
  await done("");
  location.assign(pageUrl("table", name));
}

/** @param {string} campaign */
async function open(campaign, hash = "") {
  const me = await request("GET", `${campaignUrl(campaign)}/me`).catch(() => null);
  // A name that another campaign once had still opens that one, with its cookie.
  if (me?.role !== "gm" || me.campaign !== campaign)
    await takeSeat({ campaign, player: "GM" }, (await invite(campaign, { player: "GM" })).token);
  location.assign(pageUrl("table", campaign) + hash);
}

/** @param {Listing} campaign */
function campaignView(campaign) {
  const { id, name, rules, entries, put_away } = campaign;
  const title = page.ruleSets.find((each) => each.name === rules)?.title ?? rules;
  const doing = (/** @type {() => Promise<unknown>} */ job) => ({ onclick: () => attempt(id, job) });
  const gmLink = async () => openLink(name, { player: "GM", role: "gm", ...(await invite(name, { player: "GM" })) });
  const shelve = async () => {
    await request("POST", campaignUrl(name), { body: { put_away: !put_away } });
    await done(put_away ? `${name} is out again.` : `${name} is put away. Its links go on working.`);
  };
  return h(
    "section.card.stack",
    { key: id, "aria-label": name },
    h(
      "header",
      null,
      h("div", null, h("h2", null, name), h("p.faint", null, `${title} · ${entriesIn(entries)}`)),
      button(
        ".primary",
        doing(() => open(name)),
        "Open as GM",
      ),
    ),
    h(
      "div.chips",
      null,
      button(
        "",
        doing(() => open(name, "#players")),
        "Players and links",
      ),
      button("", doing(gmLink), "Link for the GM"),
      button("", { onclick: () => openBackups(campaign, page.campaigns, done) }, "Backups"),
      button(".quiet", { onclick: () => askToRename(campaign, done) }, "Rename"),
      button(".quiet", doing(shelve), put_away ? "Take out" : "Put away"),
      button(".quiet", { onclick: () => askToDelete(campaign, done) }, "Delete"),
    ),
    refusalAt(id),
  );
}

function startView() {
  const options = page.ruleSets.map(({ name, title }) => ({ id: name, name: title }));
  const first = !page.campaigns.length;
  return h(
    "form.card.stack",
    { onsubmit: submitting(() => attempt("start", start)) },
    h("h2", null, first ? "Start your first campaign" : "Start a campaign"),
    first && h("p", null, "Name it and choose its rules. You then sit down as its GM, and send each player a link."),
    labelled(
      "Name",
      textBox(page.name, (name) => edit({ name })),
    ),
    oneOf({ id: "rules", label: "Rules", options, value: page.rules, set: (rules) => edit({ rules }) }),
    refusalAt("start"),
    h("div.buttons", null, h("button.primary", { "aria-disabled": work.busy }, "Start")),
  );
}

function restoreView() {
  const onchange = (/** @type {{target: HTMLInputElement}} */ { target }) =>
    attempt("restore", () => takeFile(target).then((file) => file && restoreArchive(file, done)));
  return h(
    "section.card.stack",
    { key: "restore" },
    h("h2", null, "Bring a campaign back"),
    labelled("From an archive that was downloaded", h("input", { type: "file", onchange })),
    h("div.chips", null, button("", { onclick: () => openBackups(null, page.campaigns, done) }, "From a backup")),
    refusalAt("restore"),
  );
}

function draw() {
  const newest = page.campaigns.toReversed();
  const away = newest.filter((each) => each.put_away);
  patch(
    byId("content"),
    page.news && h("p.news", null, page.news),
    page.localOnly && localOnlyView(),
    newest.filter((each) => !each.put_away).map(campaignView),
    startView(),
    away.length > 0 && h("details", null, h("summary", null, `Put away (${away.length})`), away.map(campaignView)),
    restoreView(),
  );
}

async function begin() {
  try {
    const token = takeToken();
    if (token) await request("POST", "/api/session", { extra: bearer(token) });
    const [ruleSets, campaigns, server] = await Promise.all(
      ["/api/rules", "/api/campaigns?all=true", "/api/addresses"].map((url) => request("GET", url)),
    );
    edit({ ruleSets, campaigns, localOnly: server.local_only });
  } catch (problem) {
    if (!(problem instanceof Problem)) throw problem;
    const shut = {
      message: "This page is the host's.",
      hint: "Open the link that fatelog printed when it last started.",
    };
    patch(byId("content"), problemView(problem.shutOut ? shut : problem));
  }
}

addEventListener("hashchange", begin);
begin();
