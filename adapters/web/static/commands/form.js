// A command's form, built from its description in the menu.

import { controlView, usualSides } from "./controls.js";
import { refusalView } from "./refusal.js";
import { argumentOf, choiceFrom, clauseOf, commandOf, missingFrom } from "./values.js";
import { closeDialog, focusFirst, openDialog, redraw } from "../ui/dialog.js";
import { button, h, icon, submitting } from "../ui/dom.js";
import { chip, labelled, oneOf, textBox } from "../ui/fields.js";
import { oddsOf, oddsView } from "../roll/odds.js";
import { isOwed, takesDice } from "./offers.js";
import { isSending, send } from "../server/outbox.js";
import { change, isGm, state } from "../server/state.js";
import { browser, tab } from "../ui/storage.js";
import { capital, titled, withCode } from "../ui/words.js";

const DRAFT = "form";
const VERBS = { pc: "New player character", npc: "New NPC", "/roll": "Free roll", "/gmroll": "Hidden roll" };
const forecasts = new WeakMap();

export const verbLabel = (offer) => VERBS[offer.verb] ?? capital(offer.verb);

/** Offer these choices under a title. `index` is the one on show; where none leads, a list comes first. */
export function openForm(title, choices, index = choices[0].leading || choices.length === 1 ? 0 : null) {
  for (const choice of choices) prepare(choice);
  const form = { title, choices, index, problem: null, sending: false };
  const edit = (alter) => {
    alter();
    form.problem = null;
    tab.set(DRAFT, [title, choices, form.index]);
    redraw();
  };
  let open = true;
  const onClose = () => {
    open = false;
    tab.remove(DRAFT);
  };
  const submit = async () => {
    if (form.sending) return;
    form.sending = true;
    form.problem = await attempt(choices[form.index]);
    form.sending = false;
    if (!open) change({ problem: form.problem });
    else if (form.problem) redraw();
    else closeDialog();
  };
  const pick = (picked) => {
    edit(() => (form.index = picked));
    focusFirst();
  };
  const view = () =>
    form.index === null ? listView(choices, pick) : [verbsView(form, edit, pick), formView(form, edit, submit)];
  openDialog({ title, onClose, view });
}

export function restoreForm() {
  const draft = tab.get(DRAFT);
  if (draft) openForm(...draft);
}

/** Fill in what can be guessed, and decide which optional fields are on show from the start. */
function prepare(choice, table = state) {
  if (choice.shown) return;
  const { offer, values } = choice;
  const showing = offer.fields.filter(({ name, keyword, input, required, default: fallback }) => {
    if (input.control === "sides") values[name] ??= usualSides(table);
    if (input.control === "entry") return required;
    if (input.control === "dice" && browser.get("real-dice")) return true;
    // An optional trait or number of a roll has a default that mostly serves.
    const usual = takesDice(offer) || offer.primary ? ["vs", "on"] : ["with", null];
    return (
      required ||
      usual.includes(keyword) ||
      (keyword === null && input.control === "text") ||
      ![undefined, fallback].includes(argumentOf(input, values[name]))
    );
  });
  choice.shown = [...showing.map(clauseOf), ...(values.anyway ? ["anyway"] : [])];
}

async function attempt(choice) {
  const { offer } = choice;
  const command = commandOf(choice);
  const [missing] = missingFrom(choice);
  if (missing) return { message: `${titled(missing.name)} is missing.` };
  try {
    await send({ command }, DRAFT);
    if (offer.primary === "trait") browser.set("real-dice", "dice" in command);
    return null;
  } catch (problem) {
    if (isGm() && problem.waivable) choice.shown.push("anyway");
    return problem;
  }
}

function listView(choices, pick) {
  const row = ({ offer }, index) =>
    h(
      "li",
      null,
      button(
        "",
        { onclick: () => pick(index), "aria-label": verbLabel(offer) },
        h("b", null, verbLabel(offer)),
        h("small", null, withCode(offer.help.split(/(?<=\.) /)[0])),
      ),
    );
  return h("ul.menu", null, choices.map(row));
}

function verbsView(form, edit, pick) {
  if (form.choices.length < 2) return null;
  const chips = form.choices.map(
    ({ offer, leading }, index) =>
      (leading || index === form.index) &&
      chip("radio", "verb", verbLabel(offer), index === form.index, () => edit(() => (form.index = index))),
  );
  const more = chips.includes(false) && button(".quiet", { onclick: () => pick(null) }, "More…");
  return h("div.chips.verbs", { role: "group", "aria-label": "Action" }, chips, more);
}

function actorView({ offer, values }, edit, table) {
  const { actors, without_actor } = table.menu.commands.find(({ type }) => type === offer.type) ?? offer;
  const options = table.menu.things.character
    .filter(({ id }) => id === values.actor || actors.includes(id))
    .map((each) => ({ ...each, rare: !table.panels.some(({ subject }) => subject === each.id) }));
  const none = without_actor && isGm() && "GM";
  const set = (id) => edit(() => (values.actor = id));
  return (
    options.length + Boolean(none) > 1 && oneOf({ id: "actor", label: "Who", options, value: values.actor, set, none })
  );
}

function fieldView(field, { offer, values, tapped }, edit, table) {
  const { name, keyword, input, required } = field;
  const label = keyword && keyword !== name ? [capital(keyword), " ", h("small", null, titled(name))] : titled(name);
  const control = controlView({
    id: `field-${name}`,
    input,
    label,
    name: titled(name),
    required,
    settled: name === tapped,
    form: { values, table },
    value: values[name],
    fallback: ["string", "number"].includes(typeof field.default) ? field.default : null,
    first: field === firstToType(offer, values),
    set: (value) => edit(() => (values[name] = value)),
  });
  return h("div.clause", { key: name, "data-field": name }, control);
}

const firstToType = (offer, values) =>
  offer.fields.find(({ name, required, input }) => required && input.control === "text" && !values[name]);

/** Flags, and a button for each optional field that is not on show. */
function optionsView({ offer, values, shown }, edit) {
  const isFlag = (field) => field.input.control === "flag";
  const flags = offer.fields
    .filter(isFlag)
    .map(({ name }) =>
      chip("checkbox", name, titled(name), Boolean(values[name]), () => edit(() => (values[name] = !values[name]))),
    );
  const waiting = offer.fields.filter(
    (field) =>
      !isFlag(field) && !shown.includes(clauseOf(field)) && !(field.input.control === "entry" && values[field.name]),
  );
  const reveal = (clause) => (event) => {
    const form = event.target.closest("form");
    edit(() => shown.push(clause));
    form
      .querySelector(`[data-field="${waiting.find((field) => clauseOf(field) === clause).name}"] :is(input, select)`)
      ?.focus();
  };
  const buttons = [...new Set(waiting.map(clauseOf))].map((clause) =>
    button(
      ".option",
      { key: clause, onclick: reveal(clause), "aria-label": `Add ${clause}` },
      icon("add"),
      titled(clause),
    ),
  );
  return flags.length + buttons.length > 0 && h("div.chips.options", null, flags, buttons);
}

/** A roll that could be `vs` something has no odds until it is, or names somebody. */
function lacksOpposition(choice, command) {
  const opposing = choice.offer.fields.filter(({ keyword, input }) => keyword === "vs" || input.things === "character");
  return (
    opposing.some(({ keyword }) => keyword === "vs") && !opposing.some(({ name }) => name in command) && !isOwed(choice)
  );
}

/** The odds, or the refusal that the same line would meet. */
function forecastView(choice, sent) {
  const { offer } = choice;
  const command = commandOf(choice);
  const rolls = offer.primary && (takesDice(offer) || offer.primary === "character");
  if (!rolls || choice.values.dice || missingFrom(choice).length || lacksOpposition(choice, command))
    return null;
  const { odds, problem } = sent ? {} : oddsOf(command);
  // The last answer stays until the next comes, so that the button does not jump.
  if (odds || problem) forecasts.set(choice, { odds, problem });
  const last = forecasts.get(choice) ?? {};
  return last.odds
    ? oddsView(last.odds)
    : last.problem && h("p.odds.faint", null, withCode(`${last.problem.message} ${last.problem.hint}`));
}

/**
 * A verb's fields, filled in from `command`, for a dialog that does not send it as it stands. Undefined if the menu
 * lacks the verb. `onEdit` should redraw.
 * @param {import("../server/types.js").Command} command
 * @param {() => void} onEdit
 * @param {Pick<typeof state, "menu" | "panels">} [table] What it chooses from, if that is not the table as it is now.
 */
export function commandEditor(command, onEdit, table = state) {
  const choice = choiceFrom(command, table.menu.commands);
  if (!choice) return undefined;
  prepare(choice, table);
  const edit = (alter) => {
    alter();
    onEdit();
  };
  return {
    view: () => fieldsView(choice, edit, table),
    command: () => commandOf(choice),
    isComplete: () => missingFrom(choice).length === 0,
  };
}

function fieldsView(choice, edit, table) {
  const { offer, values, shown } = choice;
  const fields = offer.fields.filter((field) => field.input.control !== "flag" && shown.includes(clauseOf(field)));
  const waive = (reason) => edit(() => (values.anyway = reason));
  return [
    actorView(choice, edit, table),
    fields.map((field) => fieldView(field, choice, edit, table)),
    optionsView(choice, edit),
    shown.includes("anyway") && labelled("Allow it anyway, because", textBox(values.anyway, waive)),
  ];
}

function formView(form, edit, submit) {
  const choice = form.choices[form.index];
  const { offer, values } = choice;
  return h(
    "form.stack",
    { key: offer.type, novalidate: true, onsubmit: submitting(submit) },
    h("p.help", null, withCode(offer.help)),
    fieldsView(choice, edit, state),
    !form.problem && forecastView(choice, form.sending),
    h(
      "footer",
      null,
      refusalView(form.problem, () => edit(() => {})),
      h(
        "button.primary",
        { "aria-disabled": isSending(), "data-first": !firstToType(offer, values) },
        form.sending ? "Sending…" : offer.verb in VERBS && !takesDice(offer) ? "Create" : verbLabel(offer),
      ),
    ),
  );
}
