// The question's cases: what the code gives on each, and adding, mending and deleting one.

import { draft } from "./draft.js";
import { link } from "./link.js";
import { $, element, notify, onClick, present, reveal, setRows, targetOf } from "./page.js";
import { setBadge, showPane } from "./panes.js";
import { change } from "./rules.js";

const [list, form] = [$("list_cases"), $("case")];
const [given, expected, remover] = [$("case-arguments"), $("case-expected"), $("case-delete")];
/** @type {Map<number, CaseResult>} */
const results = new Map(); // of the text in the editor
let done = false;
let editing = ""; // the key of the case in the form
let wanted = 0; // the number of a case to show once its page is here

const rows = () => /** @type {HTMLElement[]} */ ([...list.querySelectorAll("[data-number]")]);

/** @param {HTMLElement} row */
function draw(row) {
  const result = results.get(Number(row.dataset.number));
  row.classList.toggle("stale", !result && !done);
  if (!result && !done) return;
  const { verdict = "", got = "", printed = "", errors = "", picture = null } = result ?? {};
  row.dataset.verdict = verdict;
  present(row.querySelector(".number")).ariaLabel = `Case ${row.dataset.number}: ${verdict}`;
  const answered = verdict === "pass" || verdict === "wrong";
  const cell = present(row.querySelector(".got"));
  cell.textContent = got || printed || (answered ? "nothing" : verdict || "not run");
  cell.classList.toggle("drawn", cell.textContent.includes("\n"));
  if (verdict === "wrong") markLines(cell, present(row.querySelector(".expected")));
  /** @type {(label: string, text: string) => HTMLElement[]} */
  const stream = (label, text) => (text ? [element("pre", { title: label }, text)] : []);
  const source = picture && `data:image/svg+xml,${encodeURIComponent(picture.svg)}`;
  present(row.querySelector(".more")).replaceChildren(
    ...stream("printed", got && printed),
    ...stream("standard error", errors),
    ...(source ? [element("img", { src: source, alt: picture.alt })] : []),
  );
}

/**
 * In an answer of several lines, mark those that differ, and bring the first into view.
 * @param {Element} got
 * @param {Element} expected
 */
function markLines(got, expected) {
  if (!expected.matches(".drawn")) return;
  const [ours, theirs] = [got, expected].map((cell) => (cell.textContent ?? "").split("\n"));
  const differs = ours.map((line, at) => line.trimEnd() !== theirs[at]?.trimEnd());
  got.replaceChildren(
    ...ours.map((line, at) => element(differs[at] ? "mark" : "span", {}, `${line}\n`)),
  );
  const above = ([...differs, true].indexOf(true) - 3) / theirs.length;
  got.scrollTop = expected.scrollTop = above * expected.scrollHeight;
}

function tally() {
  const here = rows().map((row) => results.get(Number(row.dataset.number))?.verdict);
  const wrong = here.filter((verdict) => verdict && verdict !== "pass").length;
  const right = here.filter((verdict) => verdict === "pass").length;
  const cases = `${here.length} case${here.length === 1 ? "" : "s"}`;
  $("tally").textContent = right + wrong ? `${right} right, ${wrong} wrong` : cases;
  setBadge("cases", wrong ? String(wrong) : "");
}

function drawAll() {
  if (done || results.size) list.classList.remove("waiting");
  rows().forEach(draw);
  tally();
}

function forget() {
  results.clear();
  done = !draft.source.text;
  if (done) drawAll();
  else list.classList.add("waiting");
}

draft.addEventListener("change", forget);
link.on("stale", forget);
link.on("verdict", ({ stamp, verdict }) => {
  if (stamp !== draft.stamp || verdict !== "fault") return;
  done = true; // no case will be run
  drawAll();
});
link.on("tried", (message) => {
  if (message.stamp !== draft.stamp) return;
  for (const result of message.results) results.set(result.number, result);
  done = Boolean(message.done);
  drawAll();
});
link.on("list_cases", ({ html }) => {
  setRows(list, html);
  if (!form.isConnected) $("cases-pane").querySelector(".heads")?.before(form);
  drawAll();
  if (wanted) showCase(wanted);
});

/** @param {number} number */
function showCase(number) {
  showPane("cases");
  const row = rows().find((each) => each.dataset.number === String(number));
  const turned = wanted === number;
  wanted = row || turned ? 0 : number;
  if (wanted) turnTo(number - 1);
  row?.scrollIntoView({ block: "center" });
  /** @type {HTMLElement | null | undefined} */ (
    row?.querySelector(".next > :last-child")
  )?.focus();
}

/** @param {number} start */
const turnTo = (start) => link.request("turn_to", { start }).catch(() => {}); // a notice says why

/** @param {HTMLElement | null} row none for a new case */
function edit(row) {
  editing = row?.dataset.key ?? "";
  given.value = row?.dataset.arguments ?? "";
  expected.value = row?.dataset.expected ?? "";
  if (row) row.append(form);
  else $("cases-pane").querySelector(".heads")?.before(form);
  remover.hidden = !row;
  form.hidden = false;
  if (expected.value.includes("\n")) expected.focus();
  else (row ? expected : given).select();
  reveal(form);
}

/** @param {object} fields */
async function save(fields) {
  if (!(await change(form, "edit_case", { key: editing, ...fields }))) return false;
  form.hidden = true;
  $("cases-pane").focus({ preventScroll: true });
  return true;
}

// The list has only part of a long case, so that one cannot be put back.
async function remove() {
  const { dataset } = rows().find((row) => row.dataset.key === editing) ?? form;
  const old = { arguments: dataset.arguments, expected: dataset.expected };
  const isWhole = Boolean(list.querySelector(`[data-key="${editing}"] [data-run]`));
  if (!isWhole && !confirm("Delete this long case? That cannot be undone here.")) return;
  if (!(await save({})) || !isWhole) return;
  const Undo = () => change(form, "edit_case", old);
  notify("deleted", `Case ${dataset.number} is deleted.`, { Undo, Dismiss() {} });
}

onClick("case", (number) => showCase(Number(number)));
onClick("start", (start) => turnTo(Number(start)));
onClick("edit", (_, button) => edit(button.closest("li")));
$("add-case").onclick = () => edit(null);
$("case-cancel").onclick = () => {
  form.hidden = true;
};
remover.onclick = remove;
form.onsubmit = (event) => {
  event.preventDefault();
  save({ arguments: given.value, expected: expected.value });
};
form.onkeydown = (event) => {
  if (event.key === "Escape") form.hidden = true;
  if (event.key !== "Enter" || event.shiftKey || !targetOf(event).matches("textarea")) return;
  const hasLines = /** @type {Field} */ (event.target).value.includes("\n");
  if (hasLines && !event.ctrlKey && !event.metaKey) return;
  event.preventDefault();
  form.requestSubmit();
};
