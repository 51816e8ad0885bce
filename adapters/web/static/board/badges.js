// @ts-check
// A character's colour, and their portrait or initial.

import { portraitUrl } from "../sheet/portraits.js";
import { h } from "../ui/dom.js";

/**
 * A character has one colour on every panel. The golden angle sets those of a cast far apart.
 * @param {string} id
 * @param {string[]} cast
 */
export const hue = (id, cast) => ({ "--hue": (200 + 137.5 * cast.indexOf(id)) % 360 });

/** @param {string} name */
const initial = (name) => [...name][0].toUpperCase() + (name.match(/\D(\d)$/)?.[1] ?? "");

/**
 * @param {string} id
 * @param {string} name
 * @param {string[]} cast
 */
export function badge(id, name, cast) {
  const src = portraitUrl(id);
  return h(
    "span.badge",
    { style: hue(id, cast), "aria-hidden": true },
    src ? h("img", { src, alt: "" }) : initial(name),
  );
}
