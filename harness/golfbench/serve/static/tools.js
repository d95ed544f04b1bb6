// Shorten, fill, pack and search: starting and stopping one, and taking or undoing its steps.

import { draft } from "./draft.js";
import { link } from "./link.js";
import { $, draftKey, onClick, present, reason, remember, reveal, setRows } from "./page.js";
import { setBadge, showPane } from "./panes.js";
import { picker } from "./picker.js";

const NAMES = { shorten: "Shorten", fill: "Fill", pack: "Pack", search: "Search" };

const fields = /** @type {Field[]} */ ([
  ...$("finding-pane").querySelectorAll("input, select, textarea"),
]);
const typed = remember(`finding ${draftKey}`, fields);
const buttons = /** @type {HTMLButtonElement[]} */ ([
  ...$("finding-pane").querySelectorAll("form button"),
]);
let running = ""; // the name of the tool, while it runs
let clock = 0;
/** @type {Map<string | undefined, {before: Replacement, after: string}>} */
const taken = new Map(); // by a step's key: what was in the editor before it, and after

const rows = () => [...$("found").querySelectorAll("li")];
/** @type {(row: HTMLElement) => Step} */
const stepOf = (row) => JSON.parse(present(row.dataset.step));

/** @param {HTMLElement} row */
function isTaken(row) {
  const { tool, after } = stepOf(row);
  const result = taken.get(row.dataset.key)?.after ?? (tool === "search" ? null : after);
  return result === draft.source.text;
}

function label() {
  for (const row of rows()) {
    const here = row.classList.toggle("taken", isTaken(row));
    present(row.querySelector("[data-take]")).textContent = here ? "Undo" : "Take";
  }
}

/** @param {HTMLElement} row */
async function takeOrUndo(row) {
  const [before, step, { key }] = [draft.source, stepOf(row), row.dataset];
  if (isTaken(row)) return draft.replace(taken.get(key)?.before ?? { text: step.before }, "");
  if (step.tool === "search") {
    if (!picker.language.native) throw new Error(present($("python-only").textContent));
    const [left, , right] = draft.editor.parts;
    const { text } = await link.request("fit_in", {
      before: left,
      expression: step.after,
      after: right,
    });
    draft.editor.insert(text);
  } else {
    const known = rows().some((each) => stepOf(each).after === before.text);
    const why = known ? "" : `before a step of ${step.tool}`;
    draft.replace({ text: step.after, dialect: step.dialect }, why);
  }
  taken.set(key, { before, after: draft.source.text });
  label();
}

/**
 * @param {string} state
 * @param {string} name
 * @param {string} status
 */
function showState(state, name, status) {
  running = state === "running" || state === "stopping" ? name : "";
  const stopHadFocus = document.activeElement === $("stop");
  $("job").hidden = false;
  $("job").dataset.state = state;
  $("job-name").textContent = `${name}: ${state}`;
  $("job-status").textContent = status;
  $("job-status").className = state === "failed" ? "fault" : "note";
  $("job-status").role = running ? null : "status";
  $("progress").hidden = $("stop").hidden = !running;
  for (const button of buttons) button.ariaDisabled = String(Boolean(running));
  if (stopHadFocus && !running) ($("found").querySelector("button") ?? buttons[0]).focus();
  setBadge("finding", running ? "…" : "");
  clearInterval(clock);
}

link.on("job", ({ job, html }) => {
  setRows($("found"), html);
  label();
  if (job) showState(job.state, NAMES[job.tool], job.status);
  if (job && running) {
    const start = performance.now() - 1000 * job.seconds;
    const advance = () => {
      $("progress").value = (performance.now() - start) / 1000 / job.budget;
    };
    advance();
    clock = setInterval(advance, 250);
  }
});
link.on("closed", () => {
  if (running)
    showState("failed", running, "It ended with the server. Its steps can still be taken.");
});
link.on("question", ({ table }) => {
  if (table && !typed.table) $("table").value = table;
});

/** @param {Tool} tool */
function start(tool) {
  showPane("finding");
  if (running || !$("budget").reportValidity()) return;
  const [{ text, dialect }, score] = [draft.source, $("score").value];
  const own = {
    shorten: { text, score, pack: $("may-pack").checked },
    pack: { text, score },
    fill: { text, ranges: $("ranges").value },
    search: {
      table: $("table").value,
      match: $("match").value,
      template: $("template").value,
      ranges: $("template-ranges").value,
    },
  };
  if (document.activeElement?.closest("details")) $("finding-pane").focus();
  $("options").open = $("searching").open = false; // to leave room for what it finds
  link
    .request("start", { tool, dialect, budget: $("budget").valueAsNumber, ...own[tool] })
    .catch(({ message }) => showState("failed", NAMES[tool], message));
  reveal($("tools"));
}

// Enter in a field presses the first button of its own form.
$("finding-pane").onsubmit = (event) => {
  event.preventDefault();
  start(/** @type {Tool} */ (/** @type {HTMLButtonElement} */ (event.submitter).value));
};
onClick("fill", () => start("fill"));
$("stop").onclick = () => link.request("stop").catch(() => {}); // "closed" says why not
onClick("take", (_, button) =>
  takeOrUndo(present(button.closest("li"))).catch((error) =>
    showState("failed", "Take", reason(error)),
  ),
);
draft.addEventListener("change", label);
picker.addEventListener("change", () => {
  $("python-only").hidden = picker.language.native;
  $("toolbox").hidden = !picker.language.native;
});
