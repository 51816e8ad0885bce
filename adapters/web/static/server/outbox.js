// @ts-check
// Sending an action exactly once. It is written down with its key before it leaves, and sent again under that key,
// after a reload too, until the server answers.

/** @import { Submission } from "./types.js" */
/** @typedef {{body: Submission, draft: string | null, key: string}} Letter */

import { pause } from "../ui/dom.js";
import { tab } from "../ui/storage.js";
import { freshKey, Problem, post } from "./api.js";
import { watched } from "./stalls.js";
import { catchUp, change, travel } from "./state.js";

let sending = false;

export const isSending = () => sending;

/**
 * Gives the entry or the answer, or throws a Problem. `draft` is the stored draft that success uses up.
 * @param {Submission} body
 * @param {string | null} [draft]
 */
export async function send(body, draft = null) {
  if (sending) throw new Problem(409, { detail: "Your last action is still on its way.", hint: "Wait for it." });
  return deliver({ body, draft, key: freshKey() });
}

/** @param {Letter} letter */
async function deliver(letter) {
  sending = true;
  tab.set("outbox", letter);
  change();
  try {
    const reply = await watched(answerTo(letter)).finally(() => tab.remove("outbox"));
    if (letter.draft) tab.remove(letter.draft);
    if (reply.number) {
      travel(null);
      await catchUp(reply);
    }
    return reply;
  } finally {
    sending = false;
    change();
  }
}

/** @param {Letter} letter */
async function answerTo({ body, key }) {
  for (let failures = 0; ; failures += 1) {
    try {
      return await post(body.choice ? "/choices" : "/commands", body, { extra: { "Idempotency-Key": key } });
    } catch (problem) {
      if (!(problem instanceof Problem)) throw problem;
      if (!problem.passing) throw Object.assign(problem, { refused: body });
      await pause(Math.min(3_000, 250 * 2 ** failures));
    }
  }
}

/** Finish what a reload interrupted. */
export async function resume() {
  const letter = tab.get("outbox");
  if (letter) await deliver(letter).catch((problem) => change({ problem }));
}

/**
 * A handler for a button that sends at once. A double click's second half would hit whatever took its place.
 * @param {() => unknown} act
 * @returns {(event: MouseEvent) => unknown}
 */
export const once = (act) => (event) => event.detail > 1 || act();
