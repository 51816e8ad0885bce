// @ts-check
// The stand-alone page into which a player drops an archive. adapters/web/checker.py makes one file of it.

/** @import { Verdict } from "../audit/archive.js" */

import { BadArchive, checkArchive } from "../audit/archive.js";

const input = (/** @type {string} */ id) => /** @type {HTMLInputElement} */ (document.getElementById(id));

/** @type {File | undefined} */
let chosen;
let checks = 0;

/**
 * @param {"good" | "bad" | "busy"} tone
 * @param {string[]} sentences The first is the heading.
 */
function tell(tone, ...sentences) {
  const result = input("result");
  result.className = tone;
  result.replaceChildren(
    ...sentences.map((text, index) => Object.assign(document.createElement(index ? "p" : "h2"), { textContent: text })),
  );
}

const BLANKING =
  "A public entry can be blanked out of a player's copy with no change to any hash, and then passes as hidden. " +
  "Compare it with a copy that you saved earlier, or with the GM's whole archive.";

/**
 * @param {Verdict} verdict
 * @param {string} kept
 */
function tellVerdict({ name, head, withheld, keptAt }, kept) {
  const facts = [
    `“${name}” runs to entry ${head.number}, whose hash is ${head.hash}`,
    ...(withheld ? [`It is a player's copy. Hidden records, given by digest alone: ${withheld}.`, BLANKING] : []),
  ];
  if (!kept) {
    const advice =
      "Whoever rewrites a log can make its hashes agree again. To rule that out, give a hash that you kept.";
    tell("good", "The hashes agree", ...facts, advice);
  } else if (keptAt) {
    tell("good", `Nothing up to entry ${keptAt} has changed since you kept that hash`, ...facts);
  } else {
    const causes =
      "The log was rewritten or cut short, or this archive is older than the hash, or is another campaign's.";
    tell("bad", "No entry has the hash that you kept", causes, ...facts);
  }
}

async function check() {
  const kept = input("kept").value.trim().toLowerCase();
  checks += 1;
  const own = checks;
  if (!/^([0-9a-f]{16,64})?$/.test(kept)) {
    return tell("busy", "That is not a hash", "A hash has 64 digits and letters from a to f. Its first 16 will do.");
  }
  if (!chosen) return tell("busy", "Choose an archive");
  tell("busy", "Checking…");
  try {
    const verdict = await checkArchive(chosen, kept);
    if (own === checks) tellVerdict(verdict, kept);
  } catch (error) {
    const cause = error instanceof BadArchive ? error.message : "The browser could not read it. Choose it again.";
    if (own === checks) tell("bad", "This file does not pass", cause);
  }
}

input("kept").oninput = check;
input("file").onchange = () => {
  chosen = input("file").files?.[0];
  check();
};
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  if (!event.dataTransfer?.files.length) return;
  event.preventDefault();
  input("file").files = event.dataTransfer.files;
  [chosen] = event.dataTransfer.files;
  check();
});
