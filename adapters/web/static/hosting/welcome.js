// @ts-check
// What to do next, until the table is under way or the reader puts it away.

import { openOffer } from "../commands/palette.js";
import { openFiles } from "../files/files.js";
import { campaignName } from "../server/api.js";
import { change, isGm, state } from "../server/state.js";
import { button, byId, h, iconButton, patch } from "../ui/dom.js";
import { browser } from "../ui/storage.js";
import { openSeat } from "./seat.js";

/** @typedef {{text: string, done?: boolean, ways: [label: string, open: () => unknown][]}} Step */

let closed = false;
const key = () => `welcomed:${campaignName}:${state.me.player}`;

/**
 * The verb's form, if the rules offer it now.
 * @param {string} verb
 * @param {string} label
 * @returns {Step["ways"]}
 */
const form = (verb, label) =>
  state.menu.commands.flatMap((offer) => (offer.verb === verb ? [[label, () => openOffer(offer)]] : []));

/** @returns {Step[]} */
function gmSteps() {
  const { seats, session, scene } = state.table;
  return [
    {
      text: "Send each player a link.",
      done: seats.some(({ role }) => role === "player"),
      ways: [["Invite a player", () => openSeat()]],
    },
    {
      text: "The players make their characters, or you import them.",
      done: state.panels.some(({ kind }) => kind === "pc"),
      ways: [["Import characters", openFiles]],
    },
    { text: "When everybody is ready, begin.", done: session > 0, ways: form("session start", "Begin the session") },
    { text: "Say where the story opens.", done: scene !== null, ways: form("scene", "Set the first scene") },
  ];
}

/** @returns {Step[]} */
const playerSteps = () =>
  state.me.plays.length
    ? [
        {
          text: "Tap a rating on your sheet to roll it. When the table waits for you, your choices appear by themselves. All else is under the + button.",
          ways: [],
        },
      ]
    : [{ text: "Make your character, or wait for the GM to hand you one.", ways: form("pc", "Make my character") }];

/** A GM has begun once a scene has been set in a session, and a player once they have rolled. */
function isUnderWay() {
  const { me, table, entries } = state;
  if (isGm()) return table.session > 1 || (table.session > 0 && table.scene !== null);
  return entries.some(({ author, dice }) => author === me.player && dice.length > 0);
}

function close() {
  closed = true;
  browser.set(key(), true);
}

/** @param {Step} step */
const stepView = ({ text, done, ways }) =>
  h(
    "li",
    { key: text, class: { done } },
    h("p", null, done && [h("span", { role: "img", "aria-label": "Done:" }, "✓"), " "], text),
    !done && ways.map(([label, onclick]) => button("", { onclick: () => onclick() }, label)),
  );

export function drawWelcome() {
  const { me, past } = state;
  closed ||= me.role === "spectator" || browser.get(key()) === true;
  if (!closed && isUnderWay()) close();
  // What is owed says what to do next, and a phone has no room for both.
  const pressed = !isGm() && state.prompts.some(({ mine, owed }) => mine && owed);
  const dismiss = () => {
    close();
    change();
    byId("sheets").focus();
  };
  patch(
    byId("welcome"),
    !closed &&
      !past &&
      !pressed && [
        h(
          "header",
          null,
          h("h2", null, isGm() ? "Getting started" : `Welcome, ${me.player}`),
          iconButton("close", "Put this away", dismiss),
        ),
        h("ol.rows", null, (isGm() ? gmSteps() : playerSteps()).map(stepView)),
      ],
  );
}
