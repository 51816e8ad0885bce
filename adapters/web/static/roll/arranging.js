// @ts-check
// Sorting prompts into cards and choices into groups. Nothing here touches the page.

/** @import { Command } from "../server/types.js" */
/** @import { Choice, Prompt } from "./types.js" */

/** @typedef {{key: string, own: Prompt[], others: Prompt[]}} Card */
/** @typedef {{heading: string, note: string, choices: Choice[]}} Group */

/** More would push the sheets off the screen. */
export const CARDS_SHOWN = 3;

/**
 * The prompts of one roll are one card. The viewer's own cards are shown, and then other people's rolls.
 * `rest` is whatever is owed and on no card that is shown.
 * @param {Prompt[]} prompts The viewer's own first, as the server sends them.
 */
export function arrange(prompts) {
  /** @type {Map<string, Card>} */
  const cards = new Map();
  for (const prompt of prompts.filter((each) => each.mine || (each.owed && each.dice.length > 0))) {
    const key = prompt.roll ?? prompt.key;
    const card = cards.get(key) ?? { key, own: [], others: [] };
    cards.set(key, card);
    (prompt.mine ? card.own : card.others).push(prompt);
  }
  const busy = prompts.some((each) => each.mine && each.owed);
  const shown = [...cards.values()].filter((card) => card.own.length > 0 || !busy).slice(0, CARDS_SHOWN);
  const placed = new Set(shown.flatMap((card) => [...card.own, ...card.others]));
  const rest = prompts.filter((each) => !placed.has(each) && (each.owed || each.mine));
  return { shown, ownRest: rest.filter((each) => each.mine), awaited: rest.filter((each) => !each.mine) };
}

/**
 * The one choice to highlight. A later card's is left plain, so that the eye has one place to go.
 * @param {Card[]} cards
 */
export const highlighted = (cards) =>
  cards.flatMap((card) => card.own.flatMap((prompt) => prompt.choices)).find((choice) => choice.likely);

/**
 * Who is awaited, by player, so that a crowd of NPCs takes no more room than one.
 * @param {Prompt[]} prompts
 */
export function whoIsAwaited(prompts) {
  const players = [...new Set(prompts.map((each) => each.player))];
  const named = players.map((player) => {
    const cast = [...new Set(prompts.filter((each) => each.player === player).flatMap((each) => each.character ?? []))];
    const who = player === "GM" ? "the GM" : player;
    return cast.length ? `${who} (${cast.length > 2 ? `${cast.length} characters` : cast.join(", ")})` : who;
  });
  return new Intl.ListFormat("en").format(named);
}

/** @param {Choice} choice */
const noteOf = ({ price, result }) => [price?.text, result].filter(Boolean).join(" ");

/**
 * Choices by their group. What all of a group's have in common is said once, as its `note`.
 * @param {Choice[]} choices
 * @returns {Group[]}
 */
export function groupsOf(choices) {
  return [...new Set(choices.map((each) => each.group).filter(Boolean))].map((heading) => {
    const members = choices.filter((each) => each.group === heading);
    const notes = new Set(members.map(noteOf));
    return { heading, note: notes.size === 1 ? noteOf(members[0]) : "", choices: members };
  });
}

/**
 * A command with answers put in its blanks. One that is left empty keeps the placeholder.
 * @param {Command} command
 * @param {Record<string, string>} answers By dotted path.
 */
export function filledIn(command, answers) {
  const filled = structuredClone(command);
  for (const [path, answer] of Object.entries(answers).filter(([, text]) => text.trim())) {
    const [field, ...key] = path.split(".");
    if (key.length) filled[field][key.join(".")] = answer;
    else filled[field] = Array.isArray(filled[field]) ? answer.split(/[\s,]+/).filter(Boolean) : answer;
  }
  return filled;
}
