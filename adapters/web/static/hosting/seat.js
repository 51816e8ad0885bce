// @ts-check
// The form of one seat: a new one, or one to change.

import { refusalView } from "../commands/refusal.js";
import { campaignName } from "../server/api.js";
import { send } from "../server/outbox.js";
import { state } from "../server/state.js";
import { openDialog, redraw } from "../ui/dialog.js";
import { button, h, submitting } from "../ui/dom.js";
import { group, labelled, oneOf, someOf, textBox } from "../ui/fields.js";
import { invite } from "./links.js";
import { openPeople, showLink } from "./people.js";
import { worker } from "./work.js";

/** @import { Seat } from "../server/types.js" */
/** @typedef {{player: string, role: string, plays: string[]}} Values `plays` holds ids. */

export const ROLES = [
  { id: "player", name: "Player" },
  { id: "gm", name: "Second GM" },
  { id: "spectator", name: "Spectator" },
];

const characters = () => state.menu.things.character ?? [];

/** @param {string[]} names */
const idsOf = (names) => characters().flatMap(({ id, name }) => (names.includes(name) ? [id] : []));

/** @param {string} name */
const seatCalled = (name) =>
  state.table.seats.find(({ player }) => player.localeCompare(name.trim(), undefined, { sensitivity: "accent" }) === 0);

/** The player characters on stage come first, and each is marked with whoever plays them already. */
const characterOptions = () =>
  characters().map(({ id, name }) => ({
    id,
    name,
    rare: !state.panels.some(({ subject, kind }) => subject === id && kind === "pc"),
    note: state.table.seats.flatMap(({ player, plays }) => (plays.includes(name) ? [player] : [])).join(", "),
  }));

/**
 * @param {Seat} [seat] With none, it invites somebody new.
 * @param {Partial<Values>} [given]
 */
export function openSeat(seat, given) {
  /** @type {Values} */
  const values = {
    player: seat?.player ?? "",
    role: seat?.role ?? "player",
    plays: idsOf(seat?.plays ?? []),
    ...given,
  };
  /** The seat's name on the server, which changes once a rename has gone through. */
  let saved = seat?.player ?? "";
  let removing = false;
  const work = worker(redraw);
  const plays = () => (values.role === "spectator" ? [] : values.plays);

  /** @param {Partial<Values>} changes */
  const edit = (changes) => {
    Object.assign(values, changes);
    work.problem = null;
    redraw();
  };

  async function add() {
    const { player, role } = values;
    await showLink(
      { player: player.trim(), role },
      await invite(campaignName, { player, role, plays: plays(), new: true }),
    );
  }

  /** @param {Seat} before */
  async function save(before) {
    const { role } = values;
    const name = values.player.trim();
    if (name !== saved) await send({ command: { type: "RenameSeat", player: saved, name } });
    saved = name;
    if (role !== before.role || `${plays().toSorted()}` !== `${idsOf(before.plays).toSorted()}`) {
      const roles = { gm: role === "gm", spectator: role === "spectator" };
      await send({ command: { type: "SeatPlayer", player: name, plays: plays(), ...roles } });
    }
    openPeople();
  }

  async function submit() {
    if (!values.player.trim()) throw new Error("Give the person's name.");
    await (seat ? save(seat) : add());
  }

  /** @param {Seat} other */
  const namesakeView = (other) =>
    h(
      "div.caution",
      { role: "status" },
      h("p", null, `${other.player} has a seat already. If this is somebody else, give them another name.`),
      !seat &&
        button(
          "",
          { onclick: () => openSeat(other, { plays: [...new Set([...idsOf(other.plays), ...values.plays])] }) },
          `Edit ${other.player}'s seat`,
        ),
    );

  const remove = () => work.attempt(() => send({ command: { type: "Unseat", player: saved } }).then(openPeople));

  const removingView = () =>
    h(
      "div.caution.grave",
      { role: "alert" },
      h("p", null, `${saved}'s links will stop working for good. Their characters stay, in your hands.`),
      button("", { onclick: remove }, `Remove ${saved}`),
    );

  function view() {
    const other = seatCalled(values.player);
    const options = characterOptions();
    const askToRemove = () => {
      removing = !removing;
      redraw();
    };
    return h(
      "form.stack",
      { onsubmit: submitting(() => work.attempt(submit)) },
      labelled(
        "Player's name",
        textBox(values.player, (player) => edit({ player }), { "data-first": !seat }),
      ),
      other && other.player !== saved && !work.busy && namesakeView(other),
      oneOf({ id: "role", label: "Seat", options: ROLES, value: values.role, set: (role) => edit({ role }) }),
      values.role === "gm" && h("p.caution.grave", null, "A second GM sees every secret and can change anything."),
      values.role === "player" &&
        options.length > 0 &&
        group(
          "Plays",
          h(
            "div.chips",
            null,
            someOf(options, values.plays, (chosen) => edit({ plays: chosen })),
          ),
          !values.plays.length && h("p.faint", null, "With none ticked, they make their own character."),
        ),
      h(
        "footer",
        null,
        removing && removingView(),
        refusalView(work.problem),
        h(
          "div.buttons",
          null,
          seat && button(".quiet", { onclick: askToRemove, "aria-expanded": removing }, "Remove this seat…"),
          h("button.primary", { "aria-disabled": work.busy }, seat ? "Save" : "Invite"),
        ),
      ),
    );
  }

  openDialog({ title: seat ? `${seat.player}'s seat` : "Invite somebody", view });
}
