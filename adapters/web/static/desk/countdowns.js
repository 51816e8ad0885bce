// @ts-check
// Countdowns, under whatever name the game has for them.

import { secretTag } from "../log/told.js";
import { answerView } from "../server/remote.js";
import { button, h } from "../ui/dom.js";
import { chip, labelled, textBox } from "../ui/fields.js";
import { capital } from "../ui/words.js";
import { act, formView, refusalAt, sendButton } from "./acting.js";
import { draftOf } from "./drafts.js";
import { blockView, overview, rowsView } from "./parts.js";

/** @import { Data } from "../server/types.js" */

const BLANK = { name: "", boxes: "4", hidden: false, paced: false };
const { values, edit } = draftOf("countdown", BLANK);

/** @type {(countdown: Data, words: Data) => unknown} */
function countdownView({ id, name, boxes, marked, done, each_exchange, hidden }, words) {
  /** @param {number} number */
  function boxView(number) {
    // A tap marks up to that box. On the last one marked, it clears it.
    const by = number === marked ? -1 : number - marked;
    const onclick = (/** @type {MouseEvent} */ event) =>
      event.detail > 1 || act(id, { type: "TickCountdown", countdown: id, boxes: by });
    const label = `${name}, ${words.box} ${number}`;
    return button(".tick", { key: number, onclick, "aria-label": label, "aria-pressed": number <= marked }, number);
  }
  const notes = [`${marked} of ${boxes}`, done && words.done, each_exchange && `ticks each ${words.exchange}`];
  return h(
    "li.countdown",
    { key: id },
    h(
      "p",
      null,
      h("b", null, name),
      " ",
      h("small", null, notes.filter(Boolean).join(", ")),
      " ",
      hidden && secretTag(),
    ),
    hidden && sendButton("Reveal", () => act(id, { type: "Reveal", secret: id }), `Reveal ${name}`),
    sendButton("Remove", () => act(id, { type: "EndCountdown", countdown: id }), `Remove ${name}`),
    h(
      "div.chips.ticks",
      null,
      Array.from({ length: boxes }, (_, index) => boxView(index + 1)),
    ),
    refusalAt(id),
  );
}

/** @param {Data} words */
function newView(words) {
  const { name, boxes, hidden, paced } = values;
  const command = { type: "StartCountdown", name, boxes: Number(boxes), hidden, pace: paced ? "exchange" : null };
  return formView(
    {
      where: "countdown",
      label: `Set the ${words.countdown}`,
      onSubmit: () => act("countdown", command, () => edit(BLANK)),
    },
    h(
      "div.grid",
      null,
      labelled(
        "Name",
        textBox(name, (typed) => edit({ name: typed }), { required: true }),
      ),
      labelled(
        capital(words.boxes),
        textBox(boxes, (typed) => edit({ boxes: typed }), { type: "number", min: 1, required: true }),
      ),
    ),
    h(
      "div.chips",
      null,
      chip("checkbox", null, "Hidden from the players", hidden, () => edit({ hidden: !hidden })),
      words.exchange &&
        chip("checkbox", null, `Ticks by itself each ${words.exchange}`, paced, () => edit({ paced: !paced })),
    ),
  );
}

/** @type {string | undefined} */
let noun;

/** The game's word for them never changes, so it is asked for only until it is known. */
export function countdownsLabel() {
  noun ??= overview(null).data?.countdown_words.countdown;
  return `${capital(noun ?? "countdown")}s`;
}

export const countdownsView = () =>
  answerView(overview(null), ({ countdowns, countdown_words: words }) => [
    blockView(
      "On the table",
      rowsView(
        countdowns.map((each) => countdownView(each, words)),
        `No ${words.countdown} is set.`,
      ),
    ),
    blockView(`New ${words.countdown}`, newView(words)),
  ]);
