// @ts-check
// What a command with nothing to fill in would do, such as whose creation the start of a game session ends. One with
// a list of pairs is foreseen too, since what they add up to is not plain, and so is a purchase.

/** @import { Choice } from "./values.js" */

import { post } from "../server/api.js";
import { head } from "../server/state.js";
import { redraw } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { commandOf, faultIn } from "./values.js";

/** @type {WeakMap<Choice, {asked: string, pending: boolean, texts: string[]}>} */
const foreseen = new WeakMap();

/**
 * @param {Choice} choice
 * @param {boolean} sent
 */
export function foresightView(choice, sent) {
  const { fields, actors, priced } = choice.offer;
  const adding = actors.length > 0 && fields.some(({ input }) => input.control === "pairs");
  if (adding || priced ? faultIn(choice) : fields.length || actors.length) return null;
  const [asked, last] = [JSON.stringify([head(), commandOf(choice)]), foreseen.get(choice)];
  if (!sent && !last?.pending && last?.asked !== asked) {
    const found = { asked, pending: true, texts: last?.texts ?? [] };
    foreseen.set(choice, found);
    post("/preview", { command: commandOf(choice) })
      .then(({ outcomes }) => outcomes.flatMap((/** @type {{after: string | null}} */ each) => each.after ?? []))
      // A refusal is shown when the command is sent, with its ways out.
      .catch(() => [])
      .then((texts) => {
        Object.assign(found, { texts, pending: false });
        redraw();
      });
  }
  const texts = foreseen.get(choice)?.texts ?? [];
  return texts.length > 0 && h("blockquote", { role: "status" }, h("b", null, "What will happen\n"), texts.join("\n"));
}
