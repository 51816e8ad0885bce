// @ts-check
// The controls that hold one value.

/** @import { Child } from "../ui/dom.js" */
/** @import { Control, Desk, Option } from "./types.js" */
/** @typedef {{place: string, value: any, set: (value: any) => void, desk: Desk}} Binding */

import { button, h, iconButton } from "../ui/dom.js";
import { chip, group, labelled, textBox } from "../ui/fields.js";
import { numberIn } from "./draft.js";

const FEW = 10;

/** @param {Control} cell */
const hintView = (cell) => cell.hint && h("small", null, cell.hint);

/**
 * @param {Control} cell
 * @param {Binding} binding
 */
function text(cell, { place, value, set }) {
  const oninput = (/** @type {{target: HTMLTextAreaElement}} */ event) => set(event.target.value);
  const box = cell.long
    ? h("textarea", { value, oninput, rows: 3, "data-place": place })
    : textBox(value, set, { "data-place": place, enterkeyhint: "next" });
  return [labelled(cell.label, box), hintView(cell)];
}

/**
 * A number between − and +. What is typed stays as it was typed, even while it is no number.
 * @param {string} label
 * @param {{least: number, most: number}} bounds
 * @param {Binding} binding
 */
export function stepper(label, { least, most }, { place, value, set, desk }) {
  const memo = `typed ${place}`;
  const typed = desk.memory[memo];
  const unread = typed !== undefined && numberIn(typed) === null;
  /** @param {string} text */
  const type = (text) => {
    desk.memory[memo] = text;
    set(numberIn(text) ?? value);
  };
  /** @param {number} by */
  const step = (by) => () => {
    delete desk.memory[memo];
    set(Math.min(Math.max(most, value), Math.max(Math.min(least, value), value + by)));
  };
  const props = { "aria-label": label, "aria-invalid": unread, "data-place": place, inputmode: "numeric" };
  return h(
    "span.counter",
    { class: { long: most > 999 && least >= 0 } },
    iconButton("less", `Lower ${label}`, step(-1), { tabindex: -1 }),
    textBox(typed ?? value, type, { ...props, onfocus: (/** @type {any} */ event) => event.target.select() }),
    iconButton("add", `Raise ${label}`, step(1), { tabindex: -1 }),
  );
}

/**
 * @param {Control} cell
 * @param {Binding} binding
 */
const number = (cell, binding) =>
  h("div.counted", null, h("span", null, cell.label, hintView(cell)), stepper(cell.label, cell, binding));

/**
 * @param {Control} cell
 * @param {Binding} binding
 */
const tick = (cell, { place, value, set }) =>
  h(
    "label.tickbox",
    null,
    h("input", { type: "checkbox", checked: value, onchange: () => set(!value), "data-place": place }),
    h("span", null, cell.label, hintView(cell)),
  );

/**
 * A long list with no prices is cut short until the rest is asked for. Tapping what is picked unpicks it.
 * @param {Control} cell
 * @param {Binding} binding
 */
function picks(cell, { place, value, set, desk }) {
  const picked = [value].flat();
  const whole = desk.memory[`whole ${place}`] || cell.options.length <= FEW + 2 || cell.options[0].note;
  const shown = cell.options.filter((each, index) => whole || index < FEW || picked.includes(each.value));
  /** @param {Option} option */
  const view = (option) => {
    const on = picked.includes(option.value);
    const many = on ? picked.filter((each) => each !== option.value) : [...picked, option.value];
    const toggle = () => set(cell.type === "many" ? many : on ? "" : option.value);
    return chip("checkbox", null, option.label, on, toggle, option.note);
  };
  const showAll = () => {
    desk.memory[`whole ${place}`] = true;
    desk.redraw(place);
  };
  const more = !whole && button(".quiet", { onclick: showAll }, "More…");
  return group(cell.label, h("div.chips", { "data-place": place }, shown.map(view), more), hintView(cell));
}

/** @type {Record<string, (cell: Control, binding: Binding) => Child>} */
const VIEWS = { text, number, tick, one: picks, many: picks };

/**
 * @param {Control} cell
 * @param {Binding} binding
 */
export const cellView = (cell, binding) => VIEWS[cell.type](cell, binding);
