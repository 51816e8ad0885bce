// The log: every entry, with what struck it and who disputes it.

import { withFaces } from "../ui/dice.js";
import { differenceView, isEmpty } from "./difference.js";
import { button, byId, h, icon, iconButton, patch } from "../ui/dom.js";
import { hiddenMark } from "../board/panels.js";
import { loadEarlier, onShow, state } from "../server/state.js";

const clock = new Intl.DateTimeFormat(undefined, { timeStyle: "short" });
const has = (entry, ...types) => entry.events.some((event) => types.includes(event.type));

/** A ruling's own disputes are apart from those of the steps that it inserted, which are shown in their places. */
export const disputesOf = ({ number, difference }, table) =>
  table.disputes.filter((each) => each.entry === `${number}` || (!difference && each.entry.startsWith(`${number}.`)));

/** A step that a ruling left in or after an entry's place, in the shape of an entry. */
export const asEntry = (entry, { step, line, text, sentences }) => ({
  ...entry,
  line,
  text,
  sentences,
  struck: false,
  dice: [],
  changes_game: true,
  difference: null,
  ...(step !== `${entry.number}` && { number: step, place: entry.number, author: "GM", label: null, events: [] }),
});

const ruledNote = ({ ruling, supplied }, how) => `${supplied ? "Supplied" : how} by the ruling in entry ${ruling}`;

const disputeViews = (entry, table) =>
  disputesOf(entry, table).map(({ by, reason }) =>
    h("p.aside.disputed", null, icon("flag"), `Disputed by ${by}: ${reason}`),
  );

const moreButton = (entry, onEntry) =>
  onEntry &&
  iconButton("more", `Entry ${entry.number}: dispute and more`, () => onEntry(entry), { title: "Dispute and more" });

function insertedView(entry, step, table, onEntry) {
  const inserted = asEntry(entry, step);
  return h(
    "li.entry.reworked",
    { key: step.step, "data-number": step.step },
    h("div.meta", null, h("span.number", null, step.step), moreButton(inserted, onEntry)),
    h("p.told", null, withFaces(inserted)),
    h("p.aside", null, ruledNote(step, "Inserted")),
    disputeViews(inserted, table),
  );
}

const reworkedView = (entry) => [
  h("p.told", null, withFaces(asEntry(entry, entry.now))),
  h(
    "details",
    null,
    h("summary", null, ruledNote(entry.now, "Changed")),
    h("p.aside", null, "It was: ", h("del", null, withFaces(entry))),
  ),
];

function struckNote(entry, entries) {
  const ruling = entries.findLast((each) => each.number === entry.struck_by);
  const reason = ruling?.events.find((event) => "struck" in event)?.reason;
  return h("p.aside", null, `Struck by entry ${entry.struck_by}`, reason && `: ${reason}`);
}

function entryView(entry, { entries, table }, onEntry) {
  const { number, difference } = entry;
  const look = {
    struck: entry.struck && !entry.now,
    reworked: entry.now !== null,
    veiled: entry.hidden,
    talk: has(entry, "Said"),
    chapter: !difference && has(entry, "SceneStarted", "SessionStarted"),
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
      moreButton(entry, onEntry),
    ),
    entry.now ? reworkedView(entry) : h("p.told", null, h(entry.struck ? "del" : "span", null, withFaces(entry))),
    entry.struck && !entry.now && struckNote(entry, entries),
    disputeViews(entry, table),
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
      showing.entries.flatMap((entry) => [
        entryView(entry, showing, onEntry),
        ...entry.inserted.map((step) => insertedView(entry, step, showing.table, onEntry)),
      ]),
    ),
  );
  if (following || at !== drawnAt) log.scrollTo(0, log.scrollHeight);
  else if (anchor?.isConnected) log.scrollBy(0, anchor.offsetTop - top);
  drawnAt = at;
}
