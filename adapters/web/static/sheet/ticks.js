// @ts-check
// Ticking a box on a sheet. It is a draft of one change, which is sent at once unless there is something to say first.

/** @import { Refusal } from "../commands/refusal.js" */
/** @import { Data, Panel } from "../server/types.js" */
/** @import { Verdict } from "./types.js" */

import { isSending, once, send } from "../server/outbox.js";
import { change } from "../server/state.js";
import { closeDialog, openDialog } from "../ui/dialog.js";
import { button, h } from "../ui/dom.js";
import { saveLabel, ticked, warnings } from "./draft.js";
import { remarkView } from "./form.js";
import { fetchForm } from "./saving.js";

let ticking = false;

/** @param {() => Promise<unknown>} work */
const reporting = (work) => work().catch((/** @type {Refusal} */ problem) => change({ problem }));

/** @param {Verdict[]} verdicts */
async function sendAll(verdicts) {
  for (const command of verdicts.flatMap((each) => each.commands)) await send({ command });
}

/**
 * @param {string} title
 * @param {Verdict[]} verdicts
 */
function confirm(title, verdicts) {
  const possible = verdicts.every((each) => each.outcome !== "refused");
  const go = () => {
    closeDialog();
    reporting(() => sendAll(verdicts));
  };
  const view = () => [
    verdicts.map(remarkView),
    h(
      "div.buttons",
      null,
      button("", { onclick: closeDialog }, possible ? "Leave it" : "OK"),
      possible && button(".primary", { onclick: once(go) }, saveLabel(verdicts, false)),
    ),
  ];
  openDialog({ title, view });
}

/**
 * @param {Panel} panel
 * @param {Data} track
 * @param {number} index
 */
export async function tick(panel, track, index) {
  if (ticking || isSending()) return;
  ticking = true;
  await reporting(async () => {
    const draft = { [track.path]: ticked(track.boxes, track.counted, index) };
    const { verdicts } = await fetchForm({ target: { character: panel.subject }, draft });
    const verb = track.boxes[index].marked ? "Clear" : "Mark";
    if (warnings(verdicts).length) confirm(`${verb} ${panel.title}'s ${track.label} box ${index + 1}`, verdicts);
    else await sendAll(verdicts);
  });
  ticking = false;
}
