// A problem's page.

import { draft } from "./draft.js";
import { link } from "./link.js";
import { dismiss, notify, present, problem, settings } from "./page.js";
import "./cases.js";
import "./files.js";
import "./judging.js";
import "./panels.js";
import "./rules.js";
import "./running.js";
import "./submitting.js";
import "./tools.js";

link.on("tabs", ({ count }) => {
  if (count > 1)
    notify("tabs", `This draft is open in ${count} tabs. An edit in one shows in all.`);
  else dismiss("tabs");
});
link.on("conflict", () => {
  notify(
    "conflict",
    "Two tabs changed this draft at once. The later edit is in the editor, and the other text is under Kept drafts.",
  );
});
const warned = new Set();
link.on("warning", ({ text }) => {
  if (!warned.has(text)) notify(text, text);
  warned.add(text);
});
link.on("verdict", ({ notes = [] }) => {
  for (const text of notes) warned.add(text); // the verdict shows them, for as long as they hold
  notes.forEach(dismiss);
});

// The server watches each problem's folder, but a problem may also read files elsewhere.
async function revisit() {
  if (!document.hidden) await link.request("revisit").catch(() => {}); // a check says what is wrong
  setTimeout(revisit, 1000);
}
revisit();

link.connect({ problem, draft: present(settings.draft) });
if (matchMedia("(pointer: fine)").matches) draft.editor.focus();
