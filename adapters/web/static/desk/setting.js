// @ts-check
// The control for one setting, and for whatever is inside it.

import { redraw } from "../ui/dialog.js";
import { button, h, icon, iconButton } from "../ui/dom.js";
import { group, labelled, oneOf, someOf, textBox } from "../ui/fields.js";
import { titled } from "../ui/words.js";

/** @import { Child } from "../ui/dom.js" */
/** @import { Setting } from "./setting-changes.js" */
/** @typedef {{id: string, setting: Setting, label: string, value: any, set: (value: any) => void}} Shown */

const NESTED = ["group", "table"];

/** What is folded is not drawn, since a game may have hundreds of settings. */
const unfolded = new Set();
/** @type {Record<string, string>} The name that is being typed for a new entry of each table. */
const naming = {};

/** @param {Setting} setting */
export const isSimple = ({ control }) => ["flag", "number", "text", "choice"].includes(control);

/** @type {(id: string, summary: Child, view: () => Child) => HTMLElement} */
export function foldView(id, summary, view) {
  const open = unfolded.has(id);
  /** @param {{target: HTMLDetailsElement}} event */
  const ontoggle = ({ target }) => {
    // It also fires for one that is drawn open, which must not ask for another drawing.
    if (!target.isConnected || target.open === unfolded.has(id)) return;
    unfolded[target.open ? "add" : "delete"](id);
    redraw();
  };
  return h(
    "details.fold",
    { key: id, open, ontoggle },
    h("summary", null, summary),
    open && h("div.stack", null, view()),
  );
}

/** @type {(shown: Shown, props?: object) => HTMLElement} */
function boxView({ setting: { control, optional, least, most }, value, set }, props) {
  const number = control === "number";
  const bounds = number && { type: "number", min: least, max: most };
  return textBox(value, (typed) => set(typed === "" && (number || optional) ? null : number ? Number(typed) : typed), {
    required: !optional,
    placeholder: optional && "None",
    ...bounds,
    ...props,
  });
}

/** @type {(shown: Shown, part: Setting, key: string | number, label?: string) => Shown} */
const inside = ({ id, value, set }, part, key, label = part.label) => ({
  id: `${id}.${key}`,
  setting: part,
  label,
  value: value[key],
  set: (inner) => set(Array.isArray(value) ? value.with(Number(key), inner) : { ...value, [key]: inner }),
});

/** @type {(label: string, onclick: () => unknown) => HTMLElement} */
const addButton = (label, onclick) => button(".option", { onclick, "aria-label": `Add: ${label}` }, icon("add"), label);

/** @type {(shown: Shown, remove: () => unknown) => HTMLElement} */
const removable = (shown, remove) =>
  h("div.removable", { key: shown.id }, settingView(shown), iconButton("close", `Remove ${shown.label}`, remove));

/** @param {Shown} shown */
function listView(shown) {
  const { setting, set } = shown;
  /** @type {any[]} */
  const value = shown.value;
  const [item] = setting.parts;
  if (item.control === "choice") return h("div.chips", null, someOf(item.options, value, set));
  // The rules keep such names as skills in lower case, and a phone begins each word with a capital.
  const lowerCase = item.control === "text" && value.length > 1 && value.every((each) => each === each.toLowerCase());
  const items = value.map((_, index) => {
    const each = inside(shown, item, index, `${item.label} ${index + 1}`);
    const remove = () => set(value.toSpliced(index, 1));
    if (!isSimple(item)) return removable(each, remove);
    /** @param {any} typed */
    const put = (typed) => each.set(lowerCase ? typed.toLowerCase() : typed);
    const box = boxView({ ...each, set: put }, { "aria-label": each.label });
    return h("div.removable", { key: each.id }, box, iconButton("close", `Remove ${each.value || each.label}`, remove));
  });
  const add = addButton(item.label, () => set([...value, item.start]));
  return [h(isSimple(item) ? "div.items-grid" : "div.stack", null, items), h("div.chips", null, add)];
}

/** @param {Shown} shown */
function tableView(shown) {
  const { id, setting, value, set } = shown;
  const [entry] = setting.parts;
  /** @param {string} name */
  function add(name) {
    if (!name || Object.hasOwn(value, name)) return;
    naming[id] = "";
    unfolded.add(`${id}.${name}`);
    set({ ...value, [name]: entry.start });
  }
  const entries = Object.keys(value).map((name) => {
    const { [name]: _, ...rest } = value;
    return removable(inside(shown, entry, name, titled(name)), () => set(rest));
  });
  const unused = setting.options.filter((option) => !Object.hasOwn(value, option.id));
  const addTyped = () => add((naming[id] ?? "").trim().toLowerCase());
  const props = {
    "aria-label": `Name of a new ${entry.label.toLowerCase()}`,
    placeholder: "Name",
    onkeydown(/** @type {KeyboardEvent} */ event) {
      if (event.key !== "Enter") return;
      event.preventDefault();
      addTyped();
    },
  };
  const adding = setting.options.length
    ? unused.map((option) => addButton(option.name, () => add(option.id)))
    : [textBox(naming[id], (typed) => Object.assign(naming, { [id]: typed }), props), addButton(entry.label, addTyped)];
  return [entries, h("div.chips.adding", null, adding)];
}

/**
 * What is inside a setting that is not simple.
 * @param {Shown} shown
 * @returns {Child}
 */
export function contentsView(shown) {
  const { setting, label, value, set } = shown;
  if (value === null)
    return h(
      "div.chips",
      null,
      addButton(label, () => set(setting.start)),
    );
  if (setting.control === "list") return listView(shown);
  if (setting.control === "table") return tableView(shown);
  const parts = setting.parts.map((part, index) =>
    settingView(inside(shown, part, setting.control === "row" ? index : part.key)),
  );
  return [parts, setting.optional && button(".quiet", { onclick: () => set(null) }, "Remove it")];
}

/**
 * @param {Shown} shown
 * @returns {HTMLElement}
 */
export function settingView(shown) {
  const { id, setting, label, value, set } = shown;
  const { control, options, optional } = setting;
  if (NESTED.includes(control) || (control === "row" && !setting.parts.every(isSimple)))
    return foldView(id, label, () => contentsView(shown));
  if (!isSimple(setting)) return group(label, contentsView(shown));
  if (control === "flag")
    return h(
      "label.flag",
      { key: id },
      h("input", { type: "checkbox", checked: value, onchange: () => set(!value) }),
      label,
    );
  if (control === "choice")
    return oneOf({
      id,
      label,
      options,
      value,
      set: (chosen) => set(chosen || null),
      none: optional && "None",
      settled: true,
    });
  return control === "number"
    ? h("label.amount", { key: id }, h("span", null, label), boxView(shown))
    : labelled(label, boxView(shown));
}
