// biome-ignore lint/suspicious/noRedundantUseStrict: browsers load no modules from file://
"use strict";

const collator = new Intl.Collator("en", { numeric: true });

/**
 * Empty cells go last, whichever way the column is sorted.
 * @param {string} a
 * @param {string} b
 * @param {number} direction
 */
function compare(a, b, direction) {
  if (!a || !b) return Number(!a) - Number(!b);
  const difference = Number(a) - Number(b);
  return direction * (Number.isNaN(difference) ? collator.compare(a, b) : difference);
}

/**
 * Each sorted table's column, by the table's id.
 * @type {Record<string, {column: string, falling: boolean}>}
 */
const sorts = { ...history.state?.sorts };

/** The page's entry in the browser's history outlasts Back and reload. */
function rememberSorts() {
  history.replaceState({ ...history.state, sorts }, "");
}

/** @param {HTMLTableElement} table */
function applySort(table) {
  const sort = sorts[table.id];
  const headings = [...table.querySelectorAll("th")];
  const heading = headings.find((each) => each.textContent === sort?.column);
  if (!heading) return;
  for (const other of headings) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", sort.falling ? "descending" : "ascending");
  /** @param {HTMLTableRowElement} row */
  const key = (row) => {
    const cell = row.cells[heading.cellIndex];
    return cell.dataset.order ?? cell.textContent.trim();
  };
  const body = table.tBodies[0];
  const rows = [...body.rows].sort((a, b) => compare(key(a), key(b), sort.falling ? -1 : 1));
  // A row that is moved loses the focus.
  if (rows.some((row, place) => row !== body.rows[place])) body.append(...rows);
}

/** @param {HTMLTableCellElement} heading */
function sortBy(heading) {
  const table = /** @type {HTMLTableElement} */ (heading.closest("table"));
  const now = heading.getAttribute("aria-sort");
  const falling = now ? now === "ascending" : heading.hasAttribute("data-falling");
  sorts[table.id] = { column: heading.textContent, falling };
  rememberSorts();
  applySort(table);
}

for (const table of document.querySelectorAll("table")) applySort(table);

// A link within the page starts a new entry in the history, with no state.
window.addEventListener("hashchange", rememberSorts);

// A script that has replaced a table's rows dispatches "rows" on it. The event need not bubble.
document.addEventListener(
  "rows",
  ({ target }) => {
    if (target instanceof HTMLTableElement) applySort(target);
  },
  { capture: true },
);

/**
 * The text comes from an attribute in JSON, since HTML would change its carriage returns.
 * @param {HTMLElement} button
 */
async function copy(button) {
  try {
    await navigator.clipboard.writeText(JSON.parse(button.dataset.copy ?? ""));
    button.textContent = "Copied";
  } catch {
    button.textContent = "Not allowed here; download it";
  }
  setTimeout(() => {
    button.textContent = "Copy";
  }, 2000);
}

/**
 * Name the entry of a plot's label, and pick it out in every plot and in the legend.
 * @param {Event} event
 */
function choose({ target }) {
  if (!(target instanceof Element)) return;
  const series = target.closest(".plot .label, .legend li")?.getAttribute("data-series");
  if (!series || target.closest(".chosen")) return;
  for (const each of document.querySelectorAll("[data-series]")) {
    each.classList.toggle("chosen", each.getAttribute("data-series") === series);
  }
  for (const output of /** @type {NodeListOf<HTMLOutputElement>} */ (
    document.querySelectorAll("figure output")
  )) {
    const title = output.closest("figure")?.querySelector(".label.chosen title");
    output.dataset.hint ??= output.textContent;
    output.textContent = title?.textContent ?? output.dataset.hint;
    output.classList.toggle("named", Boolean(title));
  }
}

// Not "pointerover", which also fires when the keyboard scrolls a label under a resting mouse.
for (const event of ["pointermove", "pointerdown", "focusin"]) {
  document.addEventListener(event, choose);
}

// Show a label's whole figure, so that the caption does not cover the label. A tap must not scroll.
document.addEventListener("focusin", ({ target }) => {
  if (target instanceof Element && target.matches(".plot .label:focus-visible")) {
    target.closest("figure")?.scrollIntoView({ block: "nearest" });
  }
});

document.addEventListener("click", ({ target }) => {
  if (!(target instanceof HTMLElement)) return;
  const heading = target.closest("th");
  if (heading?.closest(".sortable")) sortBy(heading);
  if (target.matches("[data-copy]")) copy(target);
});
