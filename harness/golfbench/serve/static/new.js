// A new problem, from pasted cases. How they are read is shown before it is made.

import { link } from "./link.js";
import {
  $,
  element,
  fieldValue,
  onClick,
  present,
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
/** @param {string} name */
const named = (name) => present(fields.find((field) => field.name === name));
const FAILING_LINE = /see line (\d+) of the cases/; // in the refusal of a first draft
let isChosen = false; // whether a button filled in the options of reading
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
  if (targetOf(event).matches("[name=cases]")) {
    showPane("preview");
    if (isChosen) choose("", ""); // it was a reading of another text
  }
  $("preview").classList.add("stale");
  clearTimeout(timer);
  timer = setTimeout(preview, 200);
};
/**
 * Fill in the options that choose one reading of ambiguous cases.
 * @param {string} readAs
 * @param {string} separator
 */
function choose(readAs, separator) {
  isChosen = Boolean(readAs || separator);
  for (const [name, value] of Object.entries({ read_as: readAs, separator }))
    Object.assign(named(name), { value }).dispatchEvent(new Event("input", { bubbles: true }));
}
onClick("readAs", (readAs, button) => choose(readAs, button.dataset.separator ?? ""));
onClick("mend", (_, button) => {
  const box = /** @type {HTMLTextAreaElement} */ (named("cases"));
  const said = button.parentElement?.textContent ?? "";
  const number = Number((FAILING_LINE.exec(said) ?? /(\d+)/.exec(said))?.[1] ?? 1);
  const lines = box.value.split("\n");
  const end = lines.slice(0, number).join("\n").length;
  box.focus();
  box.setSelectionRange(end, end);
  box.scrollTop = (box.scrollHeight * number) / lines.length - box.clientHeight / 2;
});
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
    if (FAILING_LINE.test(reason(error))) {
      const mend = element("button", { type: "button", className: "link" }, "Mend that line");
      mend.dataset.mend = "";
      $("outcome").firstElementChild?.append(". ", mend);
    }
    showPane("preview");
  }
};
link.on("open", preview);
link.connect({ page: "new" });
