// @ts-check
// One seat's dice as a chart: a bar for what fell, and a line across it for what fair dice give.

import { h } from "../ui/dom.js";

/**
 * @typedef {object} SeatLuck
 * @property {string} player
 * @property {string} dice
 * @property {"rolled" | "typed" | "unknown"} source
 * @property {number} count
 * @property {number} mean
 * @property {number} fair_mean
 * @property {{label: string, count: number, expected: number}[]} bars
 * @property {boolean} unusual
 * @property {string} remark
 */

const SOURCES = { rolled: "rolled by fatelog", typed: "typed in", unknown: "from hidden lines" };
const DICE = /** @type {Record<string, string>} */ ({ "4dF": "four Fate dice", dF: "Fate dice" });

/** @param {SeatLuck} luck */
export function luckView({ player, dice, source, count, mean, fair_mean: fair, bars, unusual, remark }) {
  const top = Math.max(...bars.flatMap((bar) => [bar.count, bar.expected]));
  const share = (/** @type {number} */ value) => `${(100 * value) / top}%`;
  const described = bars.map((bar) => `${bar.label}: ${bar.count}, against ${bar.expected} expected`).join("; ");
  const column = (/** @type {SeatLuck["bars"][0]} */ bar) =>
    h(
      "div.luck-column",
      { title: `${bar.label}: ${bar.count}, against ${bar.expected} expected` },
      h("div.luck-plot", { style: { "--fell": share(bar.count), "--fair": share(bar.expected) } }),
      // A range's label would not fit, and its beginning says as much.
      h("small", null, bar.label.split("–")[0]),
    );
  return h(
    "figure.luck",
    { class: { unusual, [source]: true }, key: `${player} ${dice} ${source}` },
    h("figcaption", null, h("b", null, player), `: ${DICE[dice] ?? dice}, ${SOURCES[source]}`),
    h("div.luck-chart", { role: "img", "aria-label": described }, bars.map(column)),
    h(
      "p",
      null,
      `Throws: ${count}. Their average is ${mean}, and that of fair dice is ${fair}. `,
      h("b", null, remark),
    ),
  );
}
