// The front page: the tables at which this browser has a seat.

import { pageUrl } from "../server/api.js";
import { byId, h, patch } from "../ui/dom.js";
import { seatsHeld } from "../server/seats.js";

const rows = [...seatsHeld()].map(([campaign, player]) =>
  h("li", null, h("a", { href: pageUrl("table", campaign) }, campaign), h("span.tag", null, player)),
);
patch(
  byId("tables"),
  rows.length > 0 && h("section.card", null, h("h2", null, "Your tables"), h("ul.rows", null, rows)),
);
