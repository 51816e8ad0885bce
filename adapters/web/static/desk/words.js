// @ts-check
// Small pieces of wording.

const and = new Intl.ListFormat("en-GB");

/** @param {string[]} names */
export const listed = (names) => and.format(names);

/**
 * @param {number} count
 * @param {string} one
 * @param {string} several
 */
export const counted = (count, one, several) => `${count.toLocaleString("en")} ${count === 1 ? one : several}`;

/**
 * A sentence up to its first dice, for a label, which cannot draw them.
 * @param {string} text
 */
export const beforeDice = (text) => text.replace(/(?<=.):? (?:\[(?:[-+ ]|\d+)\])+.*/s, "");

/**
 * @param {string} text
 * @param {number} most Characters.
 */
export function shortened(text, most) {
  const letters = [...text.replaceAll(/\s+/g, " ")];
  return letters.length > most
    ? `${letters
        .slice(0, most - 1)
        .join("")
        .trimEnd()}…`
    : letters.join("");
}
