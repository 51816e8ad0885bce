import assert from "node:assert/strict";
import { test } from "node:test";
import { contentsOf, rivalOf } from "../../../adapters/web/static/desk/contents.js";
import { houseRuleOf, withLabels } from "../../../adapters/web/static/desk/setting-changes.js";
import { unreadCounts } from "../../../adapters/web/static/desk/unread.js";
import { beforeDice } from "../../../adapters/web/static/desk/words.js";

const rule = (before, after) => {
  const { key, value } = houseRuleOf("tracks", before, after);
  return `${key} ${value}`;
};

test("an edited setting is one house rule, under the deepest key that holds the change", () => {
  const tracks = { physical: { boxes: 3, trait: "physique" }, mental: { boxes: 3, trait: null } };
  assert.equal(houseRuleOf("tracks", tracks, structuredClone(tracks)), null);
  assert.equal(rule(tracks, { ...tracks, mental: { boxes: 4, trait: null } }), "tracks.mental.boxes 4");
  assert.equal(rule(tracks, { ...tracks, physical: { boxes: 3, trait: null } }), "tracks.physical.trait null");
  assert.equal(rule(tracks, { physical: tracks.physical }), "tracks.mental false");
  assert.equal(rule(tracks, { ...tracks, heat: { boxes: 2 } }), 'tracks.heat {"boxes":2}');
  assert.equal(rule(tracks, { ...tracks, "a.b": { boxes: 2 } }), 'tracks {"a.b":{"boxes":2}}');
  assert.equal(rule([1, 2], [1]), "tracks [1]");
});

test("a refusal names settings by their labels", () => {
  const part = (key, label, control, ...parts) => ({ key, label, control, parts });
  const settings = [
    part("tracks", "Stress", "table", part("*", "Track", "group", part("trait", "Grows with", "text"))),
  ];
  assert.equal(withLabels("`tracks.mental.trait` names x.", settings), "“Stress › Mental › Grows with” names x.");
  assert.equal(withLabels("tracks.mental runs back. See a.b", settings), "“Stress › Mental” runs back. See a.b");
});

const page = (title, more) => ({ kind: "page", title, section: null, hidden: false, ...more });

test("the contents gather sections whatever their case, with a hidden page after its public one", () => {
  const pages = [
    page("Tom", { section: "people", hidden: true }),
    page("Map", { kind: "handout" }),
    page("Tom", { section: "People" }),
  ];
  const contents = contentsOf(pages).map((each) => [each.section, each.pages.map(({ hidden }) => hidden)]);
  assert.deepEqual(contents, [
    ["Handouts", [false]],
    ["People", [false, true]],
  ]);
  assert.equal(rivalOf(pages, { title: "tom ", hidden: true }), pages[0]);
  assert.equal(rivalOf(pages, { title: "Map", hidden: false }), undefined);
});

test("what is unread is what others sent to this seat since it last looked", () => {
  const entries = [
    { number: 1, author: "Bo", events: [{ type: "Whispered", to: ["Ana"] }] },
    { number: 2, author: "Ana", events: [{ type: "Whispered", to: ["GM"] }] },
    { number: 3, author: "GM", events: [{ type: "HandoutGiven", to: [] }] },
    { number: 4, author: "GM", events: [{ type: "SecretConfided", to: ["Ana"], secret: { type: "PageWritten" } }] },
  ];
  const ana = { player: "Ana", role: "player" };
  assert.deepEqual(unreadCounts(entries.toSpliced(1, 1), ana, { handouts: 3 }), { whispers: 1, notebook: 1 });
  assert.deepEqual(unreadCounts(entries, { player: "GM", role: "gm" }, {}), { whispers: 1 });
});

test("a label stops short of the dice", () => {
  assert.equal(beforeDice("Kit attacks Razor: [+][ ][-][-] + Fighting 3.\nKit is ahead."), "Kit attacks Razor");
  assert.equal(beforeDice("Kit gains [the] Key."), "Kit gains [the] Key.");
});
