// @ts-check
// Making the stream's edits to the screen. engine/following/changes.py works them out.

/** @typedef {(string | number)[]} Path */
/** @typedef {[Path, unknown] | [Path, number, number, unknown[]]} Edit A new value, or a splice of a list. */

/**
 * @param {any} value
 * @param {Path} path
 * @param {(old: any) => unknown} alter
 * @returns {any}
 */
function within(value, [key, ...rest], alter) {
  if (key === undefined) return alter(value);
  const inner = within(value[key], rest, alter);
  return Array.isArray(value) ? value.with(Number(key), inner) : { ...value, [key]: inner };
}

/**
 * A new value. The old one is left as it was, since an open form may hold parts of it.
 * @param {any} value
 * @param {Edit[]} edits
 */
export const edited = (value, edits) =>
  edits.reduce(
    (old, edit) =>
      within(old, edit[0], (here) => (edit.length === 2 ? edit[1] : here.toSpliced(edit[1], edit[2], ...edit[3]))),
    value,
  );
