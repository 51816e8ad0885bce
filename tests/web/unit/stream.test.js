import assert from "node:assert/strict";
import { test } from "node:test";
import { edited } from "../../../adapters/web/static/server/edits.js";
import { eventReader } from "../../../adapters/web/static/server/events.js";

test("edits make a new value, which shares what they did not touch", () => {
  const old = { menu: { things: [] }, panels: [{ title: "Mira" }, { title: "Oni" }] };
  const before = structuredClone(old);
  const now = edited(old, [
    [["panels"], 0, 0, [{ title: "Roll" }]],
    [["panels", 2, "title"], null],
  ]);
  assert.deepEqual(now.panels, [{ title: "Roll" }, { title: "Mira" }, { title: null }]);
  assert.equal(now.menu, old.menu);
  assert.deepEqual(old, before);
  assert.deepEqual(edited(undefined, [[[], old]]), old);
});

test("events are the same wherever the network cuts the text", () => {
  const text = 'retry: 1000\n\n: keep-alive\n\nevent: screen\ndata: []\n\nid: 2\ndata: {"text":"event: x\\n\\n"}\n\n';
  for (let cut = 0; cut < text.length; cut += 1) {
    assert.deepEqual([text.slice(0, cut), text.slice(cut)].flatMap(eventReader()), [
      { type: "screen", data: [] },
      { type: "entry", data: { text: "event: x\n\n" } },
    ]);
  }
});
