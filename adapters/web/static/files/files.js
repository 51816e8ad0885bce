// @ts-check
// Characters in, and the record out.

import { refusalView } from "../commands/refusal.js";
import { campaignUrl } from "../server/api.js";
import { isGm, state } from "../server/state.js";
import { openDialog, redraw } from "../ui/dialog.js";
import { button, h } from "../ui/dom.js";
import { importForm } from "./importing.js";
import { download } from "./saving.js";

/** @typedef {[label: string, path: string, query: Record<string, any>]} Format */

/**
 * @param {string} path
 * @param {string} page What its web page is called.
 * @returns {Format[]}
 */
const texts = (path, page, query = {}) => [
  [page, path, { format: "html", ...query }],
  ["Markdown", path, { format: "md", ...query }],
];

/** @type {Format[]} */
const SPREADSHEETS = [
  ["CSV", "/sheets", { format: "csv" }],
  ["Excel", "/sheets", { format: "xlsx" }],
];

export function openFiles() {
  const importView = importForm();
  const form = { failure: /** @type {Error | null} */ (null), character: "", session: "" };

  /** @param {Partial<typeof form>} values */
  const edit = (values) => {
    Object.assign(form, { failure: null }, values);
    redraw();
  };

  /**
   * @param {string} what
   * @param {Format[]} formats
   * @param {import("../ui/dom.js").Child} [shown]
   */
  function rowView(what, formats, shown = what) {
    const buttons = formats.map(([label, path, query]) => {
      const save = () => {
        edit({});
        download("GET", campaignUrl() + path, query).catch((failure) => edit({ failure }));
      };
      return button("", { onclick: save, "aria-label": `${what}: ${label}` }, label);
    });
    return h("li", null, h("div", null, shown), buttons);
  }

  /**
   * A row for one of several things, of which the first is chosen to begin with.
   * @param {"character" | "session"} field
   * @param {string} label
   * @param {string[]} options
   * @param {(chosen: string) => Format[]} formats
   */
  function pickingView(field, label, options, formats) {
    const value = options.includes(form[field]) ? form[field] : options[0];
    const onchange = (/** @type {{target: HTMLSelectElement}} */ { target }) => edit({ [field]: target.value });
    const picker = h(
      "select",
      { value, onchange },
      options.map((each) => h("option", { value: each }, each)),
    );
    return value && rowView(`${label} ${value}`, formats(value), h("label.picking", null, label, picker));
  }

  function view() {
    const { session, characters } = state.table;
    const sessions = Array.from({ length: session }, (_, index) => String(session - index));
    return [
      isGm() && importView(),
      h("h3", null, "Download"),
      h(
        "ul.rows.downloads",
        null,
        pickingView("session", "Report of session", sessions, (session) => texts("/report", "Web page", { session })),
        rowView("Report of the campaign", texts("/report", "Web page")),
        pickingView("character", "Sheet of", characters, (character) => texts("/sheet", "To print", { character })),
        rowView("All sheets", SPREADSHEETS),
        rowView("The whole log, to keep and verify", [["Archive", "/export", {}]]),
      ),
      refusalView(form.failure),
      isGm() && h("p.faint", null, "The GM's copies include what is hidden. Players can download their own."),
    ];
  }

  openDialog({ title: "Files", view, wide: isGm() });
}
