// @ts-check
// The menu of one entry or step. Nothing in it is chosen beforehand, and the server says what it has.

import { act, actFor, forgetRefusal, formView, readersView, toWhom } from "../desk/acting.js";
import { get } from "../server/api.js";
import { answerView, remote } from "../server/remote.js";
import { isGm, state, travel } from "../server/state.js";
import { closeDialog, focusFirst, openDialog, redraw } from "../ui/dialog.js";
import { button, h } from "../ui/dom.js";
import { labelled, textBox } from "../ui/fields.js";
import { tab } from "../ui/storage.js";
import { disputesOf, eventOf } from "./rows.js";
import { rulingForm } from "./ruling.js";
import { disputeView, hiddenTag, secrecyView, toldView } from "./told.js";

/** @import { Command, Data, Entry, Thing } from "../server/types.js" */
/** @import { Child } from "../ui/dom.js" */
/** @typedef {{ref: string, entry: Entry, steps: Data[], actions: string[], secrets: Thing[]}} EntryMenu */
/** @typedef {import("./ruling.js").Draft & {readers?: import("../desk/acting.js").Readers, secret?: Thing}} Draft */

const DRAFT = "entry";
const RULINGS = ["replace", "strike", "insert", "undo_to"];

/** @type {Record<string, [string, string]>} */
const ACTIONS = {
  reveal: ["Reveal", "Show it to the table, or to some of the players."],
  uphold: ["Let the entry stand", "Change nothing, and close the dispute."],
  replace: ["Change the move", "Play it another way, with the same dice. Later play follows from that."],
  strike: ["Strike it", "Play on as if it had never happened."],
  insert: ["Insert a move after it", "For something that was forgotten."],
  retract: ["Retract", "Take its words out of the log, for good."],
  dispute: ["Dispute", "Ask the GM to look at it again. Play goes on meanwhile."],
  undo_to: ["Undo every move since", "Go back to the moment just after it."],
};

/** @type {(action: string, menu: EntryMenu) => [string, string]} */
function wordsFor(action, { ref, entry }) {
  if (action !== "strike" || !entry.difference || ref.includes(".")) return ACTIONS[action];
  return eventOf(entry, "Undone")
    ? ["Bring back what it undid", "Later play follows from that."]
    : ["Take this ruling back", "Play on as if it had never been made."];
}

/** @type {(title: Child, help: Child, onclick: () => unknown) => Child} */
const itemView = (title, help, onclick) =>
  h("li", null, button("", { onclick }, h("b", null, title), " ", h("small", null, help)));

/** @param {EntryMenu} menu */
function quoteView({ ref, entry, steps }) {
  const whole = !ref.includes(".");
  const told = whole ? (entry.now ?? entry) : (steps[0] ?? { sentences: ["This step no longer stands."], dice: [] });
  return h(
    "blockquote",
    null,
    h("p", null, h(whole && entry.struck && !entry.now ? "del" : "span", null, toldView(told))),
    whole &&
      entry.now &&
      h(
        "p.faint",
        null,
        `The ruling in entry ${entry.now.ruling} changed it. It was: `,
        h("del", null, toldView(entry)),
      ),
    whole && [h("p.faint", null, entry.author, " ", hiddenTag(entry)), secrecyView(entry)],
    disputesOf(ref, entry, state.table.disputes).map((each) => disputeView(each, ref)),
  );
}

/** @param {EntryMenu} menu */
function stepsView({ ref, steps }) {
  const inner = steps.filter(({ step }) => step !== ref);
  const items = inner.map((each) => itemView(`Step ${each.step}`, toldView(each), () => openEntry(each.step)));
  return inner.length > 0 && [h("h3.label", null, "Or only one of its steps"), h("ul.menu", { key: "steps" }, items)];
}

export function restoreEntry() {
  const draft = tab.get(DRAFT);
  if (draft) openEntry(draft.ref, draft);
}

/**
 * @param {string | number} ref An entry's number, or a step's such as "29.1".
 * @param {Partial<Draft>} [begun]
 */
export function openEntry(ref, begun = {}) {
  /** @type {Draft} */
  const draft = { ref: `${ref}`, action: "", reason: "", mending: true, answers: [], ...begun };
  const menuOf = remote(/** @returns {Promise<EntryMenu>} */ () => get("/desk/entry", { ref }));
  /** @type {ReturnType<typeof rulingForm> | undefined} */
  let ruling;

  /** @param {Partial<Draft>} changes */
  function edit(changes) {
    tab.set(DRAFT, Object.assign(draft, changes));
    forgetRefusal();
    redraw();
  }

  /** @type {(action: string, secret?: Thing) => () => void} */
  const choose = (action, secret) => () => {
    ruling = undefined;
    edit({ action, secret, command: undefined, answers: [] });
    focusFirst();
  };

  /** @param {EntryMenu} menu */
  function actionsView(menu) {
    const visit = () => {
      closeDialog();
      travel(menu.entry.number);
    };
    const actions = Object.keys(ACTIONS).filter((each) => menu.actions.includes(each));
    return h(
      "ul.menu",
      null,
      menu.secrets.map((each) => itemView(`Reveal “${each.name}”`, "It is still hidden.", choose("secret", each))),
      actions.map((each) => itemView(...wordsFor(each, menu), choose(each))),
      itemView("See the table then", "Only look. Nothing changes.", visit),
    );
  }

  /** @param {Child} others */
  function plainForm(others) {
    const { action, reason, readers, secret, ref: entry } = draft;
    const form = { where: DRAFT, others };
    /** @type {(label: string, command: Command, ...fields: Child[]) => Child} */
    const sending = (label, command, ...fields) =>
      formView({ ...form, label, onSubmit: () => act(DRAFT, command, closeDialog) }, fields);
    /** @param {boolean} required */
    const reasonView = (required) =>
      labelled(
        required ? "Reason" : "Reason (optional)",
        textBox(reason, (typed) => edit({ reason: typed }), { required, "data-first": true }),
      );
    if (action === "dispute") return sending("Dispute", { type: "Dispute", entry, reason }, reasonView(true));
    if (action === "uphold")
      return sending(
        "Let the entry stand",
        { type: "Uphold", entry, reason: reason.trim() || null },
        reasonView(false),
      );
    if (action === "retract")
      return sending("Retract it", { type: "Retract", entry }, h("p", null, "No undo will bring its words back."));
    const toAll = readers === "everyone";
    const command = secret
      ? { type: toAll ? "Reveal" : "ConfideThing", secret: secret.id }
      : { type: "RevealEntry", entry };
    return formView(
      { ...form, label: `Reveal${toWhom(readers)}`, onSubmit: () => actFor(DRAFT, command, readers, closeDialog) },
      readersView("Who will read it", readers, (chosen) => edit({ readers: chosen })),
    );
  }

  /** @param {EntryMenu} menu */
  function view(menu) {
    if (!draft.action) return [quoteView(menu), actionsView(menu), stepsView(menu)];
    const back = button(".quiet", { onclick: choose("") }, "Back");
    const heading = draft.secret ? `Reveal “${draft.secret.name}”` : wordsFor(draft.action, menu)[0];
    if (RULINGS.includes(draft.action)) ruling ??= rulingForm(draft, edit);
    return [quoteView(menu), h("h3", null, heading), ruling ? ruling(back) : plainForm(back)];
  }

  forgetRefusal();
  openDialog({
    title: `${draft.ref.includes(".") ? "Step" : "Entry"} ${ref}`,
    view: () => answerView(menuOf(null), view),
    onClose: () => tab.remove(DRAFT),
    wide: isGm(),
  });
}
