// @ts-check
// Building elements, and bringing the page up to date without disturbing focus, scrolling or typing.
// Text only ever becomes text nodes: nothing here parses HTML.

/** @typedef {any} Child A node, a text, a number or nested lists of them. Whatever is false or null is left out. */
/** @typedef {Record<string, any> | null} Props Attributes and `on...` handlers. `class` and `style` take objects. */

const SVG_TAGS = new Set(["svg", "use", "path"]);
const LIVE = ["value", "checked"];

/**
 * `h("button.primary", {onclick}, "Roll")`. A `key` tells `patch` which old element this one continues.
 * @param {string} selector
 * @param {Props} [props]
 * @param {...Child} children
 * @returns {HTMLElement}
 */
export function h(selector, props, ...children) {
  const [tag, ...classes] = selector.split(".");
  /** @type {any} */
  const node = SVG_TAGS.has(tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
  node.append(...present(children));
  node.props = props ?? {};
  for (const [name, value] of Object.entries(node.props)) {
    if (name === "class") classes.push(...Object.keys(value).filter((each) => each && value[each]));
    else if (name === "style") for (const pair of Object.entries(value)) node.style.setProperty(...pair);
    else if (name.startsWith("on") || LIVE.includes(name)) node[name] = value;
    else if (name.startsWith("aria-") && value != null) node.setAttribute(name, value);
    else if (name !== "key" && value != null && value !== false) node.setAttribute(name, value === true ? "" : value);
  }
  if (classes.length) node.classList.add(...classes);
  return node;
}

/** @param {Child[]} children */
const present = (children) => children.flat(Infinity).filter((child) => child || child === 0);

/** @param {string} name */
export const icon = (name) => h("svg.icon", { "aria-hidden": true }, h("use", { href: `#icon-${name}` }));

/**
 * @param {string} classes
 * @param {Props} props
 * @param {...Child} children
 */
export const button = (classes, props, ...children) => h(`button${classes}`, { type: "button", ...props }, children);

/**
 * @param {string} name
 * @param {string} label
 * @param {(event: MouseEvent) => unknown} onclick
 * @param {Props} [props]
 */
export const iconButton = (name, label, onclick, props) =>
  button(".tool", { onclick, "aria-label": label, title: label, ...props }, icon(name));

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {any} node */
const identity = (node) => `${node.nodeName} ${node.props?.key ?? node.classList?.[0] ?? ""}`;

/**
 * Make `parent` hold these children, keeping each element that is already there.
 * @param {Element} parent
 * @param {...Child} children
 */
export function patch(parent, ...children) {
  const old = new Map();
  for (const node of parent.childNodes) old.set(identity(node), [...(old.get(identity(node)) ?? []), node]);
  const wanted = present(children).map((child) => {
    const fresh = child instanceof Node ? child : document.createTextNode(child);
    const kept = old.get(identity(fresh))?.shift();
    return kept ? update(kept, fresh) : fresh;
  });
  for (const node of [...old.values()].flat()) node.remove();
  wanted.forEach((node, index) => {
    if (parent.childNodes[index] !== node) parent.insertBefore(node, parent.childNodes[index] ?? null);
  });
}

/**
 * @param {any} node
 * @param {any} fresh
 */
function update(node, fresh) {
  if (node instanceof Text) {
    if (node.data !== fresh.data) node.data = fresh.data;
    return node;
  }
  for (const name of new Set([...node.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    // Whether a <details> is open is the reader's choice, once it is on the page.
    if (name === "open" || value === node.getAttribute(name)) continue;
    if (value === null) node.removeAttribute(name);
    else if (name === "style") node.style.cssText = fresh.style.cssText;
    else node.setAttribute(name, value);
  }
  patch(node, [...fresh.childNodes]);
  for (const name of Object.keys({ ...node.props, ...fresh.props })) {
    const value = fresh.props[name];
    if (name.startsWith("on")) node[name] = value ?? null;
    else if (LIVE.includes(name) && String(node[name]) !== String(value ?? "")) node[name] = value ?? "";
  }
  node.props = fresh.props;
  return node;
}

/**
 * A submit handler that keeps the browser from leaving the page.
 * @param {() => unknown} act
 * @returns {(event: Event) => void}
 */
export const submitting = (act) => (event) => {
  event.preventDefault();
  act();
};

/**
 * Tell a screen reader.
 * @param {string} text
 */
export function announce(text) {
  // Behind an open dialog the page is inert, and is not read out.
  const region = document.querySelector("dialog[open] > .announcer") ?? byId("announcer");
  region.append(h("p", null, text));
  if (region.childElementCount > 10) region.firstElementChild?.remove();
}

/** @param {number} milliseconds */
export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/**
 * A job that never overlaps itself. Calls made while it runs share one more run, and resolve when that ends.
 * @param {() => Promise<any>} job
 * @returns {() => Promise<any>}
 */
export function oneAtATime(job) {
  let running = Promise.resolve();
  /** @type {Promise<any> | null} */
  let queued = null;
  return () => {
    queued ??= running.then(() => {
      queued = null;
      const run = job();
      running = run.catch(() => {});
      return run;
    });
    return queued;
  };
}
