// @ts-check
// Every command that is open to this viewer, by topic.

import { openAtDesk } from "../desk/desk.js";
import { state } from "../server/state.js";
import { openDialog, redraw } from "../ui/dialog.js";
import { button, h, submitting } from "../ui/dom.js";
import { textBox } from "../ui/fields.js";
import { openForm } from "./form.js";
import { choiceOf } from "./offers.js";

/** @import { Offer } from "../server/types.js" */

/**
 * A command about an entry begins from that entry in the log.
 * @param {Offer} offer
 */
const needsEntry = (offer) => offer.fields.some(({ required, input }) => required && input.control === "entry");

/** @param {Offer} offer */
export const openOffer = (offer) => openAtDesk(offer) || openForm(offer.label, [choiceOf(offer)]);

/** @param {string} search */
function matching(search) {
  const has = (/** @type {string} */ text) => text.toLowerCase().includes(search.trim().toLowerCase());
  const offers = state.menu.commands.filter((offer) => offer.listed && !needsEntry(offer));
  const byVerb = offers.filter((offer) => has(`${offer.verb} ${offer.label}`));
  return byVerb.length ? byVerb : offers.filter((offer) => has(`${offer.topic} ${offer.summary}`));
}

/**
 * @param {string} topic
 * @param {Offer[]} offers
 */
function topicView(topic, offers) {
  const buttons = offers
    .filter((offer) => offer.topic === topic)
    .map((offer) =>
      button("", { key: offer.type, title: offer.summary, onclick: () => openOffer(offer) }, offer.label),
    );
  return h("section.topic", { key: topic }, h("h3.label", null, topic), h("div.chips", null, buttons));
}

export function openPalette() {
  let search = "";
  const find = (/** @type {string} */ text) => {
    search = text;
    redraw();
  };
  const view = () => {
    const offers = matching(search);
    // On a phone the keyboard would cover the list.
    const props = {
      type: "search",
      placeholder: "Find an action",
      "aria-label": "Find an action",
      "data-first": matchMedia("(hover: hover)").matches,
    };
    return [
      h("form", { onsubmit: submitting(() => offers[0] && openOffer(offers[0])) }, textBox(search, find, props)),
      h(
        "div.topics",
        null,
        [...new Set(offers.map((offer) => offer.topic))].map((topic) => topicView(topic, offers)),
      ),
      !offers.length && h("p.faint", null, "No open action matches."),
    ];
  };
  openDialog({ title: "Actions", view, wide: true });
}
