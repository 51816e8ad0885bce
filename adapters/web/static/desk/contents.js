// @ts-check
// The notebook's table of contents.

/**
 * @typedef {object} Page
 * @property {"page" | "handout" | "description" | "notes"} kind
 * @property {string} title
 * @property {string | null} section
 * @property {string} text
 * @property {boolean} hidden
 * @property {number} entry
 * @property {string} author
 * @property {string} time
 */

export const HANDOUTS = "Handouts";

/** @param {Page} page */
export const isOfCharacter = ({ kind }) => kind === "description" || kind === "notes";

/** @param {Page} page */
export const headingOf = (page) => (isOfCharacter(page) ? `${page.title}'s ${page.kind}` : page.title);

/** @param {Page} page */
export const sectionOf = (page) =>
  page.kind === "handout" ? HANDOUTS : isOfCharacter(page) ? "Characters" : (page.section ?? "Other pages");

const order = new Intl.Collator("en", { numeric: true, sensitivity: "base" });

/** @type {(one: string, other: string) => boolean} */
export const isSameName = (one, other) => order.compare(one.trim(), other.trim()) === 0;

/**
 * Each section with its pages, both by the alphabet. A hidden page follows the public one of its title.
 * @param {Page[]} pages
 */
export function contentsOf(pages) {
  const sorted = pages.toSorted(
    (one, other) =>
      order.compare(sectionOf(one), sectionOf(other)) ||
      order.compare(headingOf(one), headingOf(other)) ||
      Number(one.hidden) - Number(other.hidden),
  );
  /** @type {{section: string, pages: Page[]}[]} */
  const contents = [];
  for (const page of sorted) {
    const last = contents.at(-1);
    if (last && isSameName(last.section, sectionOf(page))) last.pages.push(page);
    else contents.push({ section: sectionOf(page), pages: [page] });
  }
  return contents;
}

/**
 * The page that writing under this title would take the place of.
 * @param {Page[]} pages
 * @param {{title: string, hidden: boolean}} draft
 */
export const rivalOf = (pages, { title, hidden }) =>
  pages.findLast((page) => page.kind === "page" && page.hidden === hidden && isSameName(page.title, title));
