// Requests to the HTTP API.

import { tab } from "../ui/storage.js";

const PATIENCE = 20_000;

/** A refusal from the server. With status 0, no answer came. */
export class Problem extends Error {
  constructor(status, { code = "", detail, hint = "", waivable = false }) {
    super(detail ?? `The server answered with status ${status}.`);
    Object.assign(this, { status, code, hint, waivable });
  }

  /** Whether the same request may succeed in a moment. */
  get passing() {
    return this.status === 0 || this.status === 429 || this.status > 501;
  }

  /** Whether the link no longer opens this table. */
  get shutOut() {
    return this.status === 401;
  }
}

export const campaignName = decodeURIComponent(location.pathname.split("/")[2] ?? "");
export const pageUrl = (page, name = campaignName) => `/${page}/${encodeURIComponent(name)}`;
export const campaignUrl = (name = campaignName) => `/api/campaigns/${encodeURIComponent(name)}`;

export const bearer = (token) => ({ Authorization: `Bearer ${token}` });

/** A browser has one cookie for a campaign. A second seat in it, such as a shared screen's, is its tab's alone. */
export const tabToken = () => tab.get("token");

/** Another site's page cannot add a header, which is how the server knows this one. */
const credentials = () => ({ "X-Fatelog": "1", ...(tabToken() && bearer(tabToken())) });

export function withQuery(url, query = {}) {
  const given = Object.entries(query).flatMap(([name, value]) => [value ?? []].flat().map((each) => [name, each]));
  return given.length ? `${url}?${new URLSearchParams(given)}` : url;
}

const unanswered = () => new Problem(0, { detail: "The server did not answer.", hint: "Check the connection." });

/** The response, once it has begun and is no refusal. `body` is JSON data or a file. */
export async function reach(method, url, { query, body, extra, signal = AbortSignal.timeout(PATIENCE) } = {}) {
  const json = body !== undefined && !(body instanceof Blob);
  const response = await fetch(withQuery(url, query), {
    method,
    signal,
    body: json ? JSON.stringify(body) : body,
    headers: {
      ...credentials(),
      ...(body && { "Content-Type": json ? "application/json" : "application/octet-stream" }),
      ...extra,
    },
  }).catch(() => Promise.reject(unanswered()));
  if (!response.ok) throw new Problem(response.status, await response.json().catch(() => ({})));
  return response;
}

export async function request(method, url, options) {
  const response = await reach(method, url, options);
  return response.status === 204 ? null : response.json().catch(() => Promise.reject(unanswered()));
}

export const get = (path, query) => request("GET", campaignUrl() + path, { query });
export const post = (path, body, options) => request("POST", campaignUrl() + path, { body, ...options });

/** The token of the link that opened this page, which thereby leaves the address bar. */
export function takeToken() {
  const token = new URLSearchParams(location.hash.slice(1)).get("token");
  if (token) history.replaceState(null, "", location.pathname + location.search);
  return token;
}

/** A key for one action. `crypto.randomUUID` is missing over plain HTTP, as on a home network. */
export const freshKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");
