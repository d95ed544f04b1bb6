// Submit. What it says is about the text that was sent, so an edit clears it.

import { draft } from "./draft.js";
import { link } from "./link.js";
import { $, notify, reason, setHtml, setText, targetOf } from "./page.js";

const asked = () => JSON.stringify([draft.source, draft.name]);
/** @type {object | null} */
let latest = null; // the request that is awaited; the server drops an earlier one for the same entry
/** @type {string | null} */
let answered = null; // what the message is about

/** @param {boolean} force */
async function submit(force, regardless = false) {
  const [{ source, name }, sent] = [draft, asked()];
  const request = { ...source, name, technique: $("technique").value, force, regardless };
  if (JSON.stringify(request) === JSON.stringify(latest)) return;
  latest = request;
  answered = null;
  $("shared").textContent = "";
  $("exported").hidden = true;
  setText($("submitted"), "Submitting. It is tried on many more inputs, for up to 30 s.");
  try {
    const reply = await link.request("submit", request);
    if (latest !== request)
      return notify(`submit ${name}`, `The earlier Submit of ${name}: ${reply.said}`);
    setHtml($("submitted"), reply.html);
    if (asked() !== sent) {
      $("submitted").firstElementChild?.prepend("Before your last edit: ");
      for (const button of $("submitted").querySelectorAll("button")) button.disabled = true;
    } else if (reply.entry) {
      const { text, entry } = reply;
      draft.replace({ text, entry, entry_text: text, name: reply.name }, "");
    }
    if (reply.entry) $("technique").value = "";
  } catch (error) {
    if (latest !== request)
      return notify(`submit ${name}`, `The earlier Submit of ${name}: ${reason(error)}.`);
    setText($("submitted"), link.open ? `Not submitted: ${reason(error)}` : reason(error), "fault");
  }
  latest = null;
  answered = asked();
}

$("submit").onsubmit = (event) => {
  event.preventDefault();
  submit(false);
};
addEventListener("keydown", ({ key, ctrlKey, metaKey, shiftKey }) => {
  if (key === "Enter" && (ctrlKey || metaKey) && shiftKey) $("submit").requestSubmit();
});
$("submitted").onclick = (event) => {
  const target = targetOf(event);
  if (!["force", "regardless"].includes(target.id)) return;
  submit(target.id === "force", "regardless" in target.dataset);
  draft.editor.focus();
};
link.on(
  "progress",
  ({ task, text }) => task === "submit" && latest && setText($("submitted"), `Submitting. ${text}`),
);
draft.addEventListener(
  "change",
  () => answered && answered !== asked() && setText($("submitted"), ""),
);
