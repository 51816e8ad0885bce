// The plain parts of a form.

import { h } from "./dom.js";

const FEW_LETTERS = 25;
const MANY_LETTERS = 160;

export const chip = (type, name, text, checked, onchange, note) =>
  h(
    "label.chip",
    { key: text },
    h("input", { type, name, checked, onchange }),
    h("span", null, text, note && h("small", null, note)),
  );

export const group = (label, ...children) => h("fieldset.field", null, h("legend", null, label), children);

export const labelled = (label, ...children) => h("label.field", null, h("span.legend", null, label), children);

export const textBox = (value, set, props) =>
  h("input", {
    type: "text",
    autocomplete: "off",
    value: value ?? "",
    oninput: (event) => set(event.target.value),
    ...props,
  });

const optionView = ({ id, name, note }) => h("option", { value: id }, name, note && ` (${note})`);

/** Options that are `rare` wait in a list, unless they are chosen. */
function sorted(options, chosen, choose) {
  const rare = options.filter((each) => each.rare && !chosen.includes(each.id));
  const props = { value: "", "aria-label": "Off stage", onchange: (event) => choose(event.target.value) };
  const list = rare.length > 0 && h("select.another", props, [{ id: "", name: "Off stage…" }, ...rare].map(optionView));
  return [options.filter((each) => !rare.includes(each)), list];
}

/** One of several: chips, or a list to pull down where they are many or the choice is `settled` already. */
export function oneOf({ id, label, options, value, set, none, settled }) {
  const all = none ? [{ id: "", name: none }, ...options] : options;
  const [usual, rest] = sorted(all, [value], set);
  if (usual.map((each) => each.name).join("").length > (settled ? FEW_LETTERS : MANY_LETTERS)) {
    const listed = [...(none || value ? [] : [{ id: "", name: "Choose…" }]), ...all].map(optionView);
    return labelled(label, h("select", { value: value ?? "", onchange: (event) => set(event.target.value) }, listed));
  }
  const chips = usual.map((each) =>
    chip("radio", id, each.name, each.id === (value ?? ""), () => set(each.id), each.note),
  );
  return group(
    label,
    h("div.chips", null, chips, rest),
    !options.length && h("p.faint", null, "There is none to choose."),
  );
}

/** Some of several, in the order in which they were tapped. */
export function someOf(options, value, set) {
  const toggle = (id) => set(value.includes(id) ? value.filter((each) => each !== id) : [...value, id]);
  const [usual, rest] = sorted(options, value, toggle);
  return [
    usual.map(({ id, name, note }) => chip("checkbox", null, name, value.includes(id), () => toggle(id), note)),
    rest,
  ];
}
