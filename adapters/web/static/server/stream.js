// The event stream. EventSource would hide both a refusal's status and the keep-alives that show a dead line.

import { campaignUrl, Problem, reach } from "./api.js";
import { takeTurns } from "./turns.js";

const SILENCE = 40_000;
const NAP = 10_000;
const LONGEST_WAIT = 5_000;
// A tab that may not keep a stream open takes what is waiting, hangs up, and calls again.
const BRIEF_SILENCE = 300;
const BETWEEN_CALLS = 2_000;

/** Follow the campaign from entry `after()`, until the link is shut out. */
export async function follow({ after, onOpen, onEntry, onLost }) {
  let hangUp = new AbortController();
  let skipWait = () => {};
  let hiddenAt = Date.now();
  const redial = () => {
    hangUp.abort();
    skipWait();
  };
  let onTurn = () => {};
  const mayStream = takeTurns(() => onTurn());
  // A phone that slept often holds a connection that the server has long forgotten.
  addEventListener("online", redial);
  document.addEventListener("visibilitychange", () => {
    if (document.hidden) hiddenAt = Date.now();
    else if (Date.now() - hiddenAt > NAP) redial();
  });
  addEventListener("offline", () => hangUp.abort());

  for (let failures = 0; ; failures += 1) {
    hangUp = new AbortController();
    let watchdog;
    let answered = false;
    let yielded = false;
    const heard = () => {
      const brief = answered && !mayStream();
      clearTimeout(watchdog);
      watchdog = setTimeout(
        () => {
          yielded = brief;
          hangUp.abort();
        },
        brief ? BRIEF_SILENCE : SILENCE,
      );
    };
    onTurn = heard;
    let problem = null;
    try {
      heard();
      const response = await reach("GET", `${campaignUrl()}/events`, {
        query: { after: after() },
        signal: hangUp.signal,
      });
      answered = true;
      heard();
      onOpen();
      failures = 0;
      for await (const entries of batches(response.body, heard)) entries.forEach(onEntry);
    } catch (error) {
      problem = error instanceof Problem ? error : null;
    }
    clearTimeout(watchdog);
    hangUp.abort();
    onTurn = () => skipWait();
    if (!yielded) onLost(problem);
    if (problem?.shutOut) return;
    await new Promise((resolve) => {
      skipWait = resolve;
      setTimeout(resolve, yielded ? BETWEEN_CALLS : Math.min(LONGEST_WAIT, 200 * 2 ** failures));
    });
  }
}

async function* batches(body, heard) {
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    heard();
    const lines = (rest + chunk.value).split("\n");
    rest = lines.pop();
    yield lines.filter((line) => line.startsWith("data:")).map((line) => JSON.parse(line.slice(5)));
  }
}
