// The page that a player's link opens. It trades the token for a cookie, and goes on to the table.

import { bearer, campaignUrl, pageUrl, request, takeToken } from "../server/api.js";
import { button, byId, h, patch } from "../ui/dom.js";
import { borrowSeat, seatsHeld, takeSeat } from "../server/seats.js";
import { problemView } from "../ui/words.js";

const show = (...children) => patch(byId("content"), h("section.card.stack", null, children));

/** Taking the cookie would turn the other seat's open tabs into this one, so the visitor decides. */
const askWhether = (me, holder) =>
  new Promise((resolve) =>
    show(
      h("h2", null, `Join as ${me.player}`),
      h("p", null, `This browser already has ${holder}'s seat at ${me.campaign}.`),
      h(
        "div.chips",
        null,
        button(".primary", { onclick: () => resolve(false) }, "In this tab only"),
        button("", { onclick: () => resolve(true) }, `In place of ${holder}`),
      ),
    ),
  );

async function join(token) {
  if (!token) return location.replace(pageUrl("table"));
  const me = await request("GET", `${campaignUrl()}/me`, { extra: bearer(token) });
  const contested = (seatsHeld().get(me.campaign) ?? me.player) !== me.player;
  const holder = contested && (await request("GET", `${campaignUrl(me.campaign)}/me`).catch(() => null));
  if (!holder || (await askWhether(me, holder.player))) await takeSeat(me, token);
  else borrowSeat(me, token);
  location.replace(pageUrl("table", me.campaign));
}

function begin() {
  join(takeToken()).catch((problem) =>
    show(
      h("h2", null, problem.shutOut ? "This link opens no seat" : "The table cannot be opened"),
      problemView(
        problem.shutOut
          ? { message: "It is incomplete, or it was revoked.", hint: "Ask the GM for a new one." }
          : problem,
      ),
    ),
  );
}

// Another link to the same campaign differs only in its fragment, so opening it here loads no page.
addEventListener("hashchange", begin);
begin();
