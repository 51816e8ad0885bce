// @ts-check
// Files between the browser and the disk.

import { reach } from "../server/api.js";
import { watched } from "../server/stalls.js";
import { h } from "../ui/dom.js";

/**
 * The name that a Content-Disposition header gives.
 * @param {string | null} header
 */
export const fileNameIn = (header) => decodeURIComponent(header?.match(/filename\*=UTF-8''([^;]+)/)?.[1] ?? "");

/**
 * Save the answer to a request. Unlike a link, this uses the tab's own seat, and can tell of a refusal.
 * @param {string} method
 * @param {string} url
 * @param {Record<string, any>} [query]
 */
export async function download(method, url, query) {
  const response = await reach(method, url, { query, signal: null });
  const content = await watched(response.blob()).catch(() => Promise.reject(new Error("The download was cut short.")));
  const href = URL.createObjectURL(content);
  h("a", { href, download: fileNameIn(response.headers.get("Content-Disposition")) }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * A copy of the chosen file, as it is now. A browser refuses to read a file again once it has been edited, and says
 * nothing when the same one is chosen twice, so this also empties the picker.
 * @param {HTMLInputElement} picker
 */
export async function takeFile(picker) {
  const file = picker.files?.[0];
  try {
    return file && new File([await file.arrayBuffer()], file.name);
  } catch {
    throw new Error("That file cannot be read. If another program has it open, close it there and choose it again.");
  } finally {
    picker.value = "";
  }
}
