// A box for a line of the table language, with the server's completions as buttons.

import { get } from "../server/api.js";
import { button, h, oneAtATime, pause } from "../ui/dom.js";

const MOST = 30;

/** The word around a place in a line, quoted or not, as [start, end]. */
function wordAt(line, at) {
  const word = [...line.matchAll(/"(?:\\.|[^"\\])*"?:?|\S+/g)].find(
    (found) => found.index <= at && at <= found.index + found[0].length,
  );
  return word ? [word.index, word.index + word[0].length] : [at, at];
}

/** `onInput(text)` is told of each change, and `redraw()` should draw `view(text)` again. */
export function lineBox({ id, label, placeholder, onInput, redraw, onKey }) {
  let offered = { choices: [] };
  let active = -1;
  let wanted = null;
  const input = () => document.getElementById(id);

  const ask = oneAtATime(async () => {
    const asked = wanted;
    const found = asked && (await get("/complete", { line: asked.before }).catch(() => null));
    if (!found || asked !== wanted) return;
    // The server counts characters, and JavaScript counts halves of some of them.
    const start = [...asked.before].slice(0, found.start).join("").length;
    offered = { start, end: asked.end, choices: found.choices.slice(0, MOST) };
    active = -1;
    redraw();
    await pause(60);
  });

  /** Offer words for the stretch of the line that ends at `end`, given the text up to `upTo`. */
  function suggest(upTo, end) {
    wanted = { before: input().value.slice(0, upTo), end };
    offered = { ...offered, stale: true };
    ask();
  }

  function dismiss() {
    [wanted, offered, active] = [null, { choices: [] }, -1];
    redraw();
  }

  function take(choice) {
    if (offered.stale) return;
    const line = input().value;
    const begun = `${line.slice(0, offered.start)}${choice} `;
    const rest = line.slice(offered.end).trimStart();
    input().value = begun + rest;
    input().focus();
    input().setSelectionRange(begun.length, begun.length);
    onInput(input().value);
    if (rest) dismiss();
    else suggest(begun.length, begun.length);
  }

  function onkeydown(event) {
    const { choices } = offered;
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const typing = /\S$/.test(event.target.value) && !event.shiftKey;
    if (event.isComposing) return;
    if (step && choices.length && event.target.value) {
      active = (Math.max(active, step > 0 ? -1 : 0) + step + choices.length) % choices.length;
      redraw();
    } else if (event.key === "Tab" && choices.length && (active >= 0 || typing)) take(choices[Math.max(active, 0)]);
    else if (event.key === "Enter" && active >= 0) take(choices[active]);
    else if (event.key === "Escape" && choices.length) dismiss();
    else return onKey?.(event);
    event.preventDefault();
  }

  const oninput = ({ target }) => {
    onInput(target.value);
    suggest(target.selectionStart, target.selectionStart);
  };

  // Tapping a word offers what could stand in its place.
  const onclick = ({ target }) => suggest(...wordAt(target.value, target.selectionStart));

  const choiceView = (choice, index) =>
    button(
      "",
      {
        key: choice,
        id: `${id}-${index}`,
        role: "option",
        tabindex: -1,
        "aria-selected": index === active,
        onmousedown: (event) => event.preventDefault(),
        onclick: () => take(choice),
      },
      choice,
    );

  const view = (text) =>
    h(
      "div.linebox",
      null,
      h("input", {
        id,
        type: "text",
        role: "combobox",
        value: text,
        placeholder,
        autocomplete: "off",
        autocapitalize: "none",
        spellcheck: "false",
        "aria-label": label,
        "aria-autocomplete": "list",
        "aria-controls": `${id}-choices`,
        "aria-expanded": offered.choices.length > 0,
        "aria-activedescendant": active >= 0 ? `${id}-${active}` : null,
        oninput,
        onclick,
        onkeydown,
      }),
      h(
        "div.completions",
        { id: `${id}-choices`, role: "listbox", "aria-label": "Completions" },
        offered.choices.map(choiceView),
      ),
    );

  return { view, dismiss };
}
