// The tabs beside the editor. Where there is room, the question stays open above them.

import { $, draftKey, setText, storage, targetOf } from "./page.js";

const KEY = `pane ${draftKey}`;
const roomy = matchMedia("(min-width: 55rem)"); // as in panes.css
const tabs = [...$("tabs").querySelectorAll("button")];
/** @param {HTMLElement} tab */
const isPinned = (tab) => roomy.matches && tab.dataset.pane === "question";
const offered = () => tabs.filter((tab) => !isPinned(tab));

export let pane = "";

/** @param {string} name */
export function showPane(name) {
  const chosen = offered().find((tab) => tab.dataset.pane === name) ?? offered()[0];
  if (pane !== chosen.dataset.pane) say("");
  pane = chosen.dataset.pane ?? "";
  for (const tab of tabs) {
    tab.hidden = isPinned(tab);
    tab.ariaSelected = String(tab === chosen);
    tab.tabIndex = tab === chosen ? 0 : -1;
    $(`${tab.dataset.pane}-pane`).hidden = tab !== chosen && !isPinned(tab);
  }
  if (draftKey !== "null") storage.set(KEY, pane);
}

/**
 * What came of a change to the problem. It shows under the tabs, whichever is open.
 * @param {string} text
 */
export function say(text, className = "done") {
  if ($("said")) setText($("said"), text, className);
}

/**
 * @param {string} name
 * @param {string} text
 */
export function setBadge(name, text) {
  for (const badge of $(`${name}-tab`).children) badge.textContent = text;
}

$("tabs").onclick = (event) => {
  const name = targetOf(event).closest("button")?.dataset.pane;
  if (name) showPane(name);
};
$("tabs").onkeydown = (event) => {
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (!step) return;
  const row = offered();
  const next = row.at((row.findIndex((tab) => tab.dataset.pane === pane) + step) % row.length);
  next?.click();
  next?.focus();
};
roomy.onchange = () => showPane(pane);
showPane(storage.get(KEY));
