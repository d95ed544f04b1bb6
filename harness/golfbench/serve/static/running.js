// Submit and Run. What each says is about the text that was sent, so an edit dims or clears it.

import { $, problem, remember, setHtml, setText } from "./page.js";

export function offerSubmit(link, draft) {
  const asked = () => JSON.stringify([draft.source, draft.name]);
  let waiting = false;
  let answered = null; // what the message is about

  async function submit(force, regardless = false) {
    if (waiting) return;
    const [{ source, name }, sent] = [draft, asked()];
    waiting = true;
    answered = null;
    setText($("submitted"), "Submitting: the deep check may take up to 30 s.");
    try {
      const reply = await link.request("submit", { ...source, name, technique: $("technique").value, force, regardless });
      setHtml($("submitted"), reply.html);
      if (asked() !== sent) {
        $("submitted").firstElementChild.prepend("Before your last edit: ");
        for (const button of $("submitted").querySelectorAll("button")) button.disabled = true;
      } else if (reply.entry) {
        draft.replace({ text: reply.text, entry: reply.entry, entry_text: reply.text }, "");
      }
      if (reply.entry) $("technique").value = "";
    } catch ({ message }) {
      setText($("submitted"), link.open ? `Not submitted: ${message}` : message, "fault");
    }
    waiting = false;
    answered = asked();
  }

  $("submit").onsubmit = (event) => (event.preventDefault(), submit(false));
  $("submitted").onclick = ({ target }) => {
    if (!["force", "regardless"].includes(target.id)) return;
    submit(target.id === "force", "regardless" in target.dataset);
    draft.editor.focus();
  };
  link.on("progress", ({ task, text }) => task === "submit" && setText($("submitted"), `Submitting. ${text}`));
  draft.addEventListener("change", () => answered && answered !== asked() && setText($("submitted"), ""));
}

export function offerRun(link, draft) {
  let latest = 0;
  let ran = null;
  const dim = () => $("ran").classList.toggle("stale", ran !== JSON.stringify(draft.source));
  remember(`run ${JSON.stringify(problem)}`, [$("arguments"), $("stdin")]);

  $("run").onsubmit = async (event) => {
    event.preventDefault();
    const turn = ++latest;
    ran = JSON.stringify(draft.source);
    setText($("ran"), "Running…");
    dim();
    try {
      const { html } = await link.request("run", { ...draft.source, arguments: $("arguments").value, stdin: $("stdin").value });
      if (turn === latest) setHtml($("ran"), html);
    } catch ({ message }) {
      if (turn === latest) setText($("ran"), message, "fault");
    }
  };
  $("run").onkeydown = ({ key, ctrlKey, metaKey }) => {
    if (key === "Enter" && (ctrlKey || metaKey)) $("run").requestSubmit();
  };
  $("use-failure").onclick = ({ target }) => {
    [$("arguments").value, $("stdin").value] = [target.value, ""];
    $("running").open = true;
    $("run").requestSubmit();
  };
  draft.addEventListener("change", dim);
  link.on("stale", () => ((ran = null), dim()));
}
