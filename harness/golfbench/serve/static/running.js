// Run. What it says is about the text that was sent, so an edit dims it.

import { draft } from "./draft.js";
import { link } from "./link.js";
import { $, draftKey, onClick, reason, remember, setHtml, setText } from "./page.js";
import { pane, showPane } from "./panes.js";

let runs = 0;
/** @type {string | null} */
let ran = null;
const dim = () => $("ran").classList.toggle("stale", ran !== JSON.stringify(draft.source));
remember(`run ${draftKey}`, [$("arguments"), $("stdin")]);

async function run() {
  const turn = ++runs;
  const input = { arguments: $("arguments").value, stdin: $("stdin").value };
  ran = JSON.stringify(draft.source);
  showPane("run");
  setText($("ran"), "");
  dim();
  $("running").hidden = false;
  try {
    const { html } = await link.request("run", { ...draft.source, ...input });
    if (turn === runs) setHtml($("ran"), html);
  } catch (error) {
    if (turn === runs) setText($("ran"), reason(error), "fault");
  }
  if (turn === runs) $("running").hidden = true;
}

$("run").onsubmit = (event) => {
  event.preventDefault();
  run();
};
$("stop-run").onclick = () => link.request("stop_run").catch(() => {}); // a notice says why not
onClick("run", (given) => {
  $("arguments").value = given;
  $("stdin").value = "";
  run();
});

// As on code.golf and TIO, Ctrl+Enter runs the code: on the input of Run if that is open, and
// otherwise on the cases.
addEventListener("keydown", (event) => {
  const { key, ctrlKey, metaKey, shiftKey, target } = event;
  if (key !== "Enter" || !(ctrlKey || metaKey) || shiftKey) return;
  if (target instanceof Element && target.closest("#rules, #case")) return;
  event.preventDefault();
  if (pane === "run") return run();
  showPane("cases");
  return link.request("judge_again").catch(() => {}); // a notice says why not
});
draft.addEventListener("change", dim);
link.on("stale", () => {
  ran = null;
  dim();
});
