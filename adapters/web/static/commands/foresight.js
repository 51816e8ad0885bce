// @ts-check
// What a command with nothing to fill in would do, such as whose creation the start of a game session ends.

/** @import { Choice } from "./values.js" */

import { post } from "../server/api.js";
import { head } from "../server/state.js";
import { redraw } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { commandOf } from "./values.js";

/** @type {WeakMap<Choice, {at: number, texts: string[]}>} */
const foreseen = new WeakMap();

/**
 * @param {Choice} choice
 * @param {boolean} sent
 */
export function foresightView(choice, sent) {
  if (choice.offer.fields.length || choice.offer.actors.length) return null;
  if (!sent && foreseen.get(choice)?.at !== head()) {
    const found = { at: head(), texts: foreseen.get(choice)?.texts ?? [] };
    foreseen.set(choice, found);
    post("/preview", { command: commandOf(choice) })
      .then(({ outcomes }) => outcomes.flatMap((/** @type {{after: string | null}} */ each) => each.after ?? []))
      // A refusal is shown when the command is sent, with its ways out.
      .catch(() => [])
      .then((texts) => {
        found.texts = texts;
        redraw();
      });
  }
  const texts = foreseen.get(choice)?.texts ?? [];
  return texts.length > 0 && h("blockquote", { role: "status" }, h("b", null, "What will happen\n"), texts.join("\n"));
}
