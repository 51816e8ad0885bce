// @ts-check
// The host's dialogs for looking after a campaign: renaming, backups and deleting.

import { download } from "../files/saving.js";
import { campaignUrl, request } from "../server/api.js";
import { closeDialog, openDialog, redraw } from "../ui/dialog.js";
import { button, h, submitting } from "../ui/dom.js";
import { labelled, textBox } from "../ui/fields.js";
import { problemView, whenMade } from "../ui/words.js";
import { worker } from "./work.js";

/** @import { Child } from "../ui/dom.js" */
/** @typedef {{id: string, name: string, rules: string, entries: number, put_away: boolean}} Listing */
/** @typedef {{file: string, time: string, campaigns: Listing[]}} Backup */
/** @typedef {(news: string) => Promise<void>} Done Tells the page what has been done. */

/** @param {number} count */
export const entriesIn = (count) => (count === 1 ? "1 entry" : `${count.toLocaleString("en")} entries`);

/**
 * A dialog with one button, and perhaps one box.
 * @param {object} question
 * @param {string} question.title
 * @param {Child} question.text
 * @param {{label: string, value: string}} [question.box]
 * @param {string} question.action
 * @param {(typed: string) => Promise<unknown>} question.act
 */
function ask({ title, text, box, action, act }) {
  const work = worker(redraw);
  let typed = box?.value ?? "";
  const type = (/** @type {string} */ value) => {
    typed = value;
  };
  const view = () =>
    h(
      "form.stack",
      { onsubmit: submitting(() => work.attempt(() => act(typed.trim()).then(closeDialog))) },
      h("p", null, text),
      box && labelled(box.label, textBox(typed, type, { "data-first": true })),
      h(
        "footer",
        null,
        problemView(work.problem),
        h(
          "div.buttons",
          null,
          button("", { onclick: closeDialog }, "Cancel"),
          h("button.primary", { "aria-disabled": work.busy }, action),
        ),
      ),
    );
  openDialog({ title, view });
}

/**
 * @param {Listing} campaign
 * @param {Done} done
 */
export const askToRename = ({ name }, done) =>
  ask({
    title: `Rename ${name}`,
    text: "Everybody's links go on working. A page that is open shows the new name when its reader next comes back to it.",
    box: { label: "New name", value: name },
    action: "Rename",
    async act(typed) {
      const renamed = await request("POST", campaignUrl(name), { body: { name: typed } });
      await done(`${name} is now called ${renamed.name}.`);
    },
  });

/**
 * @param {Listing} campaign
 * @param {Done} done
 */
export const askToDelete = ({ name }, done) =>
  ask({
    title: `Delete ${name}`,
    text: "Its links stop working for good. You get its archive as a download, from which it can be brought back, though without its portraits. To tidy it away and keep it, put it away instead.",
    box: { label: "Type its name to delete it", value: "" },
    action: "Delete",
    async act(confirm) {
      await download("DELETE", campaignUrl(name), { confirm }).catch((problem) => {
        throw problem.code === "unconfirmed" ? new Error("That is not its name, so nothing was deleted.") : problem;
      });
      await done(`${name} has been deleted. Its archive is among your downloads.`);
    },
  });

/**
 * @param {Listing} saved
 * @param {Listing} present
 */
function whatRestoringDoes(saved, present) {
  const lost = present.entries - saved.entries;
  return [
    `${present.name} has ${entriesIn(present.entries)} now, and will have the ${entriesIn(saved.entries)} of this backup.`,
    lost > 0 && `That removes ${entriesIn(lost)}.`,
    "It is backed up first, so you can change your mind. Anybody seated since then will need a new link.",
    "Tell the players, whose pages will warn that the log has changed.",
  ]
    .filter(Boolean)
    .join(" ");
}

/**
 * @param {Backup} backup
 * @param {Listing} saved The campaign as the backup has it.
 * @param {Listing | undefined} present The one that it would replace.
 * @param {Done} done
 */
const askToRestore = ({ file, time }, saved, present, done) =>
  ask({
    title: `Restore ${saved.name}`,
    text: present ? whatRestoringDoes(saved, present) : `It will come back with ${entriesIn(saved.entries)}.`,
    action: "Restore",
    async act() {
      await request("POST", "/api/restores", { body: { file, campaign: saved.name }, signal: null });
      await done(`${present?.name ?? saved.name} is as it was on ${whenMade(time)}.`);
    },
  });

/**
 * One campaign's backups, or with none, those of campaigns that have been deleted.
 * @param {Listing | null} campaign
 * @param {Listing[]} all
 * @param {Done} done
 */
export function openBackups(campaign, all, done) {
  /** @type {Backup[] | null} */
  let backups = null;
  const work = worker(redraw);
  const list = async () => {
    backups = await request("GET", "/api/backups", { signal: null });
  };
  const wanted = (/** @type {Listing} */ { id }) =>
    campaign ? id === campaign.id : !all.some((each) => each.id === id);

  /**
   * Play goes on while this page is open, so what would be replaced is read afresh.
   * @param {Backup} backup
   * @param {Listing} saved
   */
  async function restore(backup, saved) {
    /** @type {Listing[]} */
    const now = await request("GET", "/api/campaigns", { query: { all: true } });
    const present =
      now.find(({ id }) => id === saved.id) ?? now.find(({ name }) => name.toLowerCase() === saved.name.toLowerCase());
    askToRestore(backup, saved, present, done);
  }

  /**
   * @param {Backup} backup
   * @param {Listing} saved
   */
  function rowView(backup, saved) {
    return h(
      "li",
      { key: `${backup.file} ${saved.id}` },
      h(
        "div",
        null,
        h("strong", null, whenMade(backup.time)),
        h("p.faint", null, `${saved.name} · ${entriesIn(saved.entries)}`),
      ),
      button("", { onclick: () => work.attempt(() => restore(backup, saved)) }, "Restore…"),
    );
  }

  /** @param {string} url */
  const savingView = (url) => [
    h(
      "p",
      null,
      "A backup is made as each game session ends. Backups stay on this computer, so keep a copy elsewhere too.",
    ),
    h(
      "div.chips",
      null,
      button(
        ".primary",
        { onclick: () => work.attempt(() => request("POST", `${url}/backups`, { signal: null }).then(list)) },
        "Back up now",
      ),
      button("", { onclick: () => work.attempt(() => download("GET", `${url}/archive`)) }, "Download a copy"),
    ),
  ];

  function view() {
    const rows = backups?.flatMap((backup) => backup.campaigns.filter(wanted).map((saved) => rowView(backup, saved)));
    return [
      campaign && savingView(campaignUrl(campaign.name)),
      problemView(work.problem),
      h("p.faint", { role: "status" }, work.busy ? "Working…" : `Backups: ${rows?.length || "none"}`),
      h("ul.rows", null, rows),
    ];
  }

  openDialog({ title: campaign ? `Backups of ${campaign.name}` : "Backups of deleted campaigns", view });
  work.attempt(list);
}

/**
 * Make a campaign of an archive. If its name is taken, this asks for another.
 * @param {Blob} file
 * @param {Done} done
 */
export async function restoreArchive(file, done) {
  const restore = async (name = "") => {
    const made = await request("POST", "/api/archives", { body: file, query: { name }, signal: null });
    await done(`${made.name} is back. Its players need new links.`);
  };
  await restore().catch((problem) => {
    if (problem.code !== "name_taken") throw problem;
    const box = { label: "Name for the copy", value: "" };
    ask({ title: "Restore as a copy", text: problem.message, box, action: "Restore", act: restore });
  });
}
