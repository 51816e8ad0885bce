// @ts-check
// Sharing a form's sections out among columns. The browser's own columns would move a section whenever another grew.

/** @import { Control, Section } from "./types.js" */

const COLUMNS = 3;

/**
 * In lines, roughly. A list is given room for a row to be opened.
 * @param {Control} control
 */
function height({ type, options, more, rows, rungs }) {
  if (type === "pyramid") return 2 * rungs.length + options.length / 4;
  if (type === "ratings") return options.length + more.length / 4 + 1;
  if (type === "rows") return rows.length + 3;
  return type === "one" || type === "many" ? 1 + options.length / 2 : 2;
}

/** @param {Section} section */
const heightOf = ({ controls, folded }) => 1 + (folded ? 0 : controls.reduce((sum, each) => sum + height(each), 0));

/**
 * The sections keep their order, and each stays in the column that it was first given.
 * @param {Section[]} sections
 * @param {Record<string, any>} memory
 */
export function inColumns(sections, memory) {
  const total = sections.reduce((sum, each) => sum + heightOf(each), 0);
  /** @type {Section[][]} */
  const columns = Array.from({ length: COLUMNS }, () => []);
  let [above, column] = [0, 0];
  for (const section of sections) {
    const middle = above + heightOf(section) / 2;
    const memo = `column ${section.label} ${section.controls[0]?.key}`;
    memory[memo] ??= Math.max(column, Math.floor((COLUMNS * middle) / total));
    column = Math.max(column, memory[memo]);
    columns[column].push(section);
    above += heightOf(section);
  }
  return columns.filter((each) => each.length);
}
