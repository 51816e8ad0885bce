// What the table waits for, with a button for each way to settle what this viewer owes.

import { withFaces } from "./dice.js";
import { announce, button, byId, h, icon, iconButton, patch } from "./dom.js";
import { openEntry } from "./entry.js";
import { openForm, verbLabel } from "./form.js";
import { oddsBrief, oddsOf } from "./odds.js";
import { choicesOfDebt, isMine, offerOf, takesDice } from "./offers.js";
import { isSending, once, send } from "./outbox.js";
import { openOffer } from "./palette.js";
import { change, isGm, onShow, state } from "./state.js";
import { lineLabel, problemView } from "./words.js";

const DEBTS_WITH_ODDS = 3;
const FEW_AWAITED = 2;

let refused = null;
let announced = "";

/** Send a ready line. A refusal stays beside the debt or dispute whose button it was. */
async function settle(where, line) {
  if (isSending()) return;
  refused = null;
  await send({ line }).catch((problem) => (refused = { where, problem }));
  change();
  if (document.activeElement === document.body) byId("prompt").focus();
}

const refusalView = (where) => refused?.where === where && problemView(refused.problem);

/** Whether the command holds words that the player may want to choose, such as a consequence's name. */
const hasProse = (offer, command) =>
  offer?.fields.some(({ name, input }) => (input.parts.at(-1) ?? input).control === "text" && Object.keys(command[name] ?? "").length);

function wayView(debt, index, withOdds, primary) {
  const [line, command] = [debt.lines[index], debt.commands[index]];
  const offer = offerOf(command.type);
  const { odds } = withOdds && offer?.primary && takesDice(offer) ? oddsOf(command) : {};
  const label = lineLabel(line);
  const props = { class: { primary }, "aria-disabled": isSending(), onclick: once(() => settle(debt.text, line)) };
  return h(
    "span.way",
    { key: line },
    button("", props, label, odds && oddsBrief(odds)),
    hasProse(offer, command) && iconButton("edit", `Reword: ${label}`, () => openForm(debt.text, choicesOfDebt(debt, index))),
  );
}

function waysView(debt, withOdds) {
  const choices = debt.commands.length ? choicesOfDebt(debt) : [];
  const open = (index) => () => openForm(debt.text, choicesOfDebt(debt), index);
  // On their turn a character may do more than the debt lists, which is only what would end it.
  const moves = choices.map(
    ({ offer, leading }, index) =>
      leading && !debt.commands.some(({ type }) => type === offer.type) &&
      button("", { key: offer.type, onclick: open(index) }, `${verbLabel(offer)}…`),
  );
  const adjustable = choices.length > 1 || choices[0]?.offer.fields.length > 0;
  return h(
    "div.chips",
    null,
    moves,
    debt.lines.map((_, index) => wayView(debt, index, withOdds, index === 0 && !moves.some(Boolean))),
    adjustable && button(".quiet", { onclick: open(0) }, "Other…"),
  );
}

const debtView = (debt, index) =>
  h("li.debt.mine", { key: debt.text }, h("p", null, debt.text), waysView(debt, index < DEBTS_WITH_ODDS), refusalView(debt.text));

/** The GM can settle a player's debt too, but its buttons stay folded away. */
function awaitedView(debt) {
  const words = [h("span.tag", null, debt.player), " ", debt.text];
  const settleable = debt.yours && !state.past && debt.lines.length > 0;
  return h(
    "li.debt",
    { key: `awaited ${debt.text}` },
    settleable ? h("details", null, h("summary", null, words), waysView(debt, false), refusalView(debt.text)) : h("p", null, words),
  );
}

function manyAwaitedView(debts) {
  const names = [...new Set(debts.map((debt) => debt.character ?? "the GM"))].join(", ");
  return h("li.debt.many", null, h("details", null, h("summary", null, `Waiting for ${names}`), h("ul", null, debts.map(awaitedView))));
}

function disputeView({ number, entry, by, reason }) {
  return h(
    "li.debt.mine",
    { key: number },
    h("p", null, icon("flag"), ` ${by} disputes entry ${entry}: ${reason}`),
    h(
      "div.chips",
      null,
      button("", { onclick: once(() => settle(number, `uphold ${entry}`)) }, "Uphold"),
      button("", { onclick: () => openEntry(parseInt(entry, 10)) }, "Overrule…"),
    ),
    refusalView(number),
  );
}

/** With nothing owed: the verbs that every rule set has for getting a game going. */
function idleView() {
  const { me, table, menu } = state;
  const starting = isGm() ? [!table.characters.length && "pc", "session start", "scene", "npc"] : [!me.plays.length && "pc"];
  const offers = starting.flatMap((verb) => menu.commands.filter((offer) => offer.verb === verb));
  const words = me.role === "spectator" ? "You are watching." : isGm() || me.plays.length ? "You owe nothing." : "You have no character yet.";
  const buttons = offers.map((offer) => button("", { key: offer.type, onclick: () => openOffer(offer) }, verbLabel(offer)));
  return h("li.debt.idle", null, h("p", null, words, me.plays.length > 0 && " Tap a skill to roll it."), h("div.chips", null, buttons));
}

/** Gives whether the table is waiting for this viewer. */
export function drawPrompt() {
  const { owed, entries } = onShow();
  const mine = state.past ? [] : owed.filter(isMine).toSorted((one, other) => other.blocking - one.blocking);
  const disputes = isGm() && !state.past ? state.table.disputes : [];
  const waiting = mine.length + disputes.length > 0;
  const awaited = owed.filter((debt) => !mine.includes(debt));
  const prompt = byId("prompt");
  prompt.classList.toggle("waiting", waiting);
  patch(
    prompt,
    h("p.latest", { "aria-hidden": true }, h("span", null, withFaces(entries.at(-1)))),
    h(
      "ul",
      null,
      disputes.map(disputeView),
      mine.map(debtView),
      !waiting && !state.past && (awaited.length ? h("li.debt.idle", null, h("p", null, "You owe nothing.")) : idleView()),
      awaited.length > FEW_AWAITED ? manyAwaitedView(awaited) : awaited.map(awaitedView),
    ),
  );
  const news = mine.map((debt) => debt.text).join(" ");
  if (news && news !== announced) announce(`Your move. ${news}`);
  announced = news;
  return waiting;
}
