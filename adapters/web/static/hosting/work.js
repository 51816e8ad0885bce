// @ts-check
// A screen's requests, one at a time, with the refusal of the last.

/** @import { Refusal } from "../commands/refusal.js" */

/** @param {() => void} redraw */
export function worker(redraw) {
  const work = {
    busy: false,
    problem: /** @type {Refusal | null} */ (null),
    /** @param {() => Promise<unknown>} job */
    async attempt(job) {
      if (work.busy) return;
      Object.assign(work, { busy: true, problem: null });
      redraw();
      await job().catch((problem) => Object.assign(work, { problem }));
      work.busy = false;
      redraw();
    },
  };
  return work;
}
