// @ts-check
// Characters in, and the record out.

import { campaignName, campaignUrl, reach, tabToken, withQuery } from "../server/api.js";
import { openDialog, redraw } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { importForm } from "./importing.js";
import { isGm, state } from "../server/state.js";
import { problemView } from "../ui/words.js";

function downloads() {
  const { session } = state.table;
  const report = (more) => [
    ["Web page", "/report", { format: "html", ...more }],
    ["Markdown", "/report", { format: "md", ...more }],
  ];
  return [
    session > 0 && [`Report of session ${session}`, report({ session })],
    ["Report of the campaign", report()],
    [
      "Sheets",
      [
        ["CSV", "/sheets", { format: "csv" }],
        ["Excel", "/sheets", { format: "xlsx" }],
      ],
    ],
    ["The whole log, to keep and verify", [["Archive", "/export", {}]]],
  ].filter(Boolean);
}

/** A plain link would carry the browser's cookie, which is not this tab's seat. */
async function fetchAndSave(url, download) {
  const href = URL.createObjectURL(await (await reach("GET", url, { signal: null })).blob());
  h("a", { href, download }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

function downloadView([what, formats], failed, shown = what) {
  const links = formats.map(([label, path, query]) => {
    const href = withQuery(campaignUrl() + path, query);
    const download = `${query.character ?? campaignName}.${query.format ?? "jsonl"}`;
    const onclick = (event) =>
      void (tabToken() && (event.preventDefault(), fetchAndSave(href, download).catch(failed)));
    return h("a.button", { href, download, onclick, "aria-label": `${what}: ${label}` }, label);
  });
  return h("li", null, h("div", null, shown), links);
}

function sheetView(chosen, choose, failed) {
  const names = state.table.characters;
  const character = names.includes(chosen) ? chosen : names[0];
  const options = names.map((name) => h("option", { value: name, selected: name === character }, name));
  const formats = [
    ["To print", "/sheet", { format: "html", character }],
    ["Markdown", "/sheet", { format: "md", character }],
  ];
  const picker = h("select", { "aria-label": "Whose sheet", onchange: (event) => choose(event.target.value) }, options);
  return names.length > 0 && downloadView([`Sheet of ${character}`, formats], failed, ["Sheet of ", picker]);
}

export function openFiles() {
  const importView = importForm();
  const form = { failure: null, character: "" };
  const edit = (values) => {
    Object.assign(form, values);
    redraw();
  };

  const view = () => [
    isGm() && importView(),
    h("h3", null, "Download"),
    h(
      "ul.rows",
      null,
      downloads().map((each) => downloadView(each, (failure) => edit({ failure }))),
      sheetView(
        form.character,
        (character) => edit({ character }),
        (failure) => edit({ failure }),
      ),
    ),
    problemView(form.failure),
    isGm() && h("p.faint", null, "The GM's copies include what is hidden. Players can download their own."),
  ];
  openDialog({ title: "Files", view, wide: isGm() });
}
