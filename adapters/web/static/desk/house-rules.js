// @ts-check
// House rules, as labelled settings.

import { get } from "../server/api.js";
import { isSending, send } from "../server/outbox.js";
import { answerView, remote } from "../server/remote.js";
import { announce, button, h, submitting } from "../ui/dom.js";
import { refusalAt, refuse } from "./acting.js";
import { draftOf } from "./drafts.js";
import { contentsView, foldView, isSimple, settingView } from "./setting.js";
import { houseRuleOf, isSame, withLabels } from "./setting-changes.js";
import { counted } from "./words.js";

/** @import { Command, Data } from "../server/types.js" */
/** @import { Setting } from "./setting-changes.js" */
/** @typedef {{settings: Setting[], values: Data, began: Data}} HouseRules */

const WHERE = "house rules";

const rulesNow = remote(/** @returns {Promise<HouseRules>} */ () => get("/desk/settings"));
/** `edited` holds the settings that have been touched, by their keys. */
const { values: draft, edit } = draftOf(WHERE, { edited: /** @type {Data} */ ({}) });

/** @param {HouseRules} rules */
const unsaved = ({ values }) =>
  Object.entries(draft.edited).flatMap(([key, value]) => houseRuleOf(key, values[key], value) ?? []);

/**
 * One change may need another first, as a skill can go only once nothing attacks with it. So each that is refused
 * is tried again for as long as some other gets through.
 * @param {Command[]} commands
 * @returns {Promise<any>} The refusal that is left, if any is.
 */
async function sendAll(commands) {
  /** @type {{command: Command, problem: unknown}[]} */
  const refused = [];
  for (const command of commands) await send({ command }).catch((problem) => refused.push({ command, problem }));
  if (refused.length === commands.length) return refused[0]?.problem;
  return sendAll(refused.map((each) => each.command));
}

/** @param {HouseRules} rules */
async function save(rules) {
  if (isSending()) return;
  const problem = await sendAll(unsaved(rules));
  if (problem) return refuse(WHERE, { message: withLabels(problem.message, rules.settings) });
  edit({ edited: {} });
  announce("The house rules are saved.");
}

/** @param {HouseRules} rules */
function rulesView(rules) {
  const { settings, values, began } = rules;
  /** @param {Setting} setting */
  function rowView(setting) {
    const { key: id, label } = setting;
    const value = Object.hasOwn(draft.edited, id) ? draft.edited[id] : values[id];
    /** @param {unknown} changed */
    const set = (changed) => edit({ edited: { ...draft.edited, [id]: changed } });
    const shown = { id, setting, label, value, set };
    const note = isSame(value, values[id]) ? !isSame(value, began[id]) && "Changed in play" : "Not saved";
    const tag = note && h("span.tag", null, note);
    if (!isSimple(setting)) return foldView(id, [label, " ", tag], () => contentsView(shown));
    return h("div.setting", { key: id }, settingView(shown), tag);
  }
  const count = unsaved(rules).length;
  return h(
    "form.stack.settings",
    { onsubmit: submitting(() => save(rules)) },
    h("p.help", null, "A change holds from now on. The table reads it in the log, and it can be undone."),
    ["flag", "choice", "number", "text"].map((control) =>
      settings.filter((each) => each.control === control).map(rowView),
    ),
    h("div", null, settings.filter((each) => !isSimple(each)).map(rowView)),
    count > 0 &&
      h(
        "footer",
        null,
        refusalAt(WHERE),
        h(
          "div.buttons",
          null,
          button(".quiet", { onclick: () => edit({ edited: {} }) }, "Discard"),
          h("button.primary", { "aria-disabled": isSending() }, `Save ${counted(count, "change", "changes")}`),
        ),
      ),
  );
}

export const houseRulesView = () => answerView(rulesNow(null), rulesView);
