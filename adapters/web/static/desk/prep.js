// @ts-check
// One thing on the shelf: its steps, and how it will look.

import { panelView } from "../board/panels.js";
import { toldView } from "../log/told.js";
import { get } from "../server/api.js";
import { answerView, remote } from "../server/remote.js";
import { closeDialog } from "../ui/dialog.js";
import { button, h, icon, iconButton } from "../ui/dom.js";
import { labelled, textBox } from "../ui/fields.js";
import { withCode } from "../ui/words.js";
import { act, confirming, formView, refusalAt, refuse, sendButton } from "./acting.js";
import { drafted, moveComposer } from "./composer.js";
import { draftOf } from "./drafts.js";
import { backButton, blockView } from "./parts.js";

/** @import { Command, Data, Panel } from "../server/types.js" */
/** @typedef {{line?: number, replacing?: boolean, command?: Command}} StepDraft Where a step goes, and what it is. */

const USUAL = ["scene", "npc", "situation", "aspect", "stunt", "zones", "countdown", "say", "note"];

const prepOf = remote(/** @type {(name: string) => Promise<Data>} */ (name) => get("/prep", { name }));
const { values, edit, turnTo } = draftOf("prep", {
  name: "",
  step: /** @type {StepDraft} */ ({}),
  copies: "1",
  copyName: "",
});

/** @type {ReturnType<typeof moveComposer> | undefined} */
let composer;

export const isPrepOpen = () => values.name !== "";

/** @param {string} name None goes back to the shelf. */
export function openPrep(name) {
  composer = undefined;
  turnTo({ name, step: {}, copies: "1", copyName: "" });
}

/** @param {StepDraft} step By default, a new one at the end. */
function compose(step = {}) {
  composer = undefined;
  edit({ step });
}

function composerView() {
  const { name, step } = values;
  const { line, replacing } = step;
  const place = { prep: name, line, replacing };
  /** @param {Command} command */
  const onEdit = (command) => edit({ step: { line, replacing, command } });
  composer ??= moveComposer({ place, start: step.command, usual: USUAL, onEdit });
  const { view, command } = composer;

  async function save() {
    const move = command();
    if (!move) return refuse("step", { message: replacing ? "Change the step first." : "Fill in the step first." });
    try {
      const prepared = { type: "Prepare", name, line: (await drafted(place, move)).line };
      await act("step", { ...prepared, [replacing ? "number" : "before"]: line }, () => compose());
    } catch (problem) {
      refuse("step", problem);
    }
  }

  const remove = () => act("step", { type: "Unprepare", name, number: line }, () => compose());
  const others = [
    replacing && sendButton("Remove the step", remove),
    button(".quiet", { onclick: () => compose() }, "Cancel"),
  ];
  const heading = line ? (replacing ? `Change step ${line}` : `Add a step before step ${line}`) : "Add a step";
  const label = replacing ? "Save the step" : "Add it";
  const fields = view();
  const unchosen = !(line || step.command);
  return blockView(heading, unchosen ? fields : formView({ where: "step", label, onSubmit: save, others }, fields));
}

/** @param {Data} step */
function stepView({ number, text, fault }) {
  return h(
    "li",
    { key: number },
    h(
      "div",
      null,
      h("p", null, `${number}. ${text}`),
      fault && h("p.aside", null, "As things stand, this would be refused: ", withCode(fault)),
    ),
    h(
      "span.chips",
      null,
      iconButton("edit", `Change step ${number}`, () => compose({ line: number, replacing: true })),
      iconButton("add", `Add a step before step ${number}`, () => compose({ line: number })),
    ),
    values.step.line === number && composerView(),
  );
}

/** @param {Data} prep */
function bringView({ name, sentences, panels }) {
  const count = Number(values.copies) > 1 ? Number(values.copies) : null;
  // Left open, the prep would next show a second copy of those who have just come on.
  const brought = () => {
    closeDialog();
    openPrep("");
  };
  const onSubmit = () => act("bring", { type: "Bring", name, count }, brought);
  const hasCast = panels.some((/** @type {Data} */ panel) => panel.kind !== "table");
  return blockView(
    "When it is brought on",
    h(
      "blockquote",
      null,
      h("b", null, "The players will read: "),
      sentences.length ? toldView({ sentences, dice: [] }) : "nothing.",
    ),
    h(
      "div.sheets",
      null,
      panels.map((/** @type {Panel} */ panel) => panelView(panel, { own: true })),
    ),
    formView(
      { where: "bring", label: "Bring it on now", onSubmit },
      hasCast &&
        labelled(
          "Copies of each NPC",
          textBox(values.copies, (copies) => edit({ copies }), { type: "number", min: 1 }),
        ),
    ),
  );
}

/** @param {string} name */
function upkeepView(name) {
  const { copyName } = values;
  const copy = () => act("copy", { type: "CopyPrep", source: name, name: copyName }, () => openPrep(copyName.trim()));
  return h(
    "details",
    null,
    h("summary", null, "Copy or remove it"),
    h(
      "div.stack",
      null,
      formView(
        { where: "copy", label: "Copy its steps", onSubmit: copy },
        labelled(
          "To a new name, or onto the end of another",
          textBox(copyName, (typed) => edit({ copyName: typed }), { required: true }),
        ),
      ),
      confirming({
        where: "unprep",
        label: "Take it off the shelf",
        warning: "No undo brings it back. Your log keeps what it said.",
        onConfirm: () => act("unprep", { type: "Unprepare", name }, () => openPrep("")),
      }),
      refusalAt("unprep"),
    ),
  );
}

/** @param {string[]} names Of all that is on the shelf. A prep is there only once it has a step. */
export function prepView(names) {
  const name = names.find((each) => each.toLowerCase() === values.name.toLowerCase());
  const heading = [
    backButton("The shelf", () => openPrep("")),
    h("h3", null, icon("sheets"), " ", name ?? values.name),
  ];
  if (!name) return [heading, h("p.faint", null, "It goes on the shelf with its first step."), composerView()];
  return [
    heading,
    answerView(prepOf(name), (prep) => [
      h("ol.rows", { "aria-label": "Steps" }, prep.lines.map(stepView)),
      !values.step.line && composerView(),
      bringView(prep),
      upkeepView(name),
    ]),
  ];
}
