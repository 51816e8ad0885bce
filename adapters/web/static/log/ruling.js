// A change to the past, previewed before it can be made.

import { get, post } from "../server/api.js";
import { redraw } from "../ui/dialog.js";
import { differenceView, isEmpty, planView } from "./difference.js";
import { button, h, icon, iconButton, oneAtATime, pause } from "../ui/dom.js";
import { chip, group, textBox } from "../ui/fields.js";
import { lineBox } from "../commands/linebox.js";
import { isSending } from "../server/outbox.js";
import { head, state } from "../server/state.js";
import { actorOf, inQuotes, lineLabel, problemView } from "../ui/words.js";

/** The ruling as a line. `consents` are the flags that it carries. */
function lineOf({ number, verb, line, inserted, more }, reason, consents) {
  const because = reason.trim() ? [`because ${inQuotes(reason)}`] : [];
  if (verb === "Undo to here") return ["undo to", number, ...because].join(" ");
  const replacement = { Replace: line, "Insert after": inserted }[verb];
  const first = [verb === "Insert after" ? "insert after" : "overrule", number, ...because, ...consents];
  if (replacement !== undefined) first.push("with", replacement);
  const others = more.filter((each) => each.line.trim()).map((each) => `insert after ${each.after} with ${each.line}`);
  return [first.join(" "), ...others].join("; ");
}

/** The entry's line without its label, and with the name that a player with one character may leave out. */
export function asTheGmTypesIt({ line, label, author, events }) {
  const bare = label ? line.replace(` @${label}`, "") : (line ?? "");
  const plays = state.table.seats.find((seat) => seat.player === author)?.plays ?? [];
  const implied = plays.length === 1 && !actorOf(bare) && !events.some((event) => event.type === "PlayerSeated");
  return implied ? `${inQuotes(plays[0])}: ${bare}` : bare;
}

/** The fields and the preview of a ruling on `entry`. `edit(changes)` updates `values`. */
export function ruling(entry, values, edit) {
  let preview = { key: null };
  let consentedTo = null;
  let alternatives = null;
  let closed = false;
  const boxes = [];

  const draftLine = () => lineOf(values, "preview", values.mending ? ["mending"] : []);
  const keyNow = () => `${head()} ${draftLine()}`;
  const original = asTheGmTypesIt(entry);
  const unwritten = () =>
    (values.verb === "Replace" && ["", original].includes(values.line.trim())) ||
    (values.verb === "Insert after" && !values.inserted.trim());

  const look = oneAtATime(async () => {
    await pause(250);
    const [key, seen] = [keyNow(), head()];
    if (key === preview.key || unwritten() || closed || isSending()) return;
    const found = await post("/preview", { line: draftLine() }).then(
      (difference) => ({ difference }),
      (problem) => ({ problem }),
    );
    preview = { key, seen, ...found };
    redraw();
  });

  /** What the GM must agree to. It is asked again if the preview comes to differ. */
  const losses = ({ dropped, rejudged }) =>
    [...(values.mending ? [] : dropped.map((each) => each.step)), ...rejudged].join(" ");

  function request() {
    if (unwritten()) throw new Error(values.verb === "Replace" ? "Change the line first." : "Give the line.");
    if (preview.key !== keyNow()) throw new Error("The preview is not ready. Read it, then try again.");
    if (preview.problem) throw preview.problem;
    const { dropped, rejudged } = preview.difference;
    if (losses(preview.difference) && consentedTo !== losses(preview.difference))
      throw new Error("Accept what would be lost, or change the ruling.");
    const later = values.mending ? ["mending"] : dropped.length ? ["dropping"] : [];
    const consents = [...later, ...(rejudged.length ? ["rejudging"] : [])];
    return { line: lineOf(values, values.reason, consents), last_seen: preview.seen };
  }

  function box(index, label, text, onInput) {
    boxes[index] ??= {
      box: lineBox({ id: `ruling-${index}`, label, redraw, onInput: (line) => boxes[index].onInput(line) }),
    };
    boxes[index].onInput = onInput;
    return boxes[index].box.view(text);
  }

  /** The other ways in which the entry's character could have settled what they owed then. */
  function alternativesView() {
    if (alternatives === null) {
      alternatives = [];
      get("/owed", { at: entry.place ?? entry.number - 1 })
        .then((owed) => owed.flatMap((debt) => debt.lines).filter((line) => actorOf(line) === actorOf(original)))
        .then((lines) => (alternatives = lines))
        .then(redraw, () => {});
    }
    return h(
      "div.chips",
      null,
      alternatives.map((line) => button("", { key: line, onclick: () => edit({ line }) }, lineLabel(line))),
    );
  }

  function moreView(each, index) {
    const put = (changes) => edit({ more: values.more.with(index, { ...each, ...changes }) });
    return group(
      "And insert after entry",
      h(
        "div.insertion",
        null,
        textBox(each.after, (after) => put({ after }), { "aria-label": "After entry", inputmode: "decimal" }),
        box(index + 2, "Line to insert", each.line, (line) => put({ line })),
        iconButton("close", "Remove this change", () => edit({ more: values.more.toSpliced(index, 1) })),
      ),
    );
  }

  const fieldsView = () => [
    values.verb === "Replace" &&
      group(
        ["Replace with ", h("small", null, "tap a word to change it")],
        box(0, "Replacement", values.line, (line) => edit({ line })),
        alternativesView(),
      ),
    values.verb === "Insert after" &&
      group(
        "What was forgotten",
        box(1, "Line to insert", values.inserted, (inserted) => edit({ inserted })),
      ),
    values.verb !== "Undo to here" && values.more.map(moreView),
  ];

  /** A dropped entry often lacks only a decision that is newly owed, which can be put in just before it. */
  function lossesView(difference) {
    const lost = losses(difference);
    const [first] = values.mending ? [] : difference.dropped;
    const after = first && String(Math.max(entry.place ?? entry.number, parseInt(first.step, 10) - 1));
    const line = difference.owed.find((debt) => debt.blocking)?.lines[0] ?? "";
    const consent = () => {
      consentedTo = consentedTo === lost ? null : lost;
      edit({});
    };
    return h(
      "div.chips",
      null,
      chip(
        "checkbox",
        "consent",
        first ? "Accept the dropped entries" : "Accept the corrected rule",
        consentedTo === lost,
        consent,
      ),
      first &&
        button(
          ".option",
          { onclick: () => edit({ more: [...values.more, { after, line }] }) },
          icon("add"),
          "Supply what is missing",
        ),
    );
  }

  /** The engine's plan comes first, since it is nearly always what the GM wants. */
  const mendingView = (mended) => [
    mended && h("p", null, "Later play no longer fits. It can be mended:"),
    mended && planView(mended),
    h(
      "div.chips",
      null,
      chip("checkbox", "mending", "Mend the later play", values.mending === true, () =>
        edit({ mending: !values.mending }),
      ),
    ),
  ];

  function previewView() {
    if (unwritten()) return null;
    const stale = preview.key !== keyNow();
    if (stale) look();
    const { difference, problem } = preview;
    return h(
      "section.preview",
      { "aria-label": "Before and after", "aria-busy": stale },
      h("h3.label", null, "Before and after"),
      problemView(problem),
      (difference?.mended || values.mending) && mendingView(difference?.mended),
      difference && (isEmpty(difference) ? h("p.faint", null, "Nothing would change.") : differenceView(difference)),
      difference?.owed.filter((debt) => debt.blocking).map((debt) => h("p.aside", null, `Then: ${debt.text}`)),
      difference && losses(difference) && lossesView(difference),
    );
  }

  return { request, fieldsView, previewView, close: () => (closed = true) };
}
