// One form control for each kind of input that the menu describes.
// Each takes `{input, label, value, set, form}`, where `form` holds the other fields' values and the table.

import { button, h, icon, iconButton } from "../ui/dom.js";
import { chip, group, labelled, oneOf, someOf, textBox } from "../ui/fields.js";
import { capital, titled } from "../ui/words.js";

const HINTS = { dice: "++-0 or 9,6,4,1", entry: "Entry number" };

/** What an input may name: words of the rules, and things in play, with those on stage first. */
function optionsOf(input, { values, table }) {
  const sheetOf = (id) => table.panels.find((panel) => panel.subject === id);
  const thingsOf = (kind) => table.menu.things[kind] ?? [];
  if (input.options.length) return input.options.map((id) => ({ id, name: titled(id) }));
  const owner = values[input.of];
  const things = thingsOf(input.things).filter((thing) => !input.of || !thing.owner || thing.owner === owner);
  const ratings = sheetOf(owner)?.widgets.flatMap((widget) => widget.stats ?? []) ?? [];
  const offStage = ({ id, owner: holder }) =>
    thingsOf("character").some((c) => c.id === (holder ?? id) && !sheetOf(c.id));
  return [...new Map(things.map((thing) => [thing.id, thing])).values()]
    .toSorted((one, other) => offStage(one) - offStage(other))
    .map((thing) => ({
      id: thing.id,
      rare: offStage(thing),
      name: thing.id === thing.name ? capital(thing.name) : thing.name,
      note: ratings.find((stat) => stat.thing?.id === thing.id)?.value ?? (!input.of && sheetOf(thing.owner)?.title),
    }));
}

/** A box for a name that is not listed. It takes effect on Enter, or on leaving it. */
function another(label, add) {
  const take = (event) => {
    const name = event.target.value.trim().toLowerCase();
    event.target.value = "";
    if (name) add(name);
  };
  const onkeydown = (event) => void (event.key === "Enter" && (event.preventDefault(), take(event)));
  return h("input.another", {
    type: "text",
    placeholder: "Another…",
    "aria-label": `Another for ${label}`,
    onchange: take,
    onkeydown,
  });
}

const withUnlisted = (options, ids) => [
  ...options,
  ...ids.filter((id) => id && !options.some((each) => each.id === id)).map((id) => ({ id, name: capital(id) })),
];

function text({ id, input, label, value, set, form, fallback, first }) {
  const suggestions = optionsOf(input, form).map(({ id: key, name }) =>
    h("option", { value: key === name.toLowerCase() ? key : name }),
  );
  const props = {
    list: input.things && `${id}-list`,
    placeholder: HINTS[input.control] ?? fallback,
    "data-first": first,
  };
  const literal = input.control === "text" ? {} : { autocapitalize: "none", spellcheck: "false" };
  return labelled(
    label,
    textBox(value, set, { ...props, ...literal }),
    input.things && h("datalist", { id: `${id}-list` }, suggestions),
  );
}

function stepper(name, value, set, fallback) {
  const step = (by) => () => set(String(Number(value || fallback || 0) + by));
  return h(
    "span.stepper",
    null,
    iconButton("less", `Lower ${name}`, step(-1), { key: "less", tabindex: -1 }),
    textBox(value, set, { type: "number", "aria-label": name, placeholder: fallback }),
    iconButton("add", `Raise ${name}`, step(1), { key: "add", tabindex: -1 }),
  );
}

/** With `things`, one of those may stand in for the number, as an opponent does for a difficulty. */
function number({ id, input, label, name, value, set, form, fallback }) {
  const options = optionsOf(input, form).filter((each) => each.id !== form.values.actor && !each.rare);
  const named = options.some((each) => each.id === value);
  const chips = options.map((each) =>
    chip("checkbox", id, each.name, each.id === value, () => set(each.id === value ? "" : each.id)),
  );
  return group(label, h("div.chips", null, stepper(name, named ? "" : value, set, fallback), chips));
}

function choice({ id, input, label, name, value, set, form, required, settled, fallback }) {
  const options = withUnlisted(optionsOf(input, form), input.open ? [value] : []);
  const none = !required && !fallback && "None";
  return [
    oneOf({ id, label, options, value: value || fallback, set, none, settled }),
    input.open && !settled && another(name, set),
  ];
}

function many({ input, label, name, value, set, form }) {
  const [item] = input.parts;
  const given = value ?? [];
  if (item.control === "choice") {
    const chips = someOf(withUnlisted(optionsOf(item, form), item.open ? given : []), given, set);
    return group(label, h("div.chips", null, chips, item.open && another(name, (id) => set([...given, id]))));
  }
  // There is always one empty box more, so that the list needs no button to grow.
  const rows = given.at(-1) === "" ? given : [...given, ""];
  const boxes = rows.map((each, index) =>
    textBox(each, (typed) => set(rows.with(index, typed)), {
      type: item.control === "number" ? "number" : "text",
      "aria-label": `${name} ${index + 1}`,
    }),
  );
  return group(label, h("div.grid", null, boxes));
}

function sides({ input, value, set, form }) {
  const options = optionsOf(input.parts[0].parts[0], form);
  const choose = (index) => (side) =>
    set(value.map((each, at) => (at === index ? side : each.filter((id) => !side.includes(id)))));
  const order = (side) => options.map((each) => ({ ...each, note: side.indexOf(each.id) + 1 || null }));
  return [
    value.map((side, index) =>
      group(`Side ${index + 1}`, h("div.chips", null, someOf(order(side), side, choose(index)))),
    ),
    h("div.chips", null, button(".quiet", { onclick: () => set([...value, []]) }, icon("add"), "Another side")),
  ];
}

function pairs({ input, label, name, value, set, form }) {
  const [key, each] = input.parts;
  const given = value ?? {};
  const rows = withUnlisted(optionsOf(key, form), Object.keys(given)).map((option) => {
    const put = (typed) => set({ ...given, [option.id]: typed });
    const box =
      each.control === "number"
        ? stepper(option.name, given[option.id], put)
        : textBox(given[option.id], put, { "aria-label": option.name });
    return h("div.pair", { key: option.id }, h("span", { "aria-hidden": true }, option.name), box);
  });
  const more = (key.open || key.control === "text") && another(name, (id) => set({ [id]: "", ...given }));
  return group(label, h("div.grid", { class: { long: each.control !== "number" } }, rows, more));
}

const CONTROLS = { number, choice, many, sides, pairs };

export const controlView = (props) => (CONTROLS[props.input.control] ?? text)(props);

/** Player characters against NPCs is where most sides start. */
export const usualSides = ({ panels }) =>
  ["pc", "npc"].map((kind) => panels.filter((p) => p.kind === kind).map((p) => p.subject));
