// @ts-check
// What an open dialog reads from the server. It is fetched when a view asks for it, and so never for a closed one.

import { refusalView } from "../commands/refusal.js";
import { redraw } from "../ui/dialog.js";
import { byId, h, oneAtATime, pause } from "../ui/dom.js";
import { isSending } from "./outbox.js";
import { head } from "./state.js";

/** @import { Child } from "../ui/dom.js" */

const RETRY = 2_000;

/**
 * The last answer stays while the next is on its way, so that a screen does not blink as the table moves.
 * @template T
 * @typedef {object} Answer
 * @property {T} [data]
 * @property {any} [problem]
 * @property {boolean} stale
 * @property {number} [seen] The latest entry when it was asked for.
 */

/**
 * Gives a function for a view to call with its question. It asks again when the question or the table changes.
 * @template Q, T
 * @param {(question: Q) => Promise<T>} fetchAnswer
 * @param {number} [delay] Milliseconds to wait, for a question that is being typed.
 * @returns {(question: Q) => Answer<T>}
 */
export function remote(fetchAnswer, delay = 0) {
  /** @type {{question: Q, key: string, seen: number}} */
  let wanted;
  /** @type {{data?: T, problem?: any, key?: string, seen?: number}} */
  let last = {};
  const isStale = () => last.key !== wanted.key || last.seen !== wanted.seen;
  const ask = oneAtATime(async () => {
    await pause(delay);
    if (!isStale() || !byId("dialog").hasAttribute("open")) return;
    const { question, key, seen } = wanted;
    const found = await fetchAnswer(question).then(
      (data) => ({ data }),
      (problem) => ({ problem }),
    );
    last = { ...found, key, seen };
    redraw();
    if (last.problem?.passing) setTimeout(tryAgain, RETRY);
  });
  const tryAgain = () => {
    last.seen = undefined;
    redraw();
  };
  return (question) => {
    wanted = { question, key: JSON.stringify(question ?? null), seen: head() };
    // What is on its way may close this dialog, or make its question void. The table is redrawn once it is answered.
    if (isStale() && !isSending()) ask();
    return { ...(delay || last.key === wanted.key ? last : {}), stale: isStale() };
  };
}

/**
 * @template T
 * @param {Answer<T>} answer
 * @param {(data: T) => Child} view
 */
export const answerView = ({ data, problem }, view) =>
  data === undefined ? refusalView(problem) || h("p.faint", { role: "status" }, "Loading…") : view(data);
