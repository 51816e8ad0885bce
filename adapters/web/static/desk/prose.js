// @ts-check
// A page's Markdown, as the server has read it. It becomes elements one by one, and is never parsed as HTML.

import { h } from "../ui/dom.js";

/** @typedef {{kind: string, text?: string, href?: string, start?: number, children?: ProseNode[]}} ProseNode */

/** @type {Record<string, string>} */
const TAGS = {
  root: "div.prose",
  paragraph: "p",
  heading: "h4",
  blockquote: "blockquote",
  bullet_list: "ul",
  ordered_list: "ol",
  list_item: "li",
  strong: "strong",
  em: "em",
  s: "s",
  link: "a",
  code_inline: "code",
  fence: "pre",
  code_block: "pre",
  softbreak: "br",
  hardbreak: "br",
  hr: "hr",
};

/**
 * @param {ProseNode} node
 * @returns {import("../ui/dom.js").Child}
 */
export function proseView({ kind, text, href, start, children = [] }) {
  const inside = [text, children.map(proseView)];
  const props = href ? { href, target: "_blank", rel: "noopener noreferrer" } : { start };
  return TAGS[kind] ? h(TAGS[kind], props, inside) : inside;
}
