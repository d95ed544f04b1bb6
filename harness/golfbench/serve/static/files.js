// Exact bytes in and out: copy, export, download, open, unpack, and characters with no key.

import { draft } from "./draft.js";
import { unescaped } from "./editor.js";
import { link } from "./link.js";
import { $, element, onClick, problem, reason, reveal, settings } from "./page.js";
import { picker } from "./picker.js";

/** @type {(textContent: string, className: string) => void} */
const say = (textContent, className) =>
  reveal(Object.assign($("shared"), { className, textContent }));

/**
 * Wrap `work`, so that the text that it returns, or its error, is shown.
 * @template {unknown[]} Args
 * @param {(...args: Args) => Promise<string | undefined>} work
 * @returns {(...args: Args) => Promise<void>}
 */
const reporting =
  (work) =>
  async (...args) => {
    $("exported").hidden = true;
    if ($("more").contains(document.activeElement)) $("more").querySelector("summary")?.focus();
    $("more").open = false;
    try {
      say((await work(...args)) ?? "", "done");
    } catch (error) {
      say(reason(error), "fault");
    }
  };

async function bytes() {
  const { text } = draft.source;
  if (/^[\0-\x7f]*$/.test(text)) return text; // the same in every encoding, so it needs no server
  const { data } = await link.request("encode", { text });
  return Uint8Array.from(atob(data), (character) => character.charCodeAt(0));
}

/**
 * Browsers allow copying only just after a click, so the clipboard is promised the text at once.
 * @param {Promise<string>} text
 */
async function copy(text) {
  const blob = text.then((whole) => new Blob([whole], { type: "text/plain" }));
  const write = async () => navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
  const [made, copied] = await Promise.allSettled([blob, write()]);
  if (made.status === "rejected") throw made.reason;
  if (copied.status === "rejected")
    throw new Error("The browser did not allow copying; select the text and copy it.");
}

$("copy").onclick = reporting(async () => {
  const { text } = draft.source;
  const asPasted = new TextEncoder().encode(text).length;
  if (/\p{Cs}|\0/u.test(text) || (draft.counts && draft.counts.bytes !== asPasted)) {
    throw new Error(
      "These bytes are not text that a clipboard can carry. Use Download, or a link.",
    );
  }
  await copy(Promise.resolve(text));
  return "Copied the code.";
});

onClick(
  "export",
  reporting(async (format) => {
    say("Judging it…", "note");
    const request = link.request("export", { ...draft.source, name: draft.name || "mine", format });
    await copy(
      request.then(
        ({ text }) => Object.assign($("exported"), { value: text, hidden: false }).value,
      ),
    );
    return format === "post" ? "Copied the post." : "Copied the link.";
  }),
);

$("download").onclick = reporting(async () => {
  const href = URL.createObjectURL(new Blob([await bytes()], { type: "application/octet-stream" }));
  const [name, { suffix }] = [draft.name || problem, picker.language];
  const download = name.toLowerCase().endsWith(suffix) ? name : name + suffix;
  element("a", { href, download }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  return `Downloaded ${download}.`;
});

const open = reporting(async (/** @type {File} */ file) => {
  if (file.size > settings.maxSource) {
    throw new Error(`${file.name}: larger than the limit of ${settings.maxSource >> 20} MiB`);
  }
  const characters = Array.from(new Uint8Array(await file.arrayBuffer()), (byte) =>
    String.fromCharCode(byte),
  );
  const { text } = await link.request("decode", { data: btoa(characters.join("")) });
  const dialect = picker.dialectOf(file.name);
  draft.replace({ text, dialect, entry: "", entry_text: "" }, "before a file was opened");
  draft.editor.focus();
  return `Opened ${file.name}.`;
});
$("open").onclick = () => $("file").click();
$("file").onchange = async () => {
  const file = $("file").files?.[0];
  if (file) await open(file);
  $("file").value = "";
};

$("unpack").onclick = reporting(async () => {
  const { text: packed } = draft.source;
  const { text } = await link.request("unpack", { text: packed });
  if (draft.source.text === packed) draft.replace({ text }, "before it was unpacked");
  draft.editor.focus();
});

const insert = reporting(async () => {
  const character = unescaped($("escape").value.trim());
  if (character === null)
    throw new Error("Write one escape, such as \\r, \\x01, \\xe9 or \\u200b.");
  draft.editor.insert(character);
  draft.editor.focus();
});
$("insert").onsubmit = (event) => {
  event.preventDefault();
  insert();
};
draft.addEventListener("change", () => {
  $("exported").hidden = true;
  $("shared").textContent = "";
});
addEventListener("pointerdown", ({ target }) => {
  if (target instanceof Node && !$("more").contains(target)) $("more").open = false;
});
$("more").onkeydown = ({ key }) => {
  if (key === "Escape") $("more").open = false;
};
draft.editor.onFile = open;
