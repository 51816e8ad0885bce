// @ts-check
// Checking an archive against its hashes, a line at a time.

/** @import { Mark } from "./chain.js" */

import { BEGINNING, nextMark } from "./chain.js";
import { sha256 } from "./sha256.js";

const VERSION = 1;
const LONGEST_LINE = 128 * 2 ** 20;
const DIGEST = /^"[0-9a-f]{64}"$/;

/** The archive is not as it was written. The message says where and how. */
export class BadArchive extends Error {}

/**
 * @typedef {object} Verdict
 * @property {string} name
 * @property {Mark} head
 * @property {number} withheld Records of which a player's copy has only the digest.
 * @property {number | null} keptAt The entry whose hash begins with the one that was asked about.
 */

/**
 * @param {Blob} file
 * @param {string} kept A hash, or its beginning, to look for. It may be empty.
 * @returns {Promise<Verdict>}
 */
export async function checkArchive(file, kept) {
  /** @type {Verdict | null} */
  let verdict = null;
  let closed = false;
  for await (const line of linesOf(file)) {
    if (closed) throw new BadArchive("There is more after the archive's closing line.");
    if (verdict) closed = takeLine(verdict, line, kept);
    else verdict = opened(parsed(line));
  }
  if (!verdict) throw new BadArchive("The file is empty.");
  if (!closed) throw new BadArchive(`The archive is cut short after entry ${verdict.head.number}.`);
  if (!verdict.head.number) throw new BadArchive("The archive has no entries.");
  return verdict;
}

/**
 * @param {any} opening
 * @returns {Verdict}
 */
function opened(opening) {
  if (opening?.format !== "fatelog") throw new BadArchive("This is not a fatelog archive.");
  if (opening.version > VERSION)
    throw new BadArchive("A newer fatelog wrote this archive, so it needs a newer checker.");
  return { name: String(opening.name ?? ""), head: BEGINNING, withheld: 0, keptAt: null };
}

/**
 * Add a line to the verdict, and say whether it was the closing one.
 * @param {Verdict} verdict
 * @param {string} line
 * @param {string} kept
 */
function takeLine(verdict, line, kept) {
  const [data, number] = [parsed(line), verdict.head.number + 1];
  const keys = Object.keys(data ?? {})
    .sort()
    .join(" ");
  if (keys === "entries head") {
    if (data.entries === verdict.head.number && data.head === verdict.head.hash) return true;
    throw new BadArchive(`Entry ${number} is missing, or the closing line was altered.`);
  }
  if (keys !== "commands events hash header" || ![data.commands, data.events].every(Array.isArray)) {
    throw new BadArchive(`The line of entry ${number} is cut short or edited.`);
  }
  const raw = Object.fromEntries(partsOf(line.trim()).map(keyAndValue));
  const [commands, events] = [partsOf(raw.commands), partsOf(raw.events)];
  const digest = (/** @type {string} */ record) => (DIGEST.test(record) ? record.slice(1, -1) : sha256(record));
  const link = { hash: data.hash, header: raw.header, commands: commands.map(digest), events: events.map(digest) };
  const mark = nextMark(verdict.head, link);
  if (!mark) throw new BadArchive(`Entry ${number} was altered, removed or put out of order.`);
  verdict.head = mark;
  verdict.withheld += [...commands, ...events].filter((record) => DIGEST.test(record)).length;
  if (kept && mark.hash.startsWith(kept)) verdict.keptAt = number;
  return false;
}

/** @param {string} line */
function parsed(line) {
  try {
    return JSON.parse(line);
  } catch {
    return null;
  }
}

/**
 * The members of a JSON object or array, verbatim. A digest is of the very bytes, which parsing would lose.
 * @param {string} json It must be valid.
 */
export function partsOf(json) {
  const parts = [];
  let [depth, start, quoted] = [0, 1, false];
  for (let at = 0; at < json.length; at += 1) {
    const letter = json[at];
    if (quoted && letter === "\\") at += 1;
    else if (letter === '"') quoted = !quoted;
    else if (quoted) continue;
    else if (letter === "{" || letter === "[") depth += 1;
    else if (letter === "}" || letter === "]") depth -= 1;
    else if (letter === "," && depth === 1) {
      parts.push(json.slice(start, at).trim());
      start = at + 1;
    }
  }
  return [...parts, json.slice(start, -1).trim()].filter(Boolean);
}

/** @param {string} member Its key is one of an entry's four, so it holds no colon. */
function keyAndValue(member) {
  const colon = member.indexOf(":");
  return [JSON.parse(member.slice(0, colon)), member.slice(colon + 1).trim()];
}

/**
 * The lines that are not blank. A shell's redirection may have saved the file as UTF-16.
 * @param {Blob} file
 */
async function* linesOf(file) {
  const [first, second] = new Uint8Array(await file.slice(0, 2).arrayBuffer());
  const encoding = first === 0xff || second === 0 ? "utf-16le" : first === 0xfe || first === 0 ? "utf-16be" : "utf-8";
  const reader = file.stream().pipeThrough(new TextDecoderStream(encoding)).getReader();
  let rest = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const lines = chunk.value.split(/[\r\n]/);
    lines[0] = rest + lines[0];
    rest = lines.pop() ?? "";
    if (rest.length > LONGEST_LINE) throw new BadArchive("A line of this file is longer than an archive's can be.");
    yield* lines.filter((line) => line.trim());
  }
  if (rest.trim()) yield rest;
}
