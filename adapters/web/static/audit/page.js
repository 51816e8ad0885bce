// @ts-check
// The audit page: what this browser has witnessed, whether every entry follows, and where discretion was used.

/** @import { SeatLuck } from "./luck.js" */

import { refusalView } from "../commands/refusal.js";
import { download } from "../files/saving.js";
import { openEntry } from "../log/entry.js";
import { campaignUrl, request } from "../server/api.js";
import { state } from "../server/state.js";
import { openDialog, redraw } from "../ui/dialog.js";
import { button, h } from "../ui/dom.js";
import { withCode } from "../ui/words.js";
import { luckView } from "./luck.js";
import { check, witnessView } from "./witness.js";

/**
 * @typedef {{entry: number, text: string, remark?: string, struck?: boolean}} Item
 * @typedef {{kind: string, title: string, count: number, items: Item[]}} Section
 * @typedef {{first: number, last: number, hidden: number, hidden_entries: number[], sections: Section[], luck: SeatLuck[]}} Discretion
 * @typedef {{ok: boolean, summary: string[], caveats: string[], faults: Item[], corrections: Item[], withheld: Item[]}} Audit
 */

/** Milliseconds. Both answers read the whole log. */
const PATIENCE = 10 * 60_000;

// It outlasts the dialog, so that somebody who follows an item to its entry comes back to the same page.
const page = {
  /** Null until it is chosen, and empty for the whole campaign. */
  session: /** @type {string | null} */ (null),
  discretion: /** @type {Discretion | null} */ (null),
  audit: /** @type {Audit | null} */ (null),
  auditing: false,
  problem: /** @type {Error | null} */ (null),
  opened: new Set(),
};

/** @param {Partial<typeof page>} values */
function edit(values) {
  Object.assign(page, values);
  redraw();
}

/**
 * @param {string} path
 * @param {Record<string, any>} [query]
 */
const fetchLong = (path, query) =>
  request("GET", campaignUrl() + path, { query, signal: AbortSignal.timeout(PATIENCE) }).catch((problem) => {
    edit({ problem });
    return null;
  });

/** @param {string} session */
async function choose(session) {
  edit({ session, discretion: null, problem: null });
  const discretion = await fetchLong("/discretion", { session: session || null });
  if (page.session === session) edit({ discretion });
}

async function audit() {
  if (page.auditing) return;
  edit({ auditing: true, audit: null, problem: null });
  edit({ audit: await fetchLong("/audit"), auditing: false });
}

export function openAudit() {
  check();
  page.audit = null;
  choose(page.session ?? String(state.table.session || ""));
  openDialog({ title: "Audit", view, wide: true });
}

/** @param {Item} item */
const itemView = ({ entry, text, remark, struck }) =>
  h(
    "li",
    null,
    button("", { onclick: () => openEntry(entry) }, `Entry ${entry}`),
    h(
      "div",
      null,
      h("p", null, struck && [h("span.tag", null, "Struck"), " "], withCode(text)),
      remark && h("p.faint", null, remark),
    ),
  );

/** @param {Section} section */
function sectionView({ kind, title, count, items }) {
  const heading = [h("span", null, title), h("b.audit-count", null, count)];
  if (!count) return h("div.audit-section.itemless", { key: kind }, heading);
  const ontoggle = (/** @type {{target: HTMLDetailsElement}} */ { target }) =>
    target.open ? page.opened.add(kind) : page.opened.delete(kind);
  return h(
    "details.audit-section",
    { key: kind, open: page.opened.has(kind), ontoggle },
    h("summary", null, heading),
    count > items.length && h("p.faint", null, `These are the latest ${items.length}.`),
    h("ul.audit-items", null, items.map(itemView)),
  );
}

/** @param {Discretion} discretion */
const discretionView = ({ first, last, hidden, hidden_entries: numbers, sections, luck }) => [
  h("p.faint", null, `Entries ${first} to ${last}.`),
  h(
    "div.audit-sections",
    null,
    sections.map(sectionView),
    sectionView({
      kind: "hidden",
      title: "Entries with something hidden",
      count: hidden,
      items: numbers.map((entry) => ({ entry, text: "Some or all of it is kept from the table." })),
    }),
  ),
  h("h3", null, "Luck"),
  h(
    "p.faint",
    null,
    luck.length ? "A bar is how often a result fell. Its line is how often fair dice give it." : "No dice yet.",
  ),
  h("div.luck-charts", null, luck.map(luckView)),
];

/** @param {Audit} found */
const auditView = ({ ok, summary, caveats, faults, corrections, withheld }) => [
  h(ok ? "p" : "p.problem", null, summary.join(" ")),
  faults.length > 0 && h("ul.audit-items", null, faults.map(itemView)),
  corrections.length > 0 &&
    sectionView({ kind: "corrected", title: "Rules corrected since", count: corrections.length, items: corrections }),
  withheld.length > 0 &&
    sectionView({ kind: "withheld", title: "Not checked in full", count: withheld.length, items: withheld }),
  caveats.map((each) => h("p.faint", null, each)),
];

function pickerView() {
  const onchange = (/** @type {{target: HTMLSelectElement}} */ { target }) => choose(target.value);
  const option = (/** @type {string} */ value, /** @type {string} */ label) =>
    h("option", { value, selected: value === page.session }, label);
  const { session } = state.table;
  const sessions = Array.from({ length: session }, (_, index) => String(session - index));
  return h(
    "select",
    { onchange, "aria-label": "What to sum up" },
    sessions.map((each) => option(each, `Game session ${each}`)),
    option("", "The whole campaign"),
  );
}

/**
 * @param {string} label
 * @param {string} url
 */
const savingButton = (label, url) =>
  button("", { onclick: () => download("GET", url, {}).catch((problem) => edit({ problem })) }, label);

const view = () => [
  h("section.stack", { key: "witness", "aria-label": "Witness" }, witnessView()),
  h(
    "div.buttons.audit-actions",
    null,
    button("", { onclick: audit, "aria-disabled": page.auditing }, "Check every entry against the rules"),
    savingButton("Save your archive", `${campaignUrl()}/export`),
    savingButton("Save a checker for it", "/api/checker"),
  ),
  h("div.stack", { key: "audit", role: "status" }, page.auditing && "Checking…", page.audit && auditView(page.audit)),
  page.problem && refusalView(page.problem),
  h("div.audit-heading", null, h("h3", null, "Discretion"), pickerView()),
  page.discretion ? discretionView(page.discretion) : !page.problem && h("p.faint", null, "Reading the log…"),
  h(
    "p.faint",
    { key: "limits" },
    "This page comes from the host, and a host who changes the program can choose the dice. ",
    "For a check that needs no trust in the host, save your archive and examine it on your own device.",
  ),
];
