// @ts-check
// Portraits. They are fetched with the seat's own credentials, which an <img> in a shared screen's tab would not send.

/** @import { Refusal } from "../commands/refusal.js" */

import { campaignUrl, get, post, reach, request } from "../server/api.js";
import { change, state } from "../server/state.js";
import { button, h, oneAtATime } from "../ui/dom.js";

const FILE_BYTES = 16 * 2 ** 20;
/** A portrait makes no entry, so the stream does not tell of a new one. */
const LOOK_AGAIN = 60_000;

/** @type {Map<string, {digest: string, url: string}>} */
const held = new Map();
let cast = "";
/** @type {{character: string, message: string} | null} */
let notice = null;

/** @param {string} character */
function forget(character) {
  URL.revokeObjectURL(held.get(character)?.url ?? "");
  held.delete(character);
}

const refresh = oneAtATime(async () => {
  /** @type {Record<string, string>} */
  const digests = await get("/portraits");
  const gone = [...held.keys()].filter((character) => !(character in digests));
  const wanted = state.panels
    .map((panel) => panel.subject)
    .filter((id) => id in digests && held.get(id)?.digest !== digests[id]);
  gone.forEach(forget);
  for (const character of wanted) await load(character, digests[character]);
  if (gone.length || wanted.length) change();
});

/**
 * @param {string} character
 * @param {string} digest
 */
async function load(character, digest) {
  const response = await reach("GET", `${campaignUrl()}/portrait`, { query: { character } });
  const url = URL.createObjectURL(await response.blob());
  forget(character);
  held.set(character, { digest, url });
}

/** A sheet is whole without its portrait, and the next look makes up for one that fails. */
const look = () => refresh().catch(() => {});

/** Look for portraits when somebody joins the cast, or their sheet is revealed. */
export function watchPortraits() {
  const now = state.panels
    .flatMap((panel) => (panel.kind === "table" ? [] : `${panel.subject} ${panel.hidden}`))
    .join();
  if (now === cast) return;
  cast = now;
  look();
}

setInterval(() => cast && !document.hidden && state.connection === "live" && look(), LOOK_AGAIN);

/** @param {string} character */
export const portraitUrl = (character) => held.get(character)?.url;

/**
 * A portrait is stored as soon as it is chosen, apart from the draft.
 * @param {string} character
 */
export function portraitControl(character) {
  /** @param {() => Promise<unknown>} work */
  const store = async (work) => {
    notice = { character, message: "Saving the portrait…" };
    change();
    notice = await work().then(
      () => null,
      (/** @type {Refusal} */ { message }) => ({ character, message }),
    );
    change();
  };
  /** @param {File} file */
  const upload = async (file) => {
    if (file.size > FILE_BYTES) throw new Error("A picture may be 16 MB at most.");
    await post("/portrait", file, { query: { character }, signal: AbortSignal.timeout(120_000) });
    await load(character, (await get("/portraits"))[character] ?? "");
  };
  /** @param {{target: HTMLInputElement}} event */
  const onchange = async ({ target }) => {
    const file = target.files?.[0];
    if (file) await store(() => upload(file));
    target.value = "";
  };
  const remove = () =>
    store(() => request("DELETE", `${campaignUrl()}/portrait`, { query: { character } }).then(() => forget(character)));
  const src = portraitUrl(character);
  const accept = "image/png,image/jpeg,image/webp,image/gif";
  return h(
    "div.portrait",
    null,
    h(
      "label",
      null,
      h("input", { type: "file", accept, onchange, "aria-label": src ? "Change the portrait" : "Add a portrait" }),
      src ? h("img", { src, alt: "" }) : h("span", { "aria-hidden": true }, "Add a portrait"),
    ),
    src && button(".quiet", { onclick: remove, "aria-label": "Remove the portrait" }, "Remove"),
    h("small", { role: "status" }, notice?.character === character && notice.message),
  );
}
