// @ts-check
// Telling the reader when the server keeps them waiting.

import { announce, h } from "../ui/dom.js";

const SLOW = 3_000;
const TEXT = "Still waiting for the server…";

let stalled = 0;
/** @type {HTMLElement | undefined} */
let notice;

/** @param {number} by */
function count(by) {
  stalled += by;
  if (!stalled) return notice?.remove();
  if (notice?.isConnected) return;
  // A popover is the only thing that shows above an open dialog.
  notice = h("p.stall", { popover: "manual", "aria-hidden": true }, TEXT);
  document.body.append(notice);
  notice.showPopover();
  announce(TEXT);
}

/**
 * Show a notice for as long as this work is overdue.
 * @template T
 * @param {Promise<T>} work
 */
export function watched(work) {
  let overdue = false;
  const timer = setTimeout(() => {
    overdue = true;
    count(1);
  }, SLOW);
  return work.finally(() => {
    clearTimeout(timer);
    if (overdue) count(-1);
  });
}
