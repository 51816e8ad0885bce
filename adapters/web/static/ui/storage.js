// @ts-check
// What the browser remembers. Storage may be blocked or full, and the table must play on without it.

/**
 * @param {"localStorage" | "sessionStorage"} kind
 * @param {string} prefix
 * @returns {{get: (key: string) => any, set: (key: string, value: unknown) => void, remove: (key: string) => void, keepOnly: (key: string) => void}}
 */
function shelf(kind, prefix) {
  /** @param {(storage: Storage) => any} work */
  const attempt = (work) => {
    try {
      return work(window[kind]);
    } catch {
      return null;
    }
  };
  return {
    get: (key) => attempt((storage) => JSON.parse(storage.getItem(prefix + key) ?? "null")),
    set: (key, value) => attempt((storage) => storage.setItem(prefix + key, JSON.stringify(value))),
    remove: (key) => attempt((storage) => storage.removeItem(prefix + key)),
    keepOnly: (key) =>
      attempt((storage) => {
        for (const each of Object.keys(storage))
          if (each.startsWith(prefix) && each !== prefix + key) storage.removeItem(each);
      }),
  };
}

/** @param {string} path */
export const tabAt = (path) => shelf("sessionStorage", `fatelog:${path}:`);

/** For this tab and this page, across reloads: drafts, and an action that awaits its answer. */
export const tab = tabAt(location.pathname);
export const browser = shelf("localStorage", "fatelog:");
