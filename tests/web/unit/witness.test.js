import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { test } from "node:test";
import { BadArchive, checkArchive, partsOf } from "../../../adapters/web/static/audit/archive.js";
import { sha256 } from "../../../adapters/web/static/audit/sha256.js";
import { examine, remember } from "../../../adapters/web/static/audit/witnessing.js";

const digest = (text) => createHash("sha256").update(text).digest("hex");
const clock = (seconds) => new Date(1000 * seconds).toISOString();

/** A log of this length. From entry `from` on it is another history, whose clock is `late` seconds on. */
function log(length, from = Infinity, late = 0) {
  let hash = "0".repeat(64);
  return Array.from({ length }, (_, index) => {
    const number = index + 1;
    const time = clock(number + (number >= from ? late : 0));
    const [header, events] = [JSON.stringify({ data: { number, time } }), [digest(`${number >= from}`)]];
    hash = digest([hash, digest(header), "", events[0]].join("\n"));
    return { number, time, hash, header, commands: [], events };
  });
}

function server(links) {
  const ask = async (after, limit = 50) => {
    const page = links.slice(after, after + limit);
    ask.sent += page.length;
    return { head: links.length, previous: after ? (links[after - 1]?.hash ?? null) : "0".repeat(64), links: page };
  };
  ask.sent = 0;
  return ask;
}

const watched = (length) => ({ ...remember(null, log(length)), checked: length });
const alarm = async (memory, links) => {
  const { kind, intact, at } = (await examine(memory, server(links))).alarm;
  return [kind, intact, at];
};

test("the digest is SHA-256's at every length around a block's, in any script", () => {
  for (let length = 0; length < 200; length += 1) {
    for (const text of ["a".repeat(length), "李🎲".repeat(length)]) assert.equal(sha256(text), digest(text));
  }
});

test("a log that has only grown raises nothing, and only its new entries are read", async () => {
  const ask = server(log(420));
  const found = await examine(watched(300), ask);
  assert.deepEqual([found.alarm, found.passed.at(-1).number, ask.sent], [null, 420, 120]);
});

test("a cut, a restored backup that was played on, and a rewriting are told apart", async () => {
  assert.deepEqual(await alarm(watched(60), log(40)), ["cut", 40, 40]);
  assert.deepEqual(await alarm(watched(60), log(45, 41, 999)), ["replayed", 40, 41]);
  assert.deepEqual(await alarm(watched(60), log(80, 41, 999)), ["replayed", 40, 41]);
  assert.deepEqual(await alarm(watched(60), log(60, 41)), ["rewritten", 40, 41]);
  assert.deepEqual(await alarm(watched(60), log(60, 41, 5)), ["rewritten", 40, 41]);
  assert.deepEqual(await alarm(watched(60), log(60, 1)), ["rewritten", 0, 1]);
});

test("an entry that was seen but not yet checked is evidence too", async () => {
  const memory = remember(watched(10), log(12).slice(10));
  assert.deepEqual(await alarm(memory, log(12, 12)), ["rewritten", 11, 12]);
  assert.deepEqual(await alarm(memory, log(11)), ["cut", 11, 11]);
});

test("a server's word for a hash is not taken", async () => {
  const lying = log(20).map((link) => (link.number === 15 ? { ...link, events: [digest("other")] } : link));
  assert.deepEqual(await alarm(watched(10), lying), ["broken", 10, 15]);
});

test("the memory of a long campaign stays small, and still places an old change", async () => {
  const links = log(5000);
  let memory = null;
  for (let at = 0; at < links.length; at += 10) {
    memory = { ...remember(memory, links.slice(at, at + 10)), checked: at + 10 };
  }
  assert.ok(memory.marks.length < 170);
  const [kind, intact, at] = await alarm(memory, log(5000, 4000));
  assert.ok(kind === "rewritten" && intact < 4000 && at >= 4000 && at - intact < 300);
});

test("records are cut out of a line verbatim, whatever their texts hold", () => {
  const parts = ['{"a":"}],\\"\\\\","b":[1,{}]}', '"x"', "[]"];
  assert.deepEqual(partsOf(`[${parts.join(" , ")}]`), parts);
  assert.deepEqual(partsOf("[]"), []);
});

test("a file that is no archive is refused as such", async () => {
  const opening = '{"format":"fatelog","version":1}\n';
  const odd = ["null", "[]", '{"hash":1,"header":null,"commands":[],"events":[]}', '{"entries":0,"head":"x"}'];
  for (const text of ["", "null", "\0\xff", opening, ...odd.map((line) => opening + line)]) {
    await assert.rejects(checkArchive(new Blob([text]), ""), BadArchive);
  }
});
