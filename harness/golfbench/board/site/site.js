"use strict";

const collator = new Intl.Collator("en", { numeric: true });

// Empty cells go last, whichever way the column is sorted.
function compare(a, b, direction) {
  if (!a || !b) return !a - !b;
  return direction * (isNaN(a - b) ? collator.compare(a, b) : a - b);
}

function sortBy(heading) {
  const direction = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
  for (const other of heading.parentElement.cells) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", direction > 0 ? "ascending" : "descending");
  const body = heading.closest("table").tBodies[0];
  const key = (row) => {
    const cell = row.cells[heading.cellIndex];
    return cell.dataset.order ?? cell.textContent;
  };
  body.append(...[...body.rows].sort((a, b) => compare(key(a), key(b), direction)));
}

// From an attribute in JSON, since HTML itself would change carriage returns.
async function copy(button) {
  try {
    await navigator.clipboard.writeText(JSON.parse(button.dataset.copy));
    button.textContent = "Copied";
  } catch {
    button.textContent = "Not allowed here; download it";
  }
  setTimeout(() => (button.textContent = "Copy"), 2000);
}

// Name the entry of a plot's label, and pick it out in every plot and in the legend.
function choose({ target }) {
  const series = target.closest?.(".plot .label, .legend li")?.dataset.series;
  if (!series || target.closest(".chosen")) return;
  for (const each of document.querySelectorAll("[data-series]")) {
    each.classList.toggle("chosen", each.dataset.series === series);
  }
  for (const output of document.querySelectorAll("figure output")) {
    const title = output.closest("figure").querySelector(".label.chosen title");
    output.dataset.hint ??= output.textContent;
    output.textContent = title?.textContent ?? output.dataset.hint;
    output.classList.toggle("named", Boolean(title));
  }
}

// Not "pointerover", which also fires when the keyboard scrolls a label under a resting mouse.
for (const event of ["pointermove", "pointerdown", "focusin"]) {
  document.addEventListener(event, choose);
}

document.addEventListener("click", ({ target }) => {
  const heading = target.closest(".sortable th");
  if (heading) sortBy(heading);
  if (target.matches("[data-copy]")) copy(target);
});
