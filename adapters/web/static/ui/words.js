// @ts-check
// The engine's words, made fit to show.

import { h } from "./dom.js";

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/**
 * A field, a path or an option: `fate_points` is "Fate points". Two consonants alone, like `xp`, are initials.
 * @param {string} name
 */
export const titled = (name) =>
  capital(name.replaceAll(/[_.]/g, " ").replaceAll(/\b(?!vs)[b-df-hj-np-tv-xz]{2}\b/g, (word) => word.toUpperCase()));

/**
 * Help and hints put the words of a line in backticks.
 * @param {string} text
 */
export const withCode = (text) => text.split("`").map((part, index) => (index % 2 ? h("code", null, part) : part));

/**
 * Text as a line must spell it.
 * @param {string} text
 */
export const inQuotes = (text) => `"${text.replaceAll(/[„“”]/g, '"').replaceAll(/["\\]/g, "\\$&")}"`;

const ACTOR = /^("(?:\\.|[^"\\])*"|[^\s":]+): */;

/**
 * The name before a line's colon, if it has one.
 * @param {string} line
 */
export const actorOf = (line) => line.match(ACTOR)?.[1].replace(/^"(.*)"$/, "$1");

/**
 * A ready line as a button's label: without who acts, or which entry it answers.
 * @param {string} line
 */
export function lineLabel(line) {
  const bare = line.replace(ACTOR, "").replace(/ (roll|offer) [\d.]+$/, "");
  return capital(bare.replaceAll(/"((?:\\.|[^"\\])*)"/g, (_, text) => `“${text.replaceAll(/\\(.)/g, "$1")}”`));
}

/** @param {string} time As the API writes it. */
export const whenMade = (time) => new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });

/**
 * A value from a view.
 * @param {unknown} value
 * @returns {string}
 */
export function shown(value) {
  if (value == null || value === "") return "none";
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (Array.isArray(value)) return value.map(shown).join(", ") || "none";
  if (typeof value !== "object") return String(value);
  return shown(Object.entries(value).map(([key, each]) => `${key} ${shown(each)}`));
}

/**
 * A refusal and its hint, to put beside the control that caused it.
 * @param {{message: string, hint?: string} | null | undefined | false} problem
 */
export const problemView = (problem) =>
  problem &&
  h(
    "p.problem",
    { role: "alert" },
    h("strong", null, withCode(problem.message)),
    problem.hint && [" ", withCode(problem.hint)],
  );
