// The counts and the verdict. A verdict is current only if it has the stamp of the draft.

import { draft } from "./draft.js";
import { link } from "./link.js";
import { $, element, onClick, setHtml, setText } from "./page.js";
import { picker } from "./picker.js";

const SLOW = 400; // milliseconds before it says that it is judging
const HOLD = 20; // milliseconds that a failure waits for its verdict, to spare a flicker

/** @type {Record<string, Lengths>} */
let bestIn = {}; // by language
let codec = "utf-8"; // any other has one byte for each character
const showCounts = () => {
  const { counts } = draft;
  $("counts").classList.toggle("stale", !counts);
  if (!counts) return;
  codec = counts.codec ?? codec;
  const { name, title, native } = picker.language;
  const best = bestIn[name] ?? {};
  for (const unit of /** @type {const} */ (["bytes", "chars"])) {
    const length = counts[unit] ?? 0;
    const gap = length - (best[unit] ?? 0);
    const known = length > 0 && unit in best;
    const words = gap > 0 ? `${gap} over` : gap < 0 ? `${-gap} under` : "ties";
    $(unit).textContent = String(counts[unit] ?? "?");
    $(`${unit}-unit`).textContent = length === 1 ? unit.slice(0, -1) : unit;
    const theBest = unit in best ? `the best, ${best[unit]}` : "";
    $(`${unit}-gap`).textContent = known ? `${words} ${theBest}` : theBest;
    $(`${unit}-gap`).title = `Among the entries in ${title}`;
    $(`${unit}-gap`).classList.toggle("under", known && gap < 0);
  }
  $("trim").hidden = !counts.trim;
  $("trim").textContent = counts.trim ? `Trim ${counts.trim.what}` : "";
  $("unpack").hidden = !native || !/decompress|decode\(|exec\(bytes\(/.test(draft.source.text);
};
draft.addEventListener("change", showCounts);
draft.addEventListener("counted", showCounts);
picker.addEventListener("change", showCounts);
link.on("ranking", (panel) => {
  bestIn = panel.best_in ?? {};
  showCounts();
});
$("trim").onclick = () => {
  if (draft.counts?.trim) draft.replace({ text: draft.counts.trim.text }, "");
  draft.editor.focus();
};

draft.editor.onSelect = () => {
  const selected = [...draft.editor.parts[1]];
  const isRaw = (/** @type {string} */ character) => /\p{Cs}/u.test(character);
  const asUtf8 = new TextEncoder().encode(selected.map((c) => (isRaw(c) ? "?" : c)).join(""));
  const bytes = codec === "utf-8" ? asUtf8.length : selected.length;
  const hex = (selected[0]?.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, "0");
  const point = isRaw(selected[0] ?? "") ? `byte 0x${hex.slice(2)}` : `U+${hex}`;
  const chars = selected.length === 1 ? `1 char, ${point}` : `${selected.length} chars`;
  const size = `${bytes} byte${bytes === 1 ? "" : "s"}`;
  $("selection").textContent = bytes ? `Selected: ${size}, ${chars}` : "";
};

const box = $("verdict");
let timer = 0;
let status = "";

function becomeStale() {
  const since = performance.now();
  const tell = () => {
    const seconds = Math.floor((performance.now() - since) / 1000);
    const judging = `Judging…${seconds > 1 ? ` ${seconds} s; an edit starts again.` : ""} ${status}`;
    $("judging").textContent = link.open ? judging : "Not judged: there is no connection.";
    timer = setTimeout(tell, 500);
  };
  Object.assign(box.dataset, { state: "stale", verdict: "" });
  $("judged").inert = true;
  status = $("judging").textContent = "";
  clearTimeout(timer);
  timer = setTimeout(tell, link.open ? SLOW : 0);
}

/** @param {Messages["verdict"]} message */
function becomeCurrent({ verdict, html, notes = [] }) {
  clearTimeout(timer);
  if (html !== undefined) setHtml($("judged"), html);
  $("judging").replaceChildren(
    ...notes.map((note) => element("span", { className: "remark" }, note)),
  );
  Object.assign(box.dataset, { state: verdict ? "current" : "empty", verdict });
  $("judged").inert = false;
  if ($("spoken").textContent !== verdict) $("spoken").textContent = verdict;
}

draft.addEventListener("change", becomeStale);
draft.addEventListener("refused", (event) => {
  setText($("judged"), /** @type {CustomEvent<string>} */ (event).detail, "fault");
  becomeCurrent({ verdict: "fault" });
});
link.on("stale", becomeStale);
link.on("closed", becomeStale);
link.on("judging", ({ text }) => {
  status = text;
});
link.on("failing", ({ stamp, html }) => {
  if (stamp !== draft.stamp) return;
  clearTimeout(timer);
  timer = setTimeout(() => {
    setHtml($("judged"), html);
    $("judging").textContent = "";
    Object.assign(box.dataset, { state: "failing", verdict: "" });
  }, HOLD);
});
link.on("verdict", (message) => message.stamp === draft.stamp && becomeCurrent(message));
onClick("dialect", (dialect) => {
  draft.replace({ ...draft.source, dialect }, "");
  draft.editor.focus();
});
onClick("line", (line) => draft.editor.goToLine(Number(line)));
