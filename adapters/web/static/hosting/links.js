// @ts-check
// Making a link, and showing it to be copied or scanned.

import { campaignUrl, request } from "../server/api.js";
import { openDialog, redraw } from "../ui/dialog.js";
import { button, h } from "../ui/dom.js";
import { labelled, oneOf } from "../ui/fields.js";
import { qrView } from "./qr.js";

/** @import { Child } from "../ui/dom.js" */
/** @typedef {{id: string, token: string, url: string}} Invited */
/** @typedef {{addresses: string[], local_only: boolean}} Addresses */

/** The name of the spectator's seat that is made for a shared screen. */
export const SCREEN = "Screen";

const USES = [
  { id: "table", name: "A spectator" },
  { id: "screen", name: "A shared screen" },
  { id: "overlay", name: "A stream's overlay" },
];

/**
 * @param {string} campaign
 * @param {{player: string, role?: string, plays?: string[], new?: boolean}} body
 * @returns {Promise<Invited>}
 */
export const invite = (campaign, body) => request("POST", `${campaignUrl(campaign)}/invites`, { body });

/**
 * A seat's link at another of the server's addresses, or for another of a spectator's pages.
 * @param {string} url
 * @param {string | undefined} address
 * @param {string} use
 */
export function linkFor(url, address, use) {
  const { origin, pathname, hash } = new URL(url);
  const path = use === "table" ? pathname : pathname.replace("/join/", "/screen/");
  return `${address ?? origin}${path}${use === "overlay" ? "?overlay" : ""}${hash}`;
}

export const localOnlyView = () =>
  h(
    "div.caution",
    null,
    h("p", null, h("strong", null, "Links work only on this computer.")),
    h(
      "p",
      null,
      "To let in phones and laptops on the same network, stop fatelog, and start it again with this added to its command. ",
      "Nothing is lost. Make their links after that.",
    ),
    h("p", null, h("kbd", null, "--host 0.0.0.0")),
  );

/**
 * The clipboard API is missing over plain HTTP, where the old way still works.
 * @param {HTMLInputElement} box
 */
function copy(box) {
  box.select();
  const written = navigator.clipboard?.writeText(box.value) ?? Promise.reject();
  return written.then(() => true).catch(() => document.execCommand("copy"));
}

/**
 * One link fills the dialog, so that nobody copies another's by mistake.
 * @param {string} campaign
 * @param {{player: string, role: string, url: string}} seat
 * @param {() => Child} [footer]
 */
export function openLink(campaign, { player, role, url }, footer) {
  const shown = { use: player === SCREEN && role === "spectator" ? "screen" : "table", address: "", said: "" };
  /** @type {Addresses} */
  let server = { addresses: [], local_only: false };
  /** @type {Map<string, string[]>} */
  const codes = new Map();
  const link = () => linkFor(url, shown.address || server.addresses[0], shown.use);
  const title = role === "gm" ? (player === "GM" ? "The GM's link" : `GM's link for ${player}`) : `Link for ${player}`;

  // The link can be copied even if these requests fail.
  async function fetchCode() {
    const wanted = link();
    if (server.local_only || codes.has(wanted)) return;
    const code = await request("POST", `${campaignUrl(campaign)}/qr`, { body: { url: wanted } }).catch(() => null);
    if (code) codes.set(wanted, code.rows);
    redraw();
  }

  /** @param {Partial<typeof shown>} values */
  function edit(values) {
    Object.assign(shown, { said: "" }, values);
    redraw();
    fetchCode();
  }

  const onCopy = async () => {
    const copied = await copy(/** @type {HTMLInputElement} */ (document.getElementById("link")));
    edit({ said: copied ? "Copied." : "The link is selected. Copy it from there." });
  };

  function view() {
    const rows = codes.get(link());
    return [
      role === "gm" &&
        h(
          "p.caution.grave",
          null,
          h("strong", null, "This is a GM's link. "),
          "Whoever opens it sees every secret and can change anything. Do not send it to a player.",
        ),
      server.local_only && localOnlyView(),
      role === "spectator" &&
        oneOf({ id: "use", label: "It is for", options: USES, value: shown.use, set: (use) => edit({ use }) }),
      h(
        "div.link",
        null,
        labelled(title, h("input", { id: "link", type: "text", readonly: true, value: link() })),
        button(".primary", { onclick: onCopy, "data-first": true }, "Copy"),
        h("a.button", { href: link(), target: "_blank", rel: "noreferrer" }, "Open"),
      ),
      h("p.faint", { role: "status" }, shown.said || "The link is shown only now. Whoever has it has the seat."),
      rows && qrView(rows, `QR code: ${title}`),
      server.addresses.length > 1 &&
        oneOf({
          id: "address",
          label: "If it does not open, try another address",
          options: server.addresses.map((id) => ({ id, name: new URL(id).hostname })),
          value: shown.address || server.addresses[0],
          set: (address) => edit({ address }),
        }),
      footer?.(),
    ];
  }

  return request("GET", `${campaignUrl(campaign)}/addresses`)
    .catch(() => server)
    .then((found) => {
      server = found;
      openDialog({ title, view });
      fetchCode();
    });
}
