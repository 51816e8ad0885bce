// Every command that is open to this viewer, by topic.

import { openDialog, redraw } from "../ui/dialog.js";
import { button, h, submitting } from "../ui/dom.js";
import { textBox } from "../ui/fields.js";
import { openForm, verbLabel } from "./form.js";
import { choiceOf } from "./offers.js";
import { state } from "../server/state.js";

/** A command about an entry begins from that entry in the log. */
const needsEntry = (offer) => offer.fields.some(({ required, input }) => required && input.control === "entry");

export const openOffer = (offer) => openForm(verbLabel(offer), [choiceOf(offer)]);

function matching(search) {
  const has = (text) => text.toLowerCase().includes(search.trim().toLowerCase());
  const offers = state.menu.commands.filter((offer) => !needsEntry(offer));
  const byVerb = offers.filter((offer) => has(`${offer.verb} ${verbLabel(offer)}`));
  return byVerb.length ? byVerb : offers.filter((offer) => has(`${offer.topic} ${offer.help}`));
}

function topicView(topic, offers) {
  const buttons = offers
    .filter((offer) => offer.topic === topic)
    .map((offer) =>
      button("", { key: offer.type, title: offer.help, onclick: () => openOffer(offer) }, verbLabel(offer)),
    );
  return h("section.topic", { key: topic }, h("h3.label", null, topic), h("div.chips", null, buttons));
}

export function openPalette() {
  let search = "";
  const find = (text) => {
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
