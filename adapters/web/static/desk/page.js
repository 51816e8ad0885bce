// @ts-check
// Reading one page or handout, with its revisions, and sharing or retracting it.

import { secretTag } from "../log/told.js";
import { get } from "../server/api.js";
import { answerView, remote } from "../server/remote.js";
import { isGm, state } from "../server/state.js";
import { h } from "../ui/dom.js";
import { act, actFor, confirming, formView, readersView, refusalAt, toWhom } from "./acting.js";
import { headingOf, isSameName } from "./contents.js";
import { draftOf } from "./drafts.js";
import { backButton, linkView, timeView } from "./parts.js";
import { proseView } from "./prose.js";
import { listed } from "./words.js";

/** @import { Data } from "../server/types.js" */
/** @import { Child } from "../ui/dom.js" */
/** @import { Readers } from "./acting.js" */
/** @import { Page } from "./contents.js" */

export const pages = remote(/** @returns {Promise<Page[]>} */ () => get("/notebook"));

const read = remote(
  /** @param {number} entry */
  async (entry) => {
    /** @type {Data} */
    const { page, prose, readers } = await get("/desk/page", { entry });
    /** @type {Page[]} */
    const titled = await get("/notebook", { title: page.title, revisions: true });
    const revisions = titled.filter((each) => each.kind === page.kind && isSameName(each.title, page.title));
    return { page: /** @type {Page} */ (page), prose, readers: /** @type {string[]} */ (readers), revisions };
  },
);

const { values, edit, turnTo } = draftOf("page", { entry: 0, readers: /** @type {Readers} */ (undefined) });

/** @param {number} entry The entry that wrote it. With 0, no page is open. */
export const turnToPage = (entry) => turnTo({ entry, readers: undefined });

export const isPageOpen = () => values.entry > 0;

/** @param {Page} page */
export const pageLink = (page) =>
  h(
    "li",
    { key: page.entry },
    linkView(headingOf(page), page.hidden && secretTag(), () => turnToPage(page.entry)),
  );

/** @type {(page: Page, readers: string[]) => Child} */
function revealView(page, readers) {
  const others = readers.filter((each) => each !== state.me.player);
  const onSubmit = () =>
    actFor("reveal", { type: "RevealEntry", entry: `${page.entry}` }, values.readers, () => turnToPage(0));
  return [
    h("p.aside.secrecy", null, `Only ${listed(["you", ...(isGm() ? [] : ["the GM"]), ...others])} can read this.`),
    state.me.role !== "spectator" &&
      formView(
        { where: "reveal", label: `Reveal${toWhom(values.readers)}`, onSubmit },
        readersView("Show it to", values.readers, (chosen) => edit({ readers: chosen })),
      ),
  ];
}

/** @type {(page: Page, revisions: Page[]) => Child} */
function revisionsView(page, revisions) {
  const links = revisions
    .filter((each) => each.entry !== page.entry)
    .reverse()
    .map(({ entry, author, time, hidden }) =>
      h(
        "li",
        { key: entry },
        linkView(timeView(time), [author, " ", hidden && secretTag()], () => turnToPage(entry)),
      ),
    );
  return (
    links.length > 0 &&
    h("details", null, h("summary", null, `Other versions (${links.length})`), h("ul.links", null, links))
  );
}

/** @param {Page} page */
const retractView = (page) =>
  (isGm() || page.author === state.me.player) &&
  confirming({
    where: "retract",
    label: "Retract this version",
    warning: "Its words go for good, for everybody. Any earlier version takes its place.",
    onConfirm: () => act("retract", { type: "Retract", entry: `${page.entry}` }, () => turnToPage(0)),
  });

/**
 * @param {string} back What the list is called.
 * @param {(page: Page) => Child} [rewriting] Gives the button that rewrites it.
 */
export const pageView = (back, rewriting) => [
  backButton(back, () => turnToPage(0)),
  answerView(read(values.entry), ({ page, prose, readers, revisions }) => {
    const newer = revisions.some((each) => each.entry > page.entry && !each.hidden && !page.hidden);
    return h(
      "article.stack",
      { "aria-label": headingOf(page) },
      h(
        "div",
        null,
        h("h3", null, headingOf(page), " ", page.hidden && secretTag()),
        h("p.faint", null, page.author, ", ", timeView(page.time), newer && ". There is a newer version."),
      ),
      proseView(prose),
      h("div.chips", null, rewriting?.(page), retractView(page)),
      refusalAt("retract"),
      revisionsView(page, revisions),
      page.hidden && revealView(page, readers),
    );
  }),
];
