// @ts-check
// Drawing a QR code that the server has worked out.

import { h } from "../ui/dom.js";

/** The light squares that a camera needs on every side. */
const MARGIN = 4;

/**
 * An SVG path with a bar for each run of dark squares.
 * @param {string[]} rows
 */
export const pathOf = (rows) =>
  rows
    .flatMap((row, y) => [...row.matchAll(/1+/g)].map((run) => `M${run.index} ${y}h${run[0].length}v1H${run.index}z`))
    .join("");

/**
 * @param {string[]} rows
 * @param {string} label
 */
export function qrView(rows, label) {
  const side = rows.length + 2 * MARGIN;
  const viewBox = `${-MARGIN} ${-MARGIN} ${side} ${side}`;
  return h("svg.qr", { viewBox, role: "img", "aria-label": label }, h("path", { d: pathOf(rows) }));
}
