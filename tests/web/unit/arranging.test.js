import assert from "node:assert/strict";
import { test } from "node:test";
import { arrange, filledIn, groupsOf, highlighted, whoIsAwaited } from "../../../adapters/web/static/roll/arranging.js";

const prompt = (key, more) => ({ key, roll: null, dice: [], owed: true, mine: true, choices: [], ...more });
const keys = (prompts) => prompts.map((each) => each.key);

test("the prompts of one roll are one card, whoever owes them", () => {
  const roll = { roll: "7", dice: [{}] };
  const { shown, awaited } = arrange([
    prompt("a", roll),
    prompt("b", { ...roll, mine: false }),
    prompt("c", { mine: false }),
  ]);
  assert.deepEqual(
    shown.map((card) => [keys(card.own), keys(card.others)]),
    [[["a"], ["b"]]],
  );
  assert.deepEqual(keys(awaited), ["c"]);
});

test("another's roll is a card only while the viewer owes nothing", () => {
  const theirs = prompt("b", { roll: "7", dice: [{}], mine: false });
  assert.deepEqual(keys(arrange([theirs]).shown), ["7"]);
  assert.deepEqual(keys(arrange([prompt("a"), theirs]).awaited), ["b"]);
});

test("past three cards the viewer's own are folded, and one choice is highlighted", () => {
  const prompts = [..."abcde"].map((key) => prompt(key, { choices: [{ key, likely: key !== "a" }] }));
  const { shown, ownRest } = arrange(prompts);
  assert.deepEqual(keys(ownRest), ["d", "e"]);
  assert.equal(highlighted(shown).key, "b");
});

test("a crowd is awaited under its player's name", () => {
  const rats = [1, 2, 3, 4, 5, 6].map((n) => ({ player: "GM", character: `Rat${n}` }));
  assert.equal(whoIsAwaited([...rats, { player: "Ana", character: "Mira" }]), "the GM (6 characters) and Ana (Mira)");
});

test("a group says its price and result once, unless they differ", () => {
  const choice = (group, result) => ({ group, result, price: { text: "Mira pays." } });
  const groups = groupsOf([
    choice("", "x"),
    choice("A", "Tie."),
    choice("A", "Tie."),
    choice("B", "x"),
    choice("B", "y"),
  ]);
  assert.deepEqual(
    groups.map((each) => each.note),
    ["Mira pays. Tie.", ""],
  );
});

test("answers fill a command's blanks, and an empty one keeps the placeholder", () => {
  const command = { type: "Absorb", name: "Old", consequences: { mild: "Mild" } };
  assert.deepEqual(filledIn(command, { "consequences.mild": "Winded", name: " " }), {
    ...command,
    consequences: { mild: "Winded" },
  });
  assert.equal(command.consequences.mild, "Mild");
});
