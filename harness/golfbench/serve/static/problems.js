// The list of problems: its search, and its rows as they are judged.

import { link } from "./link.js";
import { $, setHtml, setRows } from "./page.js";

const body = $("problems").tBodies[0];

const STATES = ["solved", "unsolved", "failing", "broken"];

/** @param {string} text so that task2 finds task002 */
const plain = (text) => text.toLowerCase().replace(/(?<!\d)0+(?=\d)/g, "");

function search() {
  const words = plain($("query").value).split(/\s+/);
  for (const row of body.rows) {
    const [name, , , entry] = row.cells;
    const text = plain(`${name.textContent} ${entry.textContent}`);
    const states = row.dataset.states?.split(" ") ?? [];
    row.hidden = !words.every((word) => (STATES.includes(word) ? states : text).includes(word));
  }
  const none = body.rows.length > 0 && !body.querySelector("tr:not([hidden])");
  $("none").textContent = none ? "No problem matches." : "";
}

$("query").value = history.state?.query ?? "";
$("query").oninput = () => {
  history.replaceState({ ...history.state, query: $("query").value }, "");
  search();
};
$("find").onsubmit = (event) => {
  event.preventDefault();
  body.querySelector("tr:not([hidden])")?.querySelector("a")?.click();
};
search();

link.on("problems", ({ rows, summary }) => {
  setRows(body, rows);
  $("problems").dispatchEvent(new Event("rows")); // for site.js, which sorts them
  setHtml($("summary"), summary);
  search();
});
link.connect({ page: "problems" });
