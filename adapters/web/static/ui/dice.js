// Dice faces. Fate dice have 0 sides, and show -1, 0 or 1.

import { h } from "./dom.js";

const FATE = { "-1": "minus", 0: "blank", 1: "plus" };

export function diceView({ sides, faces, source }) {
  const names = faces.map((face) => (sides ? face : FATE[face]));
  const typed = source === "typed";
  return h(
    "span.dice",
    {
      role: "img",
      "aria-label": `${typed ? "Typed dice" : "Dice"}: ${names.join(", ")}`,
      title: typed ? "Real dice, typed in" : null,
      class: { typed, many: faces.length > 6 },
    },
    names.map((name) => (sides ? h("span.die", null, name) : h(`span.die.${name}`))),
  );
}

const spelled = ({ sides, faces }) => faces.map((face) => `[${sides ? face : "- +"[face + 1]}]`).join("");

/** A sum that is restated, as after an invoke, spells dice that an earlier entry threw. */
function restated(run) {
  const marks = run.slice(1, -1).split("][");
  const fate = marks.every((mark) => "- +".includes(mark));
  return { sides: fate ? 0 : Infinity, faces: marks.map((mark) => (fate ? "- +".indexOf(mark) - 1 : mark)) };
}

/** An entry's sentences, with faces where they spell dice as [+][-][ ]. What people said or named stays text. */
export function withFaces({ sentences, dice, changes_game }) {
  const own = dice.filter((thrown) => thrown.faces.length);
  const pieces = sentences.join("\n").split(/("[^"\n]*"|(?:\[(?:[-+ ]|\d+)\])+)/);
  const parts = pieces.map((piece, index) => {
    if (index % 2 === 0 || piece.startsWith('"')) return piece;
    const at = own.findIndex((thrown) => spelled(thrown) === piece);
    if (at >= 0) return diceView(own.splice(at, 1)[0]);
    return changes_game ? diceView(restated(piece)) : piece;
  });
  return [parts, own.map((thrown) => [" ", diceView(thrown)])];
}

/** The same for a step of the game that is retold, as in a preview. */
export const retold = (text) => withFaces({ sentences: [text], dice: [], changes_game: true });
