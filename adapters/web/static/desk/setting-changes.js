// @ts-check
// From edited settings to the house rules that make them so.

import { titled } from "../ui/words.js";

/**
 * @typedef {object} Setting
 * @property {string} key
 * @property {string} label
 * @property {string} control
 * @property {any} start
 * @property {boolean} optional
 * @property {number | null} least
 * @property {number | null} most
 * @property {{id: string, name: string}[]} options
 * @property {Setting[]} parts
 */

/** @param {unknown} value */
const isTable = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

/** @type {(one: unknown, other: unknown) => boolean} */
export const isSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/**
 * Only what differs, as a rule file would give it: tables merge key by key, and `false` removes an entry.
 * @param {any} before
 * @param {any} after
 * @returns {any} Undefined if nothing does.
 */
function differing(before, after) {
  if (!isTable(before) || !isTable(after)) return isSame(before, after) ? undefined : after;
  const changed = Object.keys({ ...before, ...after })
    .map((key) => [key, Object.hasOwn(after, key) ? differing(before[key], after[key]) : false])
    .filter(([, value]) => value !== undefined);
  return changed.length ? Object.fromEntries(changed) : undefined;
}

/**
 * The one house rule that turns a setting from `before` into `after`, under the deepest key that holds it all.
 * @param {string} setting
 * @param {any} before
 * @param {any} after
 */
export function houseRuleOf(setting, before, after) {
  let [key, old, value] = [setting, before, differing(before, after)];
  if (value === undefined) return null;
  while (isTable(old) && isTable(value) && Object.keys(value).length === 1) {
    const [inner] = Object.keys(value);
    // A key is read in lower case, and is split at its dots.
    if (inner.includes(".") || inner !== inner.toLowerCase()) break;
    [key, old, value] = [`${key}.${inner}`, old[inner], value[inner]];
  }
  return { type: "House", key, value: JSON.stringify(value) };
}

/**
 * @param {string} key With dots between its levels.
 * @param {Setting[]} settings
 */
function labelOf(key, settings) {
  /** @type {Pick<Setting, "control" | "parts"> | undefined} */
  let within = { control: "group", parts: settings };
  const labels = [];
  for (const name of key.split(".")) {
    /** @type {Setting | undefined} */
    const part = within?.control === "table" ? within.parts[0] : within?.parts.find((each) => each.key === name);
    if (!part) return null;
    labels.push(within?.control === "table" ? titled(name) : part.label);
    within = part;
  }
  return `“${labels.join(" › ")}”`;
}

/**
 * A refusal names settings by their keys, as a rule file has them.
 * @param {string} text
 * @param {Setting[]} settings
 */
export const withLabels = (text, settings) =>
  text.replaceAll(/`([^`]+)`|\b[a-z]+(?:[._][a-z0-9]+)+\b/g, (found, key) => labelOf(key ?? found, settings) ?? found);
