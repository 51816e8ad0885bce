// @ts-check
// The prompts, read afresh when the game or the seats change. Talk changes neither, so it costs no request.

/** @import { Prompt } from "./types.js" */

import { get, Problem } from "../server/api.js";
import { change, state } from "../server/state.js";
import { oneAtATime, pause } from "../ui/dom.js";

const RETRY = 2_000;

/** @type {Prompt[]} */
let prompts = [];
let readAt = "";
let reading = false;

/** Changes whenever what is on offer might. */
export const moment = () =>
  JSON.stringify([state.entries.findLast((each) => each.changes_game || each.difference)?.number, state.table.seats]);

const read = oneAtATime(async () => {
  const at = moment();
  try {
    prompts = await get("/prompts");
    readAt = at;
  } catch (problem) {
    if (!(problem instanceof Problem)) throw problem;
    await pause(RETRY);
  }
  reading = false;
  change();
});

/** The latest prompts that were read. If they are `outdated`, newer ones are on their way and will redraw the page. */
export function currentPrompts() {
  const outdated = readAt !== moment();
  if (outdated && !reading && state.connection !== "shut") {
    reading = true;
    read();
  }
  return { prompts, outdated, unread: !readAt };
}

/** After a choice has turned out to be stale. */
export function readAgain() {
  readAt = "stale";
  change();
}

/**
 * Fetch the choices that a large cast left out.
 * @param {Prompt} prompt
 */
export async function readChoices(prompt) {
  if (!prompt.more) return;
  /** @type {Prompt[]} */
  const own = await get("/prompts", { character: prompt.character_id }).catch(() => []);
  prompts = prompts.map((each) => own.find(({ key }) => key === each.key) ?? each);
  change();
}
