// @ts-check
// The page as a witness: it remembers the entries that it shows, and now and then checks that the log grew from them.

/** @import { Alarm, Memory } from "./witnessing.js" */

import { campaignName, get, Problem } from "../server/api.js";
import { change, onChange, state } from "../server/state.js";
import { button, h, oneAtATime } from "../ui/dom.js";
import { browser } from "../ui/storage.js";
import { examine, remember, wording } from "./witnessing.js";

/** Milliseconds from a new entry to its check. It is remembered at once, so waiting loses no evidence. */
const BETWEEN_CHECKS = 60_000;
const NOTED = 10;
// By name, since a log that is edited and imported again has a new id.
const KEY = `witness:${campaignName.toLowerCase()}`;

/** @type {Alarm | null} */
let alarm = null;
/** @type {Memory | null} */
let unstored = null;

/** @returns {Memory | null} Other tabs add to it too. */
const recall = () => browser.get(KEY) ?? unstored;

/** @param {Memory} memory */
function keep(memory) {
  unstored = memory;
  browser.set(KEY, memory);
}

export const check = oneAtATime(async () => {
  const memory = recall();
  if (!memory) return;
  try {
    const found = await examine(memory, (after, limit) => get("/chain", { after, limit }));
    ({ alarm } = found);
    if (!found.alarm) {
      const checked = found.passed[found.passed.length - 1].number;
      keep(remember({ ...(recall() ?? memory), checked }, found.passed));
    }
    change();
  } catch (problem) {
    if (!(problem instanceof Problem)) throw problem;
    checkLater();
  }
});

let waiting = false;
function checkLater() {
  if (waiting || state.connection === "shut") return;
  waiting = true;
  setTimeout(() => {
    waiting = false;
    check();
  }, BETWEEN_CHECKS);
}

/** Call once, on a page that follows the log. */
export function witness() {
  let [noted, connection] = [0, ""];
  onChange(() => {
    const fresh = state.entries.filter((entry) => entry.number > noted);
    if (fresh.length && !alarm) {
      const memory = recall();
      // An entry from before the latest check could only be from another history, or be known already.
      const unchecked = fresh.filter((entry) => entry.number > (memory?.checked ?? 0));
      if (unchecked.length) keep(remember(memory, unchecked));
      noted = fresh[fresh.length - 1].number;
      checkLater();
    }
    if (state.connection === "live" && connection !== "live") check();
    ({ connection } = state);
  });
}

/** Begin afresh from the log as it is now. What was found stays on the audit page. */
function goOn() {
  if (!alarm) return;
  const note = `${wording(alarm).title} The hash that it saw for entry ${alarm.seen.number} was ${alarm.seen.hash}`;
  browser.set(`${KEY}:alarms`, [...pastAlarms(), note].slice(-NOTED));
  browser.remove(KEY);
  location.reload();
}

/** @returns {string[]} */
const pastAlarms = () => browser.get(`${KEY}:alarms`) ?? [];

/** @param {() => unknown} explain */
export const alarmBanner = (explain) =>
  alarm &&
  h(
    "div.banner.shut",
    { key: "witness" },
    wording(alarm).title,
    ["cut", "replayed"].includes(alarm.kind) && " Ask the GM whether a backup was restored.",
    button("", { onclick: explain }, "Details"),
  );

export function witnessView() {
  const memory = recall();
  const latest = memory?.marks.find((each) => each.number === memory.checked);
  const past = pastAlarms().map((note) => h("p.problem", null, "Earlier: ", note));
  if (alarm) {
    const { title, evidence } = wording(alarm);
    return [
      h("div.problem", { role: "alert" }, h("strong", null, title), h("p", null, evidence)),
      h("p", null, `The hash that this browser saw for entry ${alarm.seen.number}: `, h("code", null, alarm.seen.hash)),
      h("div.buttons.audit-actions", null, button("", { onclick: goOn }, "Go on from the log as it is now")),
      past,
    ];
  }
  if (!latest) return past;
  return [
    h("p", null, `Nothing that this browser has seen, up to entry ${latest.number}, has been changed since.`),
    !browser.get(KEY) &&
      h("p.problem", null, "This browser stores nothing, so it will forget that when the page closes."),
    h("p.faint", null, `The hash of entry ${latest.number}: `, h("code", null, latest.hash)),
    past,
  ];
}
