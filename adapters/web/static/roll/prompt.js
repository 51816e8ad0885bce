// What the table waits for, with a button for each way to settle what this viewer owes.

import { withFaces } from "../ui/dice.js";
import { announce, button, byId, h, icon, patch } from "../ui/dom.js";
import { openEntry } from "../log/entry.js";
import { openForm, verbLabel } from "../commands/form.js";
import { oddsBrief, oddsOf } from "./odds.js";
import { choicesOfDebt, isMine, offerOf, takesDice } from "../commands/offers.js";
import { isSending, once, send } from "../server/outbox.js";
import { openOffer } from "../commands/palette.js";
import { change, isGm, onShow, state } from "../server/state.js";
import { lineLabel, problemView } from "../ui/words.js";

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

/** The words that a command makes up, such as a consequence's name, which the player may want to choose. */
function proseOf(command) {
  const fields =
    offerOf(command.type)?.fields.filter(({ input }) => (input.parts.at(-1) ?? input).control === "text") ?? [];
  return fields.flatMap(({ name }) =>
    typeof command[name] === "object" ? Object.values(command[name] ?? {}) : command[name],
  );
}

/** Made-up words are left out of the labels, unless only they tell two apart. */
function labelsOf({ lines, commands }) {
  const without = (label, words) => label.replace(` “${words}”`, "");
  const short = lines.map((line, index) => proseOf(commands[index]).reduce(without, lineLabel(line)));
  return new Set(short).size === short.length ? short : lines.map(lineLabel);
}

function wayView(debt, index, label, withOdds, primary) {
  const [line, command] = [debt.lines[index], debt.commands[index]];
  const offer = offerOf(command.type);
  const { odds } = withOdds && offer?.primary && takesDice(offer) ? oddsOf(command) : {};
  const onclick = once(() => settle(debt.text, line));
  const reword = () => openForm(debt.text, choicesOfDebt(debt, index));
  return h(
    "span.way",
    { key: line },
    button(
      "",
      { class: { primary }, title: line, "aria-disabled": isSending(), onclick },
      label,
      odds && [" ", oddsBrief(odds)],
    ),
    proseOf(command).length > 0 &&
      button("", { onclick: reword, "aria-label": `Name it: ${label}`, title: "Name it" }, icon("edit")),
  );
}

/** `place` is the debt's among this viewer's own. Only the first few are worth their odds. */
function waysView(debt, place) {
  const choices = debt.commands.length ? choicesOfDebt(debt) : [];
  const open = (index) => () => openForm(debt.text, choicesOfDebt(debt), index);
  // On their turn a character may do more than the debt lists, which is only what would end it.
  const moves = choices.map(
    ({ offer, leading }, index) =>
      leading &&
      !debt.commands.some(({ type }) => type === offer.type) &&
      button(".move", { key: offer.type, onclick: open(index) }, `${verbLabel(offer)}…`),
  );
  const adjustable = choices.length > 1 || choices[0]?.offer.fields.length > 0;
  return h(
    "div.chips",
    null,
    moves,
    labelsOf(debt).map((label, index) =>
      wayView(debt, index, label, place < DEBTS_WITH_ODDS, place + index === 0 && !moves.some(Boolean)),
    ),
    adjustable && button(".quiet", { onclick: open(0) }, "Other…"),
  );
}

const debtView = (debt, index) =>
  h("li.debt.mine", { key: debt.text }, h("p", null, debt.text), waysView(debt, index), refusalView(debt.text));

/** The GM can settle a player's debt too, but its buttons stay folded away. */
function awaitedView(debt) {
  const words = [h("span.tag", null, debt.player), " ", debt.text];
  const settleable = debt.yours && !state.past && debt.lines.length > 0;
  return h(
    "li.debt",
    { key: `awaited ${debt.text}` },
    settleable
      ? h("details", null, h("summary", null, words), waysView(debt, Infinity), refusalView(debt.text))
      : h("p", null, words),
  );
}

function manyAwaitedView(debts) {
  const names = [...new Set(debts.map((debt) => debt.character ?? "the GM"))].join(", ");
  return h(
    "li.debt.many",
    null,
    h("details", null, h("summary", null, `Waiting for ${names}`), h("ul", null, debts.map(awaitedView))),
  );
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
  const starting = isGm()
    ? [!table.characters.length && "pc", "session start", "scene", "npc"]
    : [!me.plays.length && "pc"];
  const offers = starting.flatMap((verb) => menu.commands.filter((offer) => offer.verb === verb));
  const words =
    me.role === "spectator"
      ? "You are watching."
      : isGm() || me.plays.length
        ? "You owe nothing."
        : "You have no character yet.";
  const buttons = offers.map((offer) =>
    button("", { key: offer.type, onclick: () => openOffer(offer) }, verbLabel(offer)),
  );
  return h(
    "li.debt.idle",
    null,
    h("p", null, words, me.plays.length > 0 && " Tap a skill to roll it."),
    h("div.chips", null, buttons),
  );
}

/** Gives whether the table is waiting for this viewer. */
export function drawPrompt() {
  const { owed, entries } = onShow();
  const mine = state.past ? [] : owed.filter(isMine).toSorted((one, other) => other.blocking - one.blocking);
  const disputes = isGm() && !state.past ? state.table.disputes : [];
  const waiting = mine.length + disputes.length > 0;
  const awaited = owed.filter((debt) => !mine.includes(debt));
  if (![...owed, ...disputes].some((each) => (each.text ?? each.number) === refused?.where)) refused = null;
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
      !waiting &&
        !state.past &&
        (awaited.length ? h("li.debt.idle", null, h("p", null, "You owe nothing.")) : idleView()),
      awaited.length > FEW_AWAITED ? manyAwaitedView(awaited) : awaited.map(awaitedView),
    ),
  );
  const news = mine.map((debt) => debt.text).join(" ");
  if (news && news !== announced) announce(`Your move. ${news}`);
  announced = news;
  return waiting;
}
