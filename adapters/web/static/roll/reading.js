// @ts-check
// The prompts, with the choices of a large cast that have been fetched since they came.

/** @import { Prompt } from "./types.js" */

import { get } from "../server/api.js";
import { change, state } from "../server/state.js";

/** @type {{at: string, prompts: Prompt[]}} */
let fetched = { at: "", prompts: [] };

const latestMove = () => state.entries.findLast((each) => each.changes_game || each.difference)?.number ?? 0;

/** Changes whenever what is on offer might. Talk does not change it. */
export const moment = () => JSON.stringify([latestMove(), state.table.seats]);

const detailed = () => (fetched.at === moment() ? fetched.prompts : []);

/** If they are `outdated`, newer ones are on their way and will redraw the page. */
export function currentPrompts() {
  const fuller = detailed();
  const prompts = state.prompts.map((each) => fuller.find(({ key }) => key === each.key) ?? each);
  return { prompts, outdated: latestMove() > state.table.head };
}

/**
 * Fetch the choices that a large cast left out.
 * @param {Prompt} prompt
 */
export async function readChoices(prompt) {
  if (!prompt.more) return;
  const at = moment();
  /** @type {Prompt[]} */
  const own = await get("/prompts", { character: prompt.character_id }).catch(() => []);
  if (at === moment()) fetched = { at, prompts: [...own, ...detailed()] };
  change();
}
