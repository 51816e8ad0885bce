// @ts-check
// Which tabs may keep a stream open.
//
// Over plain HTTP a browser has six connections to a site, for all of its tabs, and a stream holds one. So only the
// few visible tabs that were used last keep theirs. Web Locks would do this, but need HTTPS.

const MOST_STREAMS = 3;

/**
 * Take part in the tabs' turns. Gives a function that says whether this tab may keep a stream open.
 * @param {() => void} onChange Called when that answer has changed.
 */
export function takeTurns(onChange) {
  const channel = new BroadcastChannel("fatelog-streams");
  const tab = Math.random();
  /** The tabs that have claimed a stream since this one did. */
  const later = new Set();
  let claimedAt = 0;
  let mayStream = !document.hidden;

  const reconsider = () => {
    const before = mayStream;
    mayStream = !document.hidden && later.size < MOST_STREAMS;
    if (mayStream !== before) onChange();
  };
  const release = () => channel.postMessage({ tab, claimedAt: 0 });
  const claim = () => {
    // The fraction decides between tabs that a browser reopens all at once.
    claimedAt = Date.now() + tab;
    later.clear();
    if (document.hidden) release();
    else channel.postMessage({ tab, claimedAt });
    reconsider();
  };

  channel.onmessage = ({ data }) => {
    if (data.claimedAt > claimedAt) later.add(data.tab);
    else later.delete(data.tab);
    reconsider();
  };
  document.addEventListener("visibilitychange", claim);
  addEventListener("focus", claim);
  addEventListener("pageshow", claim);
  addEventListener("pagehide", release);
  claim();
  return () => mayStream;
}
