// @ts-check
// The plain parts of a form.

import { h } from "./dom.js";

/** @import { Child, Props } from "./dom.js" */
/** @typedef {{id: string, name: string, note?: Child, rare?: boolean, byLeave?: boolean}} Option */
/** @typedef {{target: HTMLInputElement}} Edit */

const FEW_LETTERS = 25;
const MANY_LETTERS = 160;

/**
 * @param {"radio" | "checkbox"} type
 * @param {string | null} name
 * @param {string} text
 * @param {boolean} checked
 * @param {() => unknown} onchange
 * @param {Child} [note]
 */
export const chip = (type, name, text, checked, onchange, note) =>
  h(
    "label.chip",
    { key: text },
    h("input", { type, name, checked, onchange }),
    h("span", null, text, note && h("small", null, note)),
  );

/**
 * @param {Child} label
 * @param {...Child} children
 */
export const group = (label, ...children) => h("fieldset.field", null, h("legend", null, label), children);

/**
 * @param {Child} label
 * @param {...Child} children
 */
export const labelled = (label, ...children) => h("label.field", null, h("span.legend", null, label), children);

/**
 * @param {string | number | null | undefined} value
 * @param {(text: string) => unknown} set
 * @param {Props} [props]
 */
export const textBox = (value, set, props) =>
  h("input", {
    type: "text",
    autocomplete: "off",
    value: value ?? "",
    oninput: (/** @type {Edit} */ event) => set(event.target.value),
    ...props,
  });

/** @param {Option} option */
const optionView = ({ id, name, note }) => h("option", { value: id }, name, note && ` (${note})`);

/**
 * Options that are `rare`, or need the GM's leave, wait in a list unless they are chosen.
 * @param {Option[]} options
 * @param {string[]} chosen
 * @param {(id: string) => unknown} choose
 */
function sorted(options, chosen, choose) {
  const rare = options.filter((each) => (each.rare || each.byLeave) && !chosen.includes(each.id));
  const heading = rare.some((each) => each.byLeave) ? "Others" : "Off stage";
  const props = {
    value: "",
    "aria-label": heading,
    onchange: (/** @type {Edit} */ event) => choose(event.target.value),
  };
  const list =
    rare.length > 0 && h("select.another", props, [{ id: "", name: `${heading}…` }, ...rare].map(optionView));
  return { usual: options.filter((each) => !rare.includes(each)), rest: list };
}

/**
 * One of several: chips, or a list to pull down where they are many or the choice is `settled` already.
 * @param {object} field
 * @param {string} field.id
 * @param {Child} field.label
 * @param {Option[]} field.options
 * @param {string | null} [field.value]
 * @param {(id: string) => unknown} field.set
 * @param {string | false} [field.none] What choosing none is called, if that is allowed.
 * @param {boolean} [field.settled]
 */
export function oneOf({ id, label, options, value, set, none, settled }) {
  const all = none ? [{ id: "", name: none }, ...options] : options;
  const { usual, rest } = sorted(all, [value ?? ""], set);
  if (usual.map((each) => each.name).join("").length > (settled ? FEW_LETTERS : MANY_LETTERS)) {
    const listed = [...(none || value ? [] : [{ id: "", name: "Choose…" }]), ...all].map(optionView);
    return labelled(
      label,
      h("select", { value: value ?? "", onchange: (/** @type {Edit} */ event) => set(event.target.value) }, listed),
    );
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

/**
 * Some of several, in the order in which they were tapped.
 * @param {Option[]} options
 * @param {string[]} value
 * @param {(ids: string[]) => unknown} set
 */
export function someOf(options, value, set) {
  /** @param {string} id */
  const toggle = (id) => set(value.includes(id) ? value.filter((each) => each !== id) : [...value, id]);
  const { usual, rest } = sorted(options, value, toggle);
  return [
    usual.map(({ id, name, note }) => chip("checkbox", null, name, value.includes(id), () => toggle(id), note)),
    rest,
  ];
}
