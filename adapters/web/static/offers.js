// Which of the open commands a tap offers, and what it fills in. All of it is read off the menu and the debts.
// A choice is `{offer, values, leading}`. Those that are not leading wait behind "More".
// `tapped` names the field that the tap filled in.

import { isGm, state } from "./state.js";

export const thingsOf = (kind) => state.menu.things[kind] ?? [];
export const offerOf = (type) => state.menu.commands.find((offer) => offer.type === type);
export const takesDice = (offer) => offer.fields.some((field) => field.input.control === "dice");
export const sheetOf = (id) => state.panels.find((panel) => panel.subject === id);

/** Whether the viewer is the one waited for. The GM may settle any debt, but most are not theirs. */
export const isMine = (debt) => debt.yours && (!isGm() || debt.player === "GM" || debt.player === state.me.player);

const owedCommands = (debts) => debts.flatMap((debt) => debt.commands);

/** Who most likely acts: the sheet's character, else whoever the table waits for, else somebody on stage. */
function actorFor(offer, sheet, besides) {
  const waited = [...state.owed.filter(isMine), ...state.owed].flatMap((debt) => debt.commands[0]?.actor);
  const onStage = state.panels.map((panel) => panel.subject);
  const npcs = onStage.filter((id) => sheetOf(id).kind === "npc");
  const likely = [sheet, ...waited, ...npcs, ...onStage, ...offer.actors];
  return likely.find((id) => offer.actors.includes(id) && id !== besides);
}

/** A command that the GM can give in nobody's name starts out that way, unless it is all about a character's move. */
export function choiceOf(offer) {
  const nobody = offer.without_actor && isGm() && !(offer.primary && takesDice(offer));
  return { offer, values: { actor: nobody ? undefined : actorFor(offer) }, leading: true };
}

/** The input that names things, whether the field holds one or a list of them. */
const naming = ({ input }) => (input.control === "many" ? input.parts[0] : input);

function valueFor(field, thing) {
  const input = naming(field);
  const known = thingsOf(input.things).find((each) => each.id === thing.id);
  if (!known) return undefined;
  const value = input.control === "text" ? known.name : known.id;
  return field.input.control === "many" ? [value] : value;
}

function naturalField(offer, thing) {
  const fits = offer.fields.filter((field) => valueFor(field, thing) !== undefined);
  return fits.find((field) => field.required) ?? (thing.kind === "character" && offer.primary !== "character" ? null : fits[0]);
}

function choiceFor(offer, panel, thing) {
  const field = naturalField(offer, thing);
  if (!field) return null;
  const sheet = panel.kind === "table" ? undefined : panel.subject;
  const owner = thingsOf(thing.kind).find((each) => each.id === thing.id && each.owner === (sheet ?? each.owner))?.owner ?? sheet;
  const values = { [field.name]: valueFor(field, thing) };
  if (thing.kind === "character") {
    values.actor = offer.without_actor && isGm() ? undefined : actorFor(offer, undefined, thing.id);
    if (!values.actor && !offer.without_actor) return null;
  } else {
    const about = offer.fields.find((each) => each !== field && each.required && each.input.things === "character");
    // With no character of its own to be about, as a compel has, a command is the sheet's character's to give.
    if (about && owner && (offer.without_actor || !offer.actors.includes(owner) || !naming(field).of)) values[about.name] = owner;
    values.actor = about && offer.without_actor && isGm() ? undefined : actorFor(offer, owner);
    if (naming(field).of && owner && values[naming(field).of] !== owner) return null;
  }
  return { offer, values, leading: offer.primary === thing.kind, tapped: field.name };
}

const isOwed = ({ offer, values }) =>
  owedCommands(state.owed.filter((debt) => debt.blocking)).some((each) => each.type === offer.type && each.actor === values.actor);

function ranked(choices) {
  const rank = (choice) => 4 * isOwed(choice) + 2 * choice.leading + (choice.leading && takesDice(choice.offer));
  return choices.toSorted((one, other) => rank(other) - rank(one)).map((choice) => ({ ...choice, leading: rank(choice) > 0 }));
}

/** All that a character could do now. */
export const choicesOfActor = (actor) =>
  state.menu.commands
    .filter((offer) => offer.actors.includes(actor))
    .map((offer) => ({ offer, values: { actor }, leading: offer.primary === "trait" }));

/** What tapping a thing on a panel offers. A character of the viewer's is also offered their own moves. */
export function choicesFor(panel, thing) {
  const about = state.menu.commands.map((offer) => choiceFor(offer, panel, thing)).filter(Boolean);
  const own = thing.kind === "character" ? choicesOfActor(thing.id) : [];
  return ranked([...own, ...about.filter((choice) => !own.some(({ offer }) => offer === choice.offer))]);
}

/** A debt's commands as forms, the one at `index` first, and then whatever else its character could do. */
export function choicesOfDebt(debt, index = 0) {
  const found = new Map();
  for (const { type, ...values } of [debt.commands[index], ...debt.commands]) {
    const offer = offerOf(type);
    if (offer && !found.has(type)) found.set(type, { offer, values, leading: true });
  }
  const others = choicesOfActor(debt.commands[0].actor).filter(({ offer }) => !found.has(offer.type));
  return [...found.values(), ...others.map((choice) => ({ ...choice, leading: choice.leading && !debt.blocking }))];
}
