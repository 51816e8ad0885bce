// The command box, for those who would rather type.

import { differenceView, isEmpty } from "../log/difference.js";
import { button, byId, h, icon, iconButton, patch, submitting } from "../ui/dom.js";
import { lineBox } from "./linebox.js";
import { followLog } from "../log/log.js";
import { oddsView } from "../roll/odds.js";
import { isSending, send } from "../server/outbox.js";
import { state } from "../server/state.js";
import { tab } from "../ui/storage.js";
import { inQuotes, problemView } from "../ui/words.js";

const DRAFT = "line";
const sent = [];
let recalled = 0;
let text = "";
let problem = null;
let answer = null;
let sending = false;

function type(line) {
  text = line;
  tab.set(DRAFT, line);
  drawCommand();
}

/** The arrow keys walk through the lines sent before, as at a terminal, but never over one being written. */
function recall(event) {
  const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  if (!step || text !== (sent[recalled] ?? "")) return;
  event.preventDefault();
  recalled = Math.min(sent.length, Math.max(0, recalled + step));
  box.dismiss();
  type(sent[recalled] ?? "");
}

const box = lineBox({
  id: "line",
  label: "Command",
  placeholder: "Type a command, or help",
  onInput: type,
  redraw: drawCommand,
  onKey: recall,
});

/** `saying` sends the text as talk, for somebody who took the box for a chat. */
async function submit(saying = false) {
  const line = text;
  if (sending || !line.trim()) return;
  [sending, problem, answer] = [true, null, null];
  box.dismiss();
  followLog();
  try {
    const reply = await send({ line: saying ? `say ${inQuotes(line)}` : line }, DRAFT);
    answer = reply.number ? null : reply;
    recalled = sent.push(line);
    type(text.startsWith(line) ? text.slice(line.length) : text);
  } catch (refusal) {
    problem = refusal;
  }
  sending = false;
  drawCommand();
}

function answerView({ text: words, odds, preview }) {
  const dismiss = () => {
    answer = null;
    drawCommand();
  };
  const body = odds
    ? oddsView(odds)
    : preview && !isEmpty(preview)
      ? differenceView(preview)
      : h("pre", null, words || "It holds.");
  return h("div.answer", { role: "status", tabindex: 0 }, iconButton("close", "Dismiss the answer", dismiss), body);
}

export function drawCommand() {
  patch(
    byId("command"),
    state.me.role !== "spectator" && [
      answer && answerView(answer),
      problemView(problem),
      problem?.status === 400 && button("", { onclick: () => submit(true) }, "Say it to the table"),
      h(
        "form",
        { onsubmit: submitting(submit) },
        box.view(text),
        h("button.primary.tool", { "aria-label": "Send", "aria-disabled": isSending() }, icon("send")),
      ),
    ],
  );
}

export function restoreCommand() {
  if (!text) type(tab.get(DRAFT) ?? "");
}
