// Characters in, and the record out.

import { campaignName, campaignUrl, freshKey, post, reach, tabToken, withQuery } from "./api.js";
import { closeDialog, openDialog, redraw } from "./dialog.js";
import { h, submitting } from "./dom.js";
import { labelled, textBox } from "./fields.js";
import { panelView } from "./panels.js";
import { catchUp, isGm, state } from "./state.js";
import { problemView } from "./words.js";

const IMPORT_PATIENCE = 120_000;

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

function downloadView([what, formats], failed) {
  const links = formats.map(([label, path, query]) => {
    const href = withQuery(campaignUrl() + path, query);
    const download = `${campaignName}.${query.format ?? "jsonl"}`;
    const onclick = (event) =>
      void (tabToken() && (event.preventDefault(), fetchAndSave(href, download).catch(failed)));
    return h("a.button", { href, download, onclick, "aria-label": `${what}: ${label}` }, label);
  });
  return h("li", null, h("div", null, what), links);
}

export function openFiles() {
  const form = { file: null, name: "", map: "", key: null, trial: null, problem: null, busy: false, failure: null };
  const edit = (values) => {
    Object.assign(form, values);
    redraw();
  };

  async function upload(dryRun) {
    if (form.busy || !form.file) return;
    const { file, name, map } = form;
    const query = {
      filename: file.name,
      dry_run: dryRun,
      name: name.trim() || null,
      map: map.split(",").map((each) => each.trim()),
    };
    const extra = dryRun ? {} : { "Idempotency-Key": form.key };
    edit({ busy: true, problem: null });
    try {
      const reply = await post("/imports", file, { query, extra, signal: AbortSignal.timeout(IMPORT_PATIENCE) });
      if (reply.entry) await catchUp(reply.entry).then(closeDialog);
      else if (file === form.file && name === form.name && map === form.map) edit({ trial: reply, key: freshKey() });
    } catch (problem) {
      edit({ problem });
    }
    edit({ busy: false });
  }

  function choose({ target }) {
    edit({ file: target.files[0] ?? null, trial: null, problem: null });
    upload(true);
  }

  const option = (label, key, placeholder) =>
    labelled(
      label,
      textBox(form[key], (text) => edit({ [key]: text, trial: null }), { placeholder }),
    );

  const trialView = ({ notices }) => [
    h("p", { role: "status" }, "Nothing is stored yet. These sheets are what the file would add."),
    notices.length > 0 &&
      h(
        "ul.notices",
        null,
        notices.map((notice) => h("li", null, notice)),
      ),
  ];

  const importView = () =>
    h(
      "form.stack",
      { onsubmit: submitting(() => upload(!form.trial)) },
      h("h3", null, "Import characters"),
      labelled(
        "A spreadsheet (CSV or XLSX), or a Fari or Foundry export",
        h("input", { type: "file", onchange: choose }),
      ),
      form.file &&
        h(
          "div.grid",
          null,
          option("Name, for a single character", "name", ""),
          option("Headings to read as others", "map", "sneaky=earnest, …"),
        ),
      problemView(form.problem),
      form.trial && trialView(form.trial),
      form.file &&
        h(
          "div.buttons",
          null,
          h(
            "button.primary",
            { "aria-disabled": form.busy },
            form.busy ? "Reading…" : form.trial ? `Import ${form.trial.sheets.length}` : "Try it",
          ),
        ),
      form.trial &&
        h(
          "div.sheets",
          null,
          form.trial.sheets.map((panel) => panelView(panel, { own: true })),
        ),
    );

  const view = () => [
    isGm() && importView(),
    h("h3", null, "Download"),
    h(
      "ul.rows",
      null,
      downloads().map((each) => downloadView(each, (failure) => edit({ failure }))),
    ),
    problemView(form.failure),
    isGm() && h("p.faint", null, "The GM's copies include what is hidden. Players can download their own."),
  ];
  openDialog({ title: "Files", view, wide: isGm() });
}
