// A new problem, from pasted cases. How they are read is shown before it is made.

import { link } from "./link.js";
import {
  $,
  fieldValue,
  reason,
  remember,
  setHtml,
  setText,
  settings,
  storage,
  targetOf,
} from "./page.js";
import { showPane } from "./panes.js";

const fields = /** @type {Field[]} */ ([...$("new").elements]).filter(({ name }) => name);
const values = () => Object.fromEntries(fields.map((f) => [f.name, fieldValue(f)]));
let reading = false;
let timer = 0;

// One at a time; it reads again if the form has changed meanwhile.
async function preview() {
  if (reading || !link.open) return;
  /** @type {Record<string, string | boolean>} */
  const sent = { ...values(), name: "" };
  reading = true;
  try {
    if (String(sent.cases).trim())
      setHtml($("preview"), (await link.request("preview", { form: sent })).html);
    else setText($("preview"), "Paste some cases, and check them here.");
  } catch (error) {
    setText($("preview"), reason(error), "fault");
  }
  reading = false;
  if (JSON.stringify(sent) !== JSON.stringify({ ...values(), name: "" })) return preview();
  $("preview").classList.remove("stale");
}

remember("new", fields);
$("new").oninput = (event) => {
  setText($("outcome"), "");
  if (targetOf(event).matches("[name=name]")) return;
  if (targetOf(event).matches("[name=cases]")) showPane("preview");
  $("preview").classList.add("stale");
  clearTimeout(timer);
  timer = setTimeout(preview, 200);
};
// A button beside each reading of ambiguous cases fills in the options that choose it.
$("preview").onclick = (event) => {
  const { readAs, separator } = targetOf(event).dataset;
  if (readAs === undefined) return;
  for (const field of fields) {
    if (field.name !== "read_as" && field.name !== "separator") continue;
    field.value = (field.name === "read_as" ? readAs : separator) ?? "";
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }
};
$("new").onsubmit = async (event) => {
  event.preventDefault();
  setText($("outcome"), "Creating it…");
  try {
    const { name, ...form } = values();
    const { problem } = await link.request("new", { name, form });
    storage.remove("new");
    location.assign(`${settings.root}problems/${encodeURIComponent(problem)}`);
  } catch (error) {
    setText($("outcome"), reason(error), "fault");
  }
};
link.on("open", preview);
link.connect({ page: "new" });
