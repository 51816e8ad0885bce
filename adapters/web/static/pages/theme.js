// A plain script, not a module, so that a chosen theme is in place before the first paint.
try {
  document.documentElement.dataset.theme = JSON.parse(localStorage.getItem("fatelog:theme")) ?? "";
} catch {
  // Storage is blocked, so the system's theme stands.
}
