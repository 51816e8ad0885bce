// @ts-check
// The pieces that the desk's sections are laid out with.

import { get } from "../server/api.js";
import { remote } from "../server/remote.js";
import { button, h, icon } from "../ui/dom.js";
import { labelled } from "../ui/fields.js";

/** @import { Data } from "../server/types.js" */
/** @import { Child, Props } from "../ui/dom.js" */

/**
 * @typedef {object} Overview
 * @property {Data[]} requests
 * @property {Data[]} disputes
 * @property {Data[]} countdowns
 * @property {Data} countdown_words
 * @property {{id: string, name: string, pc: boolean, in_scene: boolean}[]} characters
 * @property {{title: string, cast: string[]}[]} parked
 */

export const overview = remote(/** @returns {Promise<Overview>} */ () => get("/desk/overview"));

/** @type {(heading: string, ...children: Child[]) => HTMLElement} */
export const blockView = (heading, ...children) =>
  h("section.stack.block", { key: heading, "aria-label": heading }, h("h3", null, heading), children);

/** @type {(rows: Child[], otherwise: string) => HTMLElement} */
export const rowsView = (rows, otherwise) => (rows.length ? h("ul.rows", null, rows) : h("p.faint", null, otherwise));

/** @type {(label: string, onclick: () => unknown) => HTMLElement} */
export const backButton = (label, onclick) => button(".quiet.back", { onclick }, icon("back"), label);

/** @type {(title: Child, note: Child, onclick: () => unknown) => HTMLElement} */
export const linkView = (title, note, onclick) =>
  button(".opens", { onclick }, h("b", null, title), note && [" ", h("small", null, note)]);

/** @type {(label: string, value: string, set: (text: string) => unknown, props?: Props) => HTMLElement} */
export const textArea = (label, value, set, props) =>
  labelled(
    label,
    h("textarea", {
      rows: 8,
      required: true,
      value,
      oninput: (/** @type {{target: HTMLTextAreaElement}} */ event) => set(event.target.value),
      ...props,
    }),
  );

export const MARKDOWN_HELP = "An empty line begins a paragraph. *Stars* give emphasis, and a dash begins a list.";

const stamp = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** @param {string} time */
export const timeView = (time) => h("time", { datetime: time }, stamp.format(new Date(time)));
