// @ts-check
// The event stream. EventSource would hide both a refusal's status and the keep-alives that show a dead line.

import { campaignUrl, get, Problem, reach } from "./api.js";
import { edited } from "./edits.js";
import { eventReader } from "./events.js";
import { takeTurns } from "./turns.js";

/** @import { Data, Entry } from "./types.js" */

const SILENCE = 40_000;
const NAP = 10_000;
const LONGEST_WAIT = 5_000;
// A tab that may not keep a stream open asks now and then whether there is news. If so, it takes that and hangs up.
const BRIEF_SILENCE = 300;
const BETWEEN_CALLS = 2_000;

/**
 * @typedef {object} Follower
 * @property {() => number} after The latest entry that the page has.
 * @property {(screens: boolean) => void} onOpen Told whether screens will come with the entries.
 * @property {(entries: Entry[], screen?: Data) => void} onNews
 * @property {(problem: Problem | null) => void} onLost
 */

/**
 * Take the news until the stream ends or is hung up.
 * @param {Follower} follower
 * @param {boolean} screens
 * @param {AbortSignal} signal
 * @param {() => void} heard Called at each sign of life.
 */
async function listen({ after, onOpen, onNews }, screens, signal, heard) {
  const { body } = await reach("GET", `${campaignUrl()}/events`, { query: { after: after(), screens }, signal });
  if (!body) return;
  heard();
  onOpen(screens);
  const [reader, read] = [body.pipeThrough(new TextDecoderStream()).getReader(), eventReader()];
  let screen;
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    heard();
    const events = read(chunk.value);
    const edits = events.flatMap(({ type, data }) => (type === "screen" ? data : []));
    const entries = events.flatMap(({ type, data }) => (type === "entry" ? [data] : []));
    screen = edited(screen, edits);
    if (events.length) onNews(entries, edits.length ? screen : undefined);
  }
}

/**
 * Follow the campaign, until the link is shut out.
 * @param {Follower} follower
 */
export async function follow(follower) {
  let hangUp = new AbortController();
  let skipWait = () => {};
  let hiddenAt = Date.now();
  /** Whether this page itself ended the call. */
  let ended = false;
  let waits = true;
  const end = () => {
    ended = true;
    hangUp.abort();
  };
  const redial = () => {
    waits = false;
    end();
    skipWait();
  };
  const mayStream = takeTurns(redial);
  // A phone that slept often holds a connection that the server has long forgotten.
  addEventListener("online", redial);
  document.addEventListener("visibilitychange", () => {
    if (document.hidden) hiddenAt = Date.now();
    else if (Date.now() - hiddenAt > NAP) redial();
  });
  addEventListener("offline", () => hangUp.abort());

  for (let failures = 0; ; failures += 1) {
    [hangUp, ended, waits] = [new AbortController(), false, true];
    const lasting = mayStream();
    let watchdog = setTimeout(() => hangUp.abort(), SILENCE);
    const heard = () => {
      failures = 0;
      clearTimeout(watchdog);
      watchdog = lasting ? setTimeout(() => hangUp.abort(), SILENCE) : setTimeout(end, BRIEF_SILENCE);
    };
    let problem = null;
    try {
      if (lasting || (await get("/me")).head !== follower.after())
        await listen(follower, lasting, hangUp.signal, heard);
      else {
        follower.onOpen(false);
        end();
      }
    } catch (error) {
      problem = error instanceof Problem ? error : null;
    }
    clearTimeout(watchdog);
    hangUp.abort();
    if (!ended || problem?.shutOut) follower.onLost(problem);
    if (problem?.shutOut) return;
    if (!waits) continue;
    await new Promise((resolve) => {
      skipWait = () => resolve(null);
      setTimeout(resolve, ended ? BETWEEN_CALLS : Math.min(LONGEST_WAIT, 200 * 2 ** failures));
    });
  }
}
