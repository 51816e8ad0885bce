// Drawing a panel. `taps.thing` and `taps.why` give what a tap would do, or nothing if it would do nothing.

import { diceView } from "../ui/dice.js";
import { button, h, icon, iconButton } from "../ui/dom.js";
import { mapView } from "./map.js";
import { capital } from "../ui/words.js";

export const NO_TAPS = { thing() {}, why() {} };
const SHORT_LIST = 8;

const tappable = (classes, onclick, props, ...children) =>
  onclick ? button(`${classes}.tap`, { onclick, ...props }, children) : h(`span${classes}`, null, children);

export const hiddenMark = () => h("span.tag.secret", null, icon("hidden"), "Hidden");

/** A character has one colour on every panel. The golden angle sets those of a cast far apart. */
const hue = (id, cast) => ({ "--hue": (200 + 137.5 * cast.indexOf(id)) % 360 });

const initial = (name) => [...name][0].toUpperCase() + (name.match(/\D(\d)$/)?.[1] ?? "");

const badge = (id, name, cast) => h("span.badge", { style: hue(id, cast), "aria-hidden": true }, initial(name));

const whyButton = (classes, { label, path }, value, { panel, taps }, ...children) =>
  tappable(
    classes,
    path && taps.why(panel, label, path),
    { "aria-label": `${capital(label)} ${value}: why?`, title: "Why?" },
    children,
  );

const isZero = (stat) => /^\+?0$/.test(stat.value);

function stats(widget, context) {
  const { panel, taps, own } = context;
  const each = widget.stats.map((stat) =>
    h(
      "li.stat",
      { key: stat.label, class: { zero: isZero(stat), wordy: stat.value.length > 6 } },
      whyButton(".value", stat, stat.value, context, stat.value),
      tappable(
        ".name",
        stat.thing && taps.thing(panel, stat.thing, capital(stat.label)),
        { "aria-label": capital(stat.label) },
        capital(stat.label),
        stat.note && h("small", null, stat.note),
      ),
    ),
  );
  if (!widget.label) return h("ul.headline", null, each);
  const gist = widget.stats.filter((stat) => !isZero(stat)).map((stat) => `${capital(stat.label)} ${stat.value}`);
  return h(
    "details.ratings",
    {
      key: `${widget.label} ${own}`,
      open: widget.stats.some((stat) => stat.thing) && (own || widget.stats.length <= SHORT_LIST),
    },
    h("summary", null, h("span.label", null, widget.label), " ", h("small", { "aria-hidden": true }, gist.join(", "))),
    h("ul", null, each),
  );
}

function boxes(widget, context) {
  const marked = widget.boxes.filter((box) => box.marked);
  const value = `${marked.length} of ${widget.boxes.length} marked`;
  const tap = widget.thing && context.taps.thing(context.panel, widget.thing, widget.label);
  const row = widget.boxes.map((box) => h("span.box", { class: { marked: box.marked }, "data-label": box.label }));
  const which = marked.map((box) => box.label).join(" ");
  const picture = h("span.boxes", { role: "img", "aria-label": `${value} ${which}` }, row);
  return h(
    "div.track",
    { key: widget.label },
    tappable(".label", tap, null, widget.label),
    whyButton(".marks", widget, `${value}${which && ` (${which})`}`, context, picture),
  );
}

function bar(widget, context) {
  const share = widget.maximum > 0 ? Math.min(1, Math.max(0, widget.current / widget.maximum)) : 0;
  const value = `${widget.current.toLocaleString("en")} / ${widget.maximum.toLocaleString("en")}`;
  return h(
    "div.gauge",
    { key: widget.label, class: { low: share <= 0.25 } },
    h("span.label", null, widget.label),
    h("span.meter", null, h("span", { style: { width: `${share * 100}%` } })),
    whyButton(".value", widget, value, context, value),
  );
}

function pips(count) {
  const dots = count > 5 ? [h("i"), `×${count}`] : Array.from({ length: count }, () => h("i"));
  return h("span.pips", { role: "img", "aria-label": `${count} free`, title: `${count} free` }, dots);
}

function item(each, { panel, taps, cast }) {
  const { text, label, note, thing, mark } = each;
  const person = thing?.kind === "character" && panel.kind === "table";
  return h(
    "li.item",
    {
      class: { [mark]: true, free: !text, person, brief: !text || (person && !note) },
      "data-kind": thing?.kind,
      "aria-current": mark === "current" || null,
    },
    tappable(
      ".row",
      thing && taps.thing(panel, thing, text || capital(label)),
      null,
      label && h("span.slot", null, capital(label)),
      person && badge(thing.id, text, cast),
      h(
        "span.words",
        null,
        h("span.text", null, text || h("span.unseen", null, "free")),
        note && [" ", h("small", null, note)],
      ),
      each.pips > 0 && pips(each.pips),
      each.hidden && hiddenMark(),
      mark === "done" && h("span.unseen", null, "(done)"),
    ),
  );
}

const titledBlock = (classes, label, ...children) =>
  h(`div${classes}`, { key: label }, label && h("h3.label", null, label), children);

const items = (widget, context) =>
  titledBlock(
    ".items",
    widget.label,
    h(
      "ul",
      null,
      widget.items.map((each) => item(each, context)),
    ),
  );

const dice = (widget) =>
  titledBlock(
    ".throw",
    widget.label,
    widget.faces.length > 0 && diceView(widget),
    widget.note && h("p", null, widget.note),
  );

const map = (widget, context) =>
  titledBlock(
    ".zones",
    widget.label,
    mapView(widget, (zone, ways) =>
      h(
        "div.zone",
        { key: zone.id, role: "group", "aria-label": zone.name },
        tappable(".name", context.taps.thing(context.panel, { kind: "zone", id: zone.id }, zone.name), null, zone.name),
        ways.map(({ to, barrier }) =>
          h(
            barrier ? "small" : "small.unseen",
            null,
            barrier ? `Barrier ${barrier} to ${to.name}` : `Borders ${to.name}`,
          ),
        ),
        h(
          "ul",
          null,
          zone.occupants.map((each) => item(each, context)),
        ),
      ),
    ),
  );

const WIDGETS = { stats, boxes, bar, items, dice, map };

/** `own` opens the long lists of ratings, `player` names who plays the sheet, and `cast` lists the sheets' ids. */
export function panelView(panel, { taps = NO_TAPS, own = false, player = "", cast = [] } = {}) {
  const sheet = panel.kind !== "table";
  const tap = sheet && taps.thing(panel, { kind: "character", id: panel.subject }, panel.title);
  const subtitle = [player, capital(panel.subtitle)].filter(Boolean).join(" · ");
  return h(
    "article.card.panel",
    {
      key: panel.subject,
      "aria-label": panel.title,
      "data-subject": sheet ? panel.kind : panel.subject,
      class: { veiled: panel.hidden },
      style: sheet ? hue(panel.subject, cast) : {},
    },
    h(
      "header",
      null,
      sheet && badge(panel.subject, panel.title, cast),
      h("div", null, h("h2", null, panel.title), subtitle && h("p", null, subtitle)),
      panel.hidden && !sheet && hiddenMark(),
      tap && iconButton("more", `Actions for ${panel.title}`, tap),
    ),
    panel.widgets.map((widget) => WIDGETS[widget.type](widget, { panel, taps, own, cast })),
  );
}
