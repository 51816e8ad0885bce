import assert from "node:assert/strict";
import { test } from "node:test";
import { commandOf, faultIn } from "../../../adapters/web/static/commands/values.js";
import { commandLabel, nameOf, plainly } from "../../../adapters/web/static/commands/wording.js";

const field = (name, label, control, more = {}) => ({
  name,
  label,
  keyword: null,
  required: false,
  default: null,
  ...more,
  input: { control, things: more.things, parts: [] },
});
const heal = {
  type: "Heal",
  verb: "heal",
  label: "Heal Harm",
  fields: [
    field("character", "Whom", "choice", { things: "character", required: true }),
    field("cost", "Cost", "number", { keyword: "cost" }),
    field("resource", "Paid in", "text", { keyword: "cost" }),
    field("rush", "Rush it", "flag", { keyword: "rush" }),
  ],
};
const menu = {
  commands: [heal, { type: "StartScene", verb: "scene", label: "New scene", fields: [] }],
  things: {
    character: [{ id: "character:2", name: "snake_eyes" }],
    slot: [{ id: "mild_physical", name: "mild_physical" }],
  },
};
const remedies = [{ line: "heal snake_eyes", command: { type: "Heal", character: "character:2" } }];
const hintOf = (hint) => plainly({ message: "", hint, remedies, refused: { command: { type: "Heal" } } }, menu).hint;

test("a piece of a line becomes the name of its button or its field", () => {
  assert.equal(hintOf("Try `heal snake_eyes`."), "Try “Heal Harm (snake_eyes)”.");
  assert.equal(hintOf('Begin one with `scene "Title"`.'), "Begin one with “New scene”.");
  assert.equal(hintOf("Leave `rush` out."), "Leave “Rush it” out.");
  assert.equal(hintOf("`heal` them first. The GM can `mend` that."), "Heal them first. The GM can mend that.");
});

test("a sentence that only says how to type is left out", () => {
  assert.equal(hintOf('Wait 1.5 days. The GM may add `anyway "Why. Not"`.'), "Wait 1.5 days.");
  assert.equal(hintOf("Name it like `with body+melee`."), "");
});

test("a word of the rules is spelled out, and a name stays as it was written", () => {
  const { message } = plainly({ message: "snake_eyes has no mild_physical slot." }, menu);
  assert.equal(message, "snake_eyes has no mild physical slot.");
  assert.deepEqual(Object.values(menu.things).flat().map(nameOf), ["snake_eyes", "Mild physical"]);
});

test("a command that names something gone gets no label with an id in it", () => {
  assert.equal(commandLabel({ type: "Heal", character: "character:9" }, menu), undefined);
});

test("a form names the field that is missing, half given or not whole", () => {
  const fault = (values) => faultIn({ offer: heal, values });
  assert.equal(fault({}), "Choose one under “Whom”.");
  assert.equal(fault({ character: "a", cost: "2" }), "Fill in “Paid in”.");
  assert.equal(fault({ character: "a", cost: "2.5", resource: "sp" }), "“Cost” takes whole numbers.");
  assert.equal(fault({ character: "a", cost: "0", resource: "sp" }), undefined);
});

test("what was left empty is not sent", () => {
  const values = { actor: "", character: "a", cost: "0", resource: "", rush: false };
  assert.deepEqual(commandOf({ offer: heal, values }), { type: "Heal", character: "a", cost: 0 });
});

test("a refusal of a form says nothing of how its line is typed", () => {
  const hint = "The form is `scene`.";
  assert.deepEqual(plainly({ message: "That is too long.", hint }, menu), { message: "That is too long.", hint: "" });
  const lonely = { code: "one_side", message: "There must be two sides, with `vs` between them.", hint };
  assert.equal(plainly(lonely, menu).message, "There must be two sides, with someone on each.");
});
