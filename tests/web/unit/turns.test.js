import assert from "node:assert/strict";
import { test } from "node:test";
import { takeTurns } from "../../../adapters/web/static/server/turns.js";

test("the tab that was used longest ago gives up its stream to a fourth", (context) => {
  const channels = [];
  globalThis.BroadcastChannel = class {
    constructor() {
      channels.push(this);
    }
    postMessage(data) {
      for (const other of channels) if (other !== this) other.onmessage({ data });
    }
  };
  let now = 0;
  context.mock.method(Date, "now", () => ++now);
  Object.assign(globalThis, { document: { hidden: false, addEventListener() {} }, addEventListener() {} });

  const tabs = Array.from({ length: 4 }, () => takeTurns(() => {}));

  assert.deepEqual(
    tabs.map((mayStream) => mayStream()),
    [false, true, true, true],
  );
});
