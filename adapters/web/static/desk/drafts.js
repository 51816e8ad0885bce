// @ts-check
// What is open at the desk and what has been typed there. It outlasts a reload, and the closing of the desk.

import { focusFirst, redraw } from "../ui/dialog.js";
import { tab } from "../ui/storage.js";
import { forgetRefusal } from "./acting.js";

const KEY = "desk";

/** @type {Record<string, any>} */
const all = tab.get(KEY) ?? {};

/**
 * @template {object} T
 * @param {string} name
 * @param {T} blank
 */
export function draftOf(name, blank) {
  /** @type {T} */
  const values = { ...blank, ...all[name] };
  all[name] = values;

  /** @param {Partial<T>} changes */
  function edit(changes) {
    Object.assign(values, changes);
    tab.set(KEY, all);
    forgetRefusal();
    redraw();
  }

  /**
   * The same, for a change that puts another screen in place of the one that has the focus.
   * @param {Partial<T>} changes
   */
  function turnTo(changes) {
    edit(changes);
    focusFirst();
    document.querySelector("dialog > .body")?.scrollTo(0, 0);
  }

  return { values, edit, turnTo };
}
