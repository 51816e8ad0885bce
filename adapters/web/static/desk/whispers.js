// @ts-check
// Private words: whispering, and reading what was whispered.

import { openEntry } from "../log/entry.js";
import { get } from "../server/api.js";
import { answerView, remote } from "../server/remote.js";
import { isGm, state } from "../server/state.js";
import { button, h, iconButton } from "../ui/dom.js";
import { oneOf } from "../ui/fields.js";
import { act, formView, otherPlayers, refuse } from "./acting.js";
import { draftOf } from "./drafts.js";
import { blockView, rowsView, textArea, timeView } from "./parts.js";
import { listed } from "./words.js";

/** @import { Data } from "../server/types.js" */

const whispers = remote(
  /** @type {(before: number | null) => Promise<Data>} */ (before) => get("/desk/whispers", { before }),
);
const { values, edit } = draftOf("whisper", { player: "", text: "", before: /** @type {number | null} */ (null) });

function whisperingView() {
  const names = [...(isGm() ? [] : ["GM"]), ...otherPlayers().map((seat) => seat.player)];
  if (!names.length) return h("p.faint", null, "Nobody else has a seat yet.");
  const player = names.find((name) => name === values.player || names.length === 1);
  const onSubmit = () =>
    player
      ? act("whisper", { type: "Whisper", player, text: values.text }, () => edit({ text: "", before: null }))
      : refuse("whisper", { message: "Choose who will read it." });
  const options = names.map((name) => ({ id: name, name }));
  return formView(
    { where: "whisper", label: player ? `Whisper to ${player}` : "Whisper", onSubmit },
    oneOf({ id: "listener", label: "To", options, value: player, set: (id) => edit({ player: id }) }),
    textArea("Your words", values.text, (text) => edit({ text }), { rows: 2 }),
    !isGm() && h("p.help", null, "The GM can read every whisper."),
  );
}

/** @param {Data} whisper */
const whisperView = ({ entry, author, to, text, time }) =>
  h(
    "li",
    { key: entry, class: { own: author === state.me.player } },
    h("div", null, h("p.faint", null, `${author} to ${listed(to)}, `, timeView(time)), h("p.told", null, text)),
    iconButton("more", `Whisper ${entry}: reveal and more`, () => openEntry(entry)),
  );

/** @param {Data} page */
const listView = ({ whispers: heard, more }) => [
  rowsView(heard.map(whisperView), "None yet."),
  h(
    "div.chips",
    null,
    values.before && button(".quiet", { onclick: () => edit({ before: null }) }, "The latest"),
    more && button(".quiet", { onclick: () => edit({ before: heard.at(-1).entry }) }, "Earlier whispers"),
  ),
];

export const whispersView = () => [
  whisperingView(),
  blockView("Whispers", answerView(whispers(values.before), listView)),
];
