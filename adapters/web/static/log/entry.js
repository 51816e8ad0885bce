// What can be done about one entry: dispute it, rule on it, or see the table as it was.

import { get } from "../server/api.js";
import { closeDialog, openDialog, redraw } from "../ui/dialog.js";
import { withFaces } from "../ui/dice.js";
import { button, h, submitting } from "../ui/dom.js";
import { chip, labelled, textBox } from "../ui/fields.js";
import { asEntry, disputesOf } from "./log.js";
import { isSending, send } from "../server/outbox.js";
import { asTheGmTypesIt, ruling } from "./ruling.js";
import { change, isGm, state, travel } from "../server/state.js";
import { tab } from "../ui/storage.js";
import { inQuotes, problemView } from "../ui/words.js";

const DRAFT = "entry";

/** The verbs open to this viewer for this entry. The server is the judge of each. */
function verbsFor(entry) {
  if (state.me.role === "spectator" || entry.struck) return [];
  const rules = isGm() && entry.changes_game && entry.difference === null;
  const secret = entry.hidden && !entry.changes_game && entry.difference === null;
  const verbs = {
    Replace: rules && entry.number > 1,
    Strike: (rules && entry.number > 1) || (isGm() && entry.events.some((event) => event.type === "Undone")),
    "Insert after": rules,
    Uphold: isGm() && disputesOf(entry, state.table).length > 0,
    "Undo to here": isGm() && !entry.place && entry.number < state.table.head,
    Reveal: secret,
    Dispute: true,
  };
  return Object.keys(verbs).filter((verb) => verbs[verb]);
}

function plainLine(verb, number, reason) {
  const because = reason.trim() && ` because ${inQuotes(reason)}`;
  return {
    Dispute: `dispute ${number} ${inQuotes(reason)}`,
    Uphold: `uphold ${number}${because}`,
    Reveal: `reveal ${number}`,
  }[verb];
}

export async function openEntry(number, draft = {}) {
  try {
    const [entry] = (await get("/log", { after: (draft.place ?? number) - 1, limit: 1 })).entries;
    const step = [entry.now, ...entry.inserted].find((each) => each?.step === `${number}`);
    show(step ? asEntry(entry, step) : entry, draft);
  } catch (problem) {
    change({ problem });
  }
}

export function restoreEntry() {
  const draft = tab.get(DRAFT);
  if (draft) openEntry(draft.number, draft);
}

function show(entry, draft) {
  const verbs = verbsFor(entry);
  const values = {
    number: entry.number,
    verb: verbs[0],
    reason: "",
    line: asTheGmTypesIt(entry),
    inserted: "",
    more: [],
    ...draft,
  };
  let problem = null;
  let open = true;
  const edit = (changes) => {
    Object.assign(values, changes);
    problem = null;
    tab.set(DRAFT, values);
    redraw();
  };
  const judge = ruling(entry, values, edit);

  async function submit() {
    if (isSending()) return;
    const line = plainLine(values.verb, entry.number, values.reason);
    try {
      if (!values.reason.trim() && !["Uphold", "Reveal", "Undo to here"].includes(values.verb))
        throw new Error("Give a reason.");
      await send(line ? { line } : judge.request(), DRAFT);
      if (open) closeDialog();
    } catch (refusal) {
      problem = refusal;
      if (open) redraw();
      else change({ problem });
    }
  }

  const visit = () => {
    closeDialog();
    travel(entry.place ?? entry.number);
  };

  function view() {
    const { verb, reason } = values;
    const previewed = verb && !plainLine(verb, 0, "");
    const chips = verbs.map((each) => chip("radio", "verb", each, each === verb, () => edit({ verb: each })));
    return [
      h(
        "blockquote",
        null,
        h("p", null, withFaces(entry)),
        disputesOf(entry, state.table).map(({ by, reason: why }) =>
          h("p.aside.disputed", null, `Disputed by ${by}: ${why}`),
        ),
        h("p.faint", null, entry.author, entry.line && [": ", h("code", null, entry.line)]),
      ),
      verbs.length > 1 && h("div.chips.verbs", { role: "group", "aria-label": "Action" }, chips),
      h(
        "form.stack",
        { onsubmit: submitting(submit) },
        previewed && judge.fieldsView(),
        verb &&
          verb !== "Reveal" &&
          labelled(
            "Reason",
            textBox(reason, (typed) => edit({ reason: typed }), { "data-first": !previewed }),
          ),
        previewed && judge.previewView(),
        h(
          "footer",
          null,
          problemView(problem),
          h(
            "div.buttons",
            null,
            button(".quiet", { onclick: visit }, "See the table then"),
            verb &&
              h(
                "button.primary",
                { "aria-disabled": isSending() },
                ["Replace", "Strike"].includes(verb) ? "Overrule" : verb,
              ),
          ),
        ),
      ),
    ];
  }

  const onClose = () => {
    open = false;
    judge.close();
    tab.remove(DRAFT);
  };
  openDialog({ title: `Entry ${entry.number}`, view, onClose, wide: isGm() });
}
