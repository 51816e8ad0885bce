// The log: every entry, with what struck it and who disputes it.

import { withFaces } from "./dice.js";
import { differenceView, isEmpty } from "./difference.js";
import { button, byId, h, icon, iconButton, patch } from "./dom.js";
import { hiddenMark } from "./panels.js";
import { loadEarlier, onShow, state } from "./state.js";

const clock = new Intl.DateTimeFormat(undefined, { timeStyle: "short" });
const has = (entry, ...types) => entry.events.some((event) => types.includes(event.type));

export const disputesOf = (entry, table) => table.disputes.filter((each) => parseInt(each.entry, 10) === entry.number);

function struckNote(entry, entries) {
  const ruling = entries.findLast((each) => each.number === entry.struck_by);
  const reason = ruling?.events.find((event) => "struck" in event)?.reason;
  return h("p.aside", null, `Struck by entry ${entry.struck_by}`, reason && `: ${reason}`);
}

function entryView(entry, { entries, table }, onEntry) {
  const { number, difference } = entry;
  const look = {
    struck: entry.struck,
    veiled: entry.hidden,
    talk: has(entry, "Said"),
    chapter: has(entry, "SceneStarted", "SessionStarted"),
    ruling: difference !== null,
  };
  return h(
    "li.entry",
    { key: number, "data-number": number, class: look },
    h(
      "div.meta",
      null,
      h("span.number", null, number),
      h("span.author", null, entry.author),
      h("time", { datetime: entry.time }, clock.format(new Date(entry.time))),
      entry.hidden && hiddenMark(),
      onEntry &&
        iconButton("more", `Entry ${number}: dispute and more`, () => onEntry(entry), { title: "Dispute and more" }),
    ),
    h("p.told", null, h(entry.struck ? "del" : "span", null, withFaces(entry))),
    entry.struck && struckNote(entry, entries),
    disputesOf(entry, table).map(({ by, reason }) =>
      h("p.aside.disputed", null, icon("flag"), `Disputed by ${by}: ${reason}`),
    ),
    difference &&
      !isEmpty(difference) &&
      h("details", null, h("summary", null, "What changed"), differenceView(difference)),
  );
}

let following = true;
let drawnAt = null;

/** Keep to the newest entry, unless the reader has scrolled away from it. */
export function watchLog() {
  const log = byId("log");
  log.onscroll = () => (following = log.scrollHeight - log.scrollTop - log.clientHeight < 60);
  new ResizeObserver(() => following && log.scrollTo(0, log.scrollHeight)).observe(log);
}

export const followLog = () => (following = true);

/** `onEntry` opens an entry's actions. Without it, the log is only to be read. */
export function drawLog(onEntry) {
  const log = byId("log");
  const showing = onShow();
  const at = state.past?.at ?? null;
  const anchor = log.querySelector(".entry");
  const top = anchor?.offsetTop;
  patch(
    log,
    onEntry && showing.entries[0].number > 1 && button(".quiet.earlier", { onclick: loadEarlier }, "Earlier entries"),
    h(
      "ol",
      null,
      showing.entries.map((entry) => entryView(entry, showing, onEntry)),
    ),
  );
  if (following || at !== drawnAt) log.scrollTo(0, log.scrollHeight);
  else if (anchor?.isConnected) log.scrollBy(0, anchor.offsetTop - top);
  drawnAt = at;
}
