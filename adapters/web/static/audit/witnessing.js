// @ts-check
// What a browser remembers of a log, and what it can tell from that of the log as it is now.

/** @import { Link, Mark } from "./chain.js" */

import { BEGINNING, nextMark } from "./chain.js";

/** How many of the latest entries are all remembered. Older ones are thinned out. */
const RECENT = 100;

/**
 * @typedef {object} Memory
 * @property {Mark[]} marks Oldest first.
 * @property {number} checked The marks up to this entry are known to lie on one chain.
 */

/**
 * @typedef {object} Alarm
 * @property {"cut" | "replayed" | "rewritten" | "broken"} kind
 * @property {number} intact The log is as it was seen up to this entry.
 * @property {number} at The entry that was found to differ, or for `cut`, at which the log now ends.
 * @property {Mark} seen An entry that was seen, and that the log no longer leads to.
 */

/** @typedef {(after: number, limit?: number) => Promise<{head: number, previous: string | null, links: Link[]}>} Ask */

/**
 * The memory with these entries too. The first that a browser ever sees is taken on trust.
 * @param {Memory | null} memory
 * @param {Mark[]} entries Oldest first.
 * @returns {Memory}
 */
export function remember(memory, entries) {
  const known = new Map([...entries, ...(memory?.marks ?? [])].map((each) => [each.number, each]));
  const marks = [...known.values()].map(({ number, hash, time }) => ({ number, hash, time }));
  marks.sort((one, other) => one.number - other.number);
  const checked = memory?.checked ?? marks[0].number;
  const latest = marks[marks.length - 1].number;
  // The gaps grow with age. The first, and the one that the next check begins at, always stay.
  let kept = -Infinity;
  const stays = (/** @type {Mark} */ { number }) => {
    if (number !== checked && number - kept <= (latest - RECENT - number) / 8) return false;
    kept = number;
    return true;
  };
  return { marks: marks.filter(stays), checked };
}

/**
 * Follow the chain from what is remembered to the log's end. Unless something is wrong, that reads only new entries.
 * @param {Memory} memory
 * @param {Ask} ask
 * @returns {Promise<{alarm: Alarm} | {alarm: null, passed: Mark[]}>}
 */
export async function examine({ marks, checked }, ask) {
  const sure = [BEGINNING, ...marks.filter((each) => each.number <= checked)];
  const seen = marks[marks.length - 1];
  const remembered = new Map(marks.map((each) => [each.number, each]));
  let mark = sure[sure.length - 1];
  const seenUntil = mark.time;
  let page = await ask(mark.number);
  if (page.previous !== mark.hash) {
    mark = await lastAgreeing(sure, ask);
    page = await ask(mark.number);
  }
  let [intact, passed] = [mark.number, [mark]];
  while (page.links.length) {
    for (const link of page.links) {
      const next = nextMark(mark, link);
      if (!next) return { alarm: { kind: "broken", intact, at: mark.number + 1, seen } };
      const was = remembered.get(next.number);
      if (was && was.hash !== next.hash) {
        // What is played after a restore is newer than all that the restore lost.
        const kind = next.time > was.time && next.time >= seenUntil ? "replayed" : "rewritten";
        return { alarm: { kind, intact, at: next.number, seen: was } };
      }
      if (was) intact = next.number;
      mark = next;
      passed = [...passed.slice(-RECENT), next];
    }
    if (mark.number >= page.head) break;
    page = await ask(mark.number);
  }
  if (mark.number < seen.number) return { alarm: { kind: "cut", intact, at: mark.number, seen } };
  return { alarm: null, passed };
}

/**
 * They lie on one chain, so those that the log still holds come first. The last is known not to be one.
 * @param {Mark[]} marks
 * @param {Ask} ask
 */
async function lastAgreeing(marks, ask) {
  let [agrees, differs] = [0, marks.length - 1];
  while (differs - agrees > 1) {
    const middle = (agrees + differs) >> 1;
    if ((await ask(marks[middle].number, 1)).previous === marks[middle].hash) agrees = middle;
    else differs = middle;
  }
  return marks[agrees];
}

/**
 * What happened, and then what the evidence says of why.
 * @param {Alarm} alarm
 */
export function wording({ kind, intact, at, seen }) {
  const unchanged = intact ? `Up to entry ${intact}, nothing has changed.` : "";
  const [title, ...evidence] = {
    cut: [
      `The log was cut short. It ends at entry ${at}, but this browser saw it reach entry ${seen.number}.`,
      "Restoring a backup does this, and so does removing entries on purpose. Ask the GM which it was.",
    ],
    replayed: [
      `Entries that this browser saw are gone, and entry ${at} is now another one.`,
      "What stands there is dated after all that was lost, as when a backup is restored and play goes on, or a new campaign takes this name. The dates are the host's word, so ask the GM.",
    ],
    rewritten: [
      `History was rewritten. Entry ${at}, or one before it, is not what this browser saw.`,
      "It is not dated after what it replaced, so a restored backup does not explain it. An undo or a ruling never does this.",
    ],
    broken: [
      `The log does not match its own hashes at entry ${at}.`,
      "That entry was altered, or the host's store is damaged. An undo or a ruling never does this.",
    ],
  }[kind];
  return { title, evidence: [unchanged, ...evidence].filter(Boolean).join(" ") };
}
