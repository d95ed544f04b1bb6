// What is asked, the ranking, the history and the kept drafts; and changes to them on disk.

import { draft } from "./draft.js";
import { link } from "./link.js";
import { $, dismiss, notify, onClick, present, setHtml, setText } from "./page.js";
import { picker } from "./picker.js";

/** @type {Record<string, string>} */
let files = {};

/** @param {Replacement} source */
function open(source) {
  const origin = source.entry !== undefined ? { entry_text: files[source.entry] ?? "" } : {};
  dismiss("disk");
  draft.replace({ ...source, ...origin }, "before something else was opened");
  draft.editor.focus();
}

onClick("open", (fields) => open(JSON.parse(fields)));
for (const panel of /** @type {const} */ (["ranking", "history", "aside", "rules"])) {
  link.on(panel, ({ html }) => setHtml($(panel), html));
}
link.on("aside", () => {
  $("kept").hidden = !$("aside").querySelector("button");
});
link.on(
  "loading",
  ({ panel, text }) => $(panel).querySelector("form, li") || setText($(panel), text),
);

link.on("question", ({ html, title, python }) => {
  setHtml($("question"), html);
  if (title) {
    present(document.querySelector("h1")).textContent = title;
    document.title = `${title} · golfbench`;
  }
  if (python && !draft.dialectChosen) picker.dialect = python;
});

// The file that the draft came from is followed only while nothing has been typed.
link.on("history", (message) => {
  files = message.files ?? files;
  const { entry, entry_text: before } = draft.origin;
  const [now, { text }] = [files[entry] ?? "", draft.source];
  if (!entry || !message.files || now === before) return dismiss("disk");
  const file = picker.fileOf(entry);
  const keep = () => draft.replace({ ...draft.source, entry, entry_text: now }, "");
  const take = () =>
    draft.replace({ text: now, entry, entry_text: now }, "before a change on disk");
  if (now === text) {
    dismiss("disk");
    keep();
  } else if (!now) {
    notify("disk", `${file} is gone from the disk. Your text is as it was.`, { Dismiss: keep });
  } else if (text === before) {
    take();
    notify("followed", `${file} changed on disk, and the editor now has the new text.`);
  } else {
    const words = `${file} changed on disk. Your text is as you typed it.`;
    notify("disk", words, { "Open the file's text": take, "Keep mine": keep });
  }
});
