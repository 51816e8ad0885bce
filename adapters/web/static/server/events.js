// @ts-check
// Reading server-sent events, as this server writes them: each has one line of JSON.

/** @typedef {{type: string, data: any}} ServerEvent */

/** Gives a function that takes each piece of a stream's text, and gives the events that it completes. */
export function eventReader() {
  let rest = "";
  /** @type {(text: string) => ServerEvent[]} */
  return (text) => {
    const blocks = (rest + text).split("\n\n");
    rest = blocks.pop() ?? "";
    return blocks.flatMap((block) => {
      const lines = block.split("\n");
      const field = (/** @type {string} */ name) => lines.find((line) => line.startsWith(name))?.slice(name.length);
      const data = field("data: ");
      return data ? [{ type: field("event: ") ?? "entry", data: JSON.parse(data) }] : [];
    });
  };
}
