// Handing out links: for the host's page and the GM's dialog.

import { campaignUrl, request } from "../server/api.js";
import { button, h } from "../ui/dom.js";

export const invite = (campaign, body) => request("POST", `${campaignUrl(campaign)}/invites`, { body });

/** The clipboard API is missing over plain HTTP, where the old way still works. */
async function copy({ target }) {
  const box = target.closest(".link").querySelector("input");
  box.select();
  await (navigator.clipboard?.writeText(box.value) ?? Promise.reject()).catch(() => document.execCommand("copy"));
  target.textContent = "Copied";
}

export const linkView = ({ label, url }) =>
  h(
    "div.link",
    { key: url },
    h(
      "label.field",
      null,
      h("span.legend", null, label),
      h("input", { type: "text", readonly: true, value: url, onfocus: (event) => event.target.select() }),
    ),
    button("", { onclick: copy }, "Copy"),
    h("a.button", { href: url, target: "_blank", rel: "noreferrer" }, "Open"),
  );
