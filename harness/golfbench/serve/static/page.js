// What every page shares: its settings, notices, and updates that keep the focus.

/** @type {Settings} */
export const settings = JSON.parse(present(document.body.dataset.settings));
/** @type {string} */
export const problem = JSON.parse(present(document.body.dataset.problem));
export const draftKey = JSON.stringify(settings.draft); // the same after the problem is renamed

/**
 * @template {string} Id
 * @param {Id} id
 */
export const $ = (id) => /** @type {ElementWithId<Id>} */ (document.getElementById(id));

/** @param {Event} event */
export const targetOf = (event) => /** @type {HTMLElement} */ (event.target);

/**
 * Handle a click on any button, now or to come, that has this `data-` attribute.
 * @param {string} name
 * @param {(value: string, button: HTMLButtonElement) => void} handler
 */
export function onClick(name, handler) {
  document.addEventListener("click", (event) => {
    const button = targetOf(event).closest("button");
    const value = button?.dataset[name];
    if (button && value !== undefined) handler(value, button);
  });
}

/** @param {Element} result is scrolled into view within its pane */
export const reveal = (result) => result.scrollIntoView({ block: "nearest" });

/** @param {unknown} error */
export const reason = (error) => (error instanceof Error ? error.message : String(error));

/**
 * For a value that the server's templates always provide.
 * @template T
 * @param {T | null | undefined} value
 */
export function present(value) {
  if (value === null || value === undefined) throw new Error("A part of the page is missing.");
  return value;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** @type {WeakMap<Element, string>} */
const shown = new WeakMap();

/**
 * `html` comes from the server's templates, which escape all text. The focus, open details and
 * what has been typed into a named field all stay, unless its form is now about another input.
 * @param {Element} place
 * @param {string} html
 */
export function setHtml(place, html) {
  if (shown.get(place) === html) return;
  /** @type {(selector: string) => Field[]} */
  const all = (selector) => /** @type {Field[]} */ ([...place.querySelectorAll(selector)]);
  const focusable = () => all("button, a, input, select, textarea, [tabindex]");
  const focused = focusable().indexOf(/** @type {Field} */ (document.activeElement));
  const typed = all("[name]").filter(isChanged);
  const opened = all("details[id][open]");
  shown.set(place, html);
  place.innerHTML = html;
  for (const old of typed)
    for (const field of all(`[name=${old.name}]`))
      if (field.form?.dataset.arguments === old.form?.dataset.arguments)
        fill(field, fieldValue(old));
  for (const { id } of opened) $(id)?.toggleAttribute("open", true);
  if (focused >= 0) (focusable()[focused] ?? focusable().at(-1))?.focus();
}

/**
 * Like `setHtml`, for rows that each have a `data-key`. A row that has not changed is left alone,
 * with its place and its focus.
 * @param {HTMLElement} place
 * @param {string} html
 */
export function setRows(place, html) {
  /** @type {(parent: ParentNode) => [string | null, Element][]} */
  const keyed = (parent) => [...parent.children].map((row) => [row.getAttribute("data-key"), row]);
  for (const row of place.querySelectorAll(":scope > :not([data-key])")) row.remove();
  const old = new Map(keyed(place));
  let below = null;
  for (const [key, row] of keyed(element("template", { innerHTML: html }).content).reverse()) {
    const before = old.get(key);
    old.delete(key);
    shown.set(row, row.outerHTML);
    if (!before) {
      place.insertBefore(row, below);
    } else if ((shown.get(before) ?? before.outerHTML) !== row.outerHTML) {
      const focused = before.contains(document.activeElement);
      before.replaceWith(row);
      if (focused) (row.querySelector("a") ?? row.querySelector("button"))?.focus();
    }
    below = before?.isConnected ? before : row;
  }
  for (const row of old.values()) row.remove();
}

/**
 * @param {Element} place
 * @param {string} text
 */
export function setText(place, text, className = "note") {
  shown.delete(place);
  place.replaceChildren(...(text ? [element("p", { className }, text)] : []));
}

/** @type {Map<string, HTMLElement>} */
const notices = new Map();

/**
 * One notice for each key. `buttons` maps labels to what they do; each also dismisses it.
 * @param {string} key
 * @param {string} text
 * @param {Record<string, () => void>} buttons
 */
export function notify(key, text, buttons = { Dismiss() {} }) {
  if (notices.get(key)?.firstChild?.textContent === text && !Object.keys(buttons).length) return;
  dismiss(key);
  const controls = Object.entries(buttons).map(([label, act]) =>
    element(
      "button",
      {
        type: "button",
        onclick() {
          dismiss(key);
          act();
        },
      },
      label,
    ),
  );
  const notice = element("div", { className: "notice" }, element("span", {}, text), ...controls);
  notice.dataset.notice = key;
  notices.set(key, notice);
  $("notices").append(notice);
}

/** @param {string} key */
export function dismiss(key) {
  notices.get(key)?.remove();
  notices.delete(key);
}

// The browser's storage, for this workspace. It may be full or switched off.
const prefix = `golfbench ${settings.workspace} `;
export const storage = {
  keys: () =>
    attempt(() => Object.keys(localStorage), [])
      .filter((key) => key.startsWith(prefix))
      .map((key) => key.slice(prefix.length)),
  /** @param {string} key */
  get: (key) => attempt(() => JSON.parse(localStorage.getItem(prefix + key) ?? "null"), null),
  /**
   * @param {string} key
   * @param {unknown} value
   */
  set: (key, value) =>
    attempt(() => {
      localStorage.setItem(prefix + key, JSON.stringify(value));
      return true;
    }, false),
  /** @param {string} key */
  remove: (key) => attempt(() => localStorage.removeItem(prefix + key), undefined),
};

/**
 * @template T
 * @param {() => T} work
 * @param {T} otherwise
 */
function attempt(work, otherwise) {
  try {
    return work();
  } catch {
    return otherwise;
  }
}

/** @param {Field} field */
export const fieldValue = (field) =>
  field instanceof HTMLInputElement && field.type === "checkbox" ? field.checked : field.value;

/**
 * @param {Field} field
 * @param {string | boolean} value
 */
function fill(field, value) {
  Object.assign(field, { [field.type === "checkbox" ? "checked" : "value"]: value });
}

/** @param {Field} field */
export function isChanged(field) {
  if (field instanceof HTMLSelectElement)
    return (
      field.selectedIndex !==
      Math.max(
        0,
        [...field.options].findIndex((each) => each.defaultSelected),
      )
    );
  const isTick = field instanceof HTMLInputElement && field.type === "checkbox";
  return isTick ? field.checked !== field.defaultChecked : field.value !== field.defaultValue;
}

/**
 * The fields keep what was typed in them over a reload. Returns those values, by id or name.
 * @param {string} key
 * @param {Field[]} fields
 * @returns {Record<string, string | boolean>}
 */
export function remember(key, fields) {
  const kept = storage.get(key) ?? {};

  for (const field of fields) {
    const name = field.id || field.name;
    if (name in kept) fill(field, kept[name]);
    field.addEventListener("input", () => {
      kept[name] = fieldValue(field);
      storage.set(key, kept);
    });
  }
  return kept;
}
