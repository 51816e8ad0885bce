// @ts-check
// One link of the hash chain, as docs/archive.md describes it. The witness and the archive checker share this.

import { sha256 } from "./sha256.js";

/**
 * @typedef {object} Link
 * @property {string} hash
 * @property {string} header Its JSON, verbatim.
 * @property {string[]} commands Digests, as the events are.
 * @property {string[]} events
 */

/** @typedef {{number: number, hash: string, time: string}} Mark What is kept of an entry. */

/** @type {Mark} */
export const BEGINNING = { number: 0, hash: "0".repeat(64), time: "" };

/**
 * The entry that follows `previous`, or null if the link is not that: it is out of order, or does not match its hash.
 * @param {Mark} previous
 * @param {Link} link
 * @returns {Mark | null}
 */
export function nextMark(previous, { hash, header, commands, events }) {
  const { number, time } = JSON.parse(header)?.data ?? {};
  const due = sha256([previous.hash, sha256(header), commands.join(" "), events.join(" ")].join("\n"));
  return number === previous.number + 1 && hash === due ? { number, hash, time } : null;
}
