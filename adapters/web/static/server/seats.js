// @ts-check
// Turning a link's token into this browser's seat.

import { browser, tabAt } from "../ui/storage.js";
import { bearer, campaignUrl, pageUrl, request } from "./api.js";

/** The player that this browser's cookie is for, by campaign. Scripts cannot read the cookie itself. */
export const seatsHeld = () => new Map(browser.get("seats") ?? []);

/**
 * @param {{campaign: string, player: string}} seat
 * @param {string} token
 */
export async function takeSeat({ campaign, player }, token) {
  await request("POST", `${campaignUrl(campaign)}/session`, { extra: bearer(token) });
  browser.set("seats", [...seatsHeld().set(campaign, player)]);
  tabAt(pageUrl("table", campaign)).remove("token");
}

/**
 * @param {{campaign: string}} seat
 * @param {string} token
 */
export const borrowSeat = ({ campaign }, token) => tabAt(pageUrl("table", campaign)).set("token", token);
