// The draft: what is in the editor, kept the same as the server's copy.
//
// Each edit has a stamp. Until the server says that it saved that stamp, the browser keeps a copy,
// and takes no text from the server.

import { Editor } from "./editor.js";
import { Keeper, upgraded } from "./kept.js";
import { link } from "./link.js";
import { $, dismiss, draftKey, notify, storage } from "./page.js";
import { picker } from "./picker.js";

const UNSENT = `unsent ${draftKey} `;

class Draft extends EventTarget {
  stamp = "";
  /** @type {Counts | null} */
  counts = null; // null while they are not known for this text
  origin = { entry: "", entry_text: "" }; // the entry that it came from, and that file's text then
  dialectChosen = false;
  #tab = crypto.getRandomValues(new Uint32Array(2)).join("-");
  #edits = 0;
  #base = "";
  #unsaved = false;
  #unwritten = ""; // the stamp of an edit that the server has, but could not write
  /** @type {Map<string, [key: string, stamp: string]>} */
  #recovered = new Map();
  #backedUp = true;
  #loaded = false;
  #keeper = new Keeper();
  editor = new Editor($("editor"), {
    typed: () => this.changed(),
    restore: (fields) => this.setFields(fields),
  });

  constructor() {
    super();
    link.on("draft", (message) => this.#receive(message));
    link.on("saved", (message) => this.#saved(message));
    link.on("open", () => this.#unsaved && this.#send());
    link.mayLeave = () => (!this.#unsaved || this.#backedUp) && this.#keeper.safe;
    addEventListener("beforeunload", (event) => link.mayLeave() || event.preventDefault());
    const highlight = () => this.editor.highlight(picker.language.highlight);
    highlight();
    picker.addEventListener("change", highlight);
    $("dialect").addEventListener("change", () => this.changed());
    $("name").addEventListener("input", () => this.changed());
  }

  get source() {
    return { text: this.editor.text, dialect: picker.dialect };
  }

  get name() {
    return $("name").value.trim();
  }

  changed() {
    this.#keeper.watch(this.#fields());
    this.stamp = `${this.#tab}.${++this.#edits}`;
    this.#unsaved = this.dialectChosen = true;
    this.counts = null;
    if (link.open) this.#send();
    this.#backedUp = storage.set(UNSENT + this.#tab, { ...this.#fields(), time: Date.now() });
    this.dispatchEvent(new Event("change"));
  }

  /**
   * With `why`, the old text goes to Kept drafts however little it differs.
   * @param {Replacement} fields
   * @param {string} why
   */
  replace(fields, why) {
    const keeping = why && fields.text !== this.editor.text;
    if (keeping) this.#keeper.keep(this.#fields(), why);
    this.#show(fields);
    if (keeping) this.#keeper.restart(this.#fields());
    this.changed();
  }

  #fields() {
    const { stamp, origin } = this;
    return { ...this.source, name: $("name").value, ...origin, stamp, base: this.#base };
  }

  #send() {
    const { stamp } = this;
    link.request("edit", this.#fields()).catch(({ message }) => {
      if (!link.open || stamp !== this.stamp) return;
      this.counts = {};
      this.dispatchEvent(new Event("counted"));
      this.dispatchEvent(new CustomEvent("refused", { detail: message }));
    });
  }

  /**
   * Set all but the text. What is not given stays.
   * @param {Partial<DraftFields>} fields
   */
  setFields({ dialect, name, entry, entry_text = "" }) {
    if (dialect) picker.dialect = dialect;
    if (name && name !== $("name").value) $("name").value = name;
    if (entry !== undefined) this.origin = { entry, entry_text };
  }

  /** @param {Replacement} fields */
  #show(fields, undoable = true) {
    const now = () => ({ dialect: picker.dialect, name: $("name").value, ...this.origin });
    const before = now();
    this.setFields(fields);
    this.editor.setText(fields.text, undoable ? [before, now()] : undefined);
  }

  /** @param {Messages["draft"]} message */
  #receive({ draft, counts }) {
    const first = !this.#loaded;
    const moved = draft.stamp !== this.stamp;
    this.#loaded = true;
    if (this.#unsaved && this.#unwritten === this.stamp && moved) {
      this.#keeper.keep(this.#fields(), "typed in another tab");
      this.#unsaved = false;
      storage.remove(UNSENT + this.#tab);
    }
    if (!this.#unsaved) {
      this.#show(draft, !first);
      if (moved || first) this.#keeper.restart(this.#fields());
      this.stamp = this.#base = draft.stamp;
      this.dialectChosen = Boolean(draft.dialect);
      this.counts = counts;
      this.dispatchEvent(new Event(moved ? "change" : "counted"));
    }
    if (first) this.#recover();
  }

  // What other tabs typed and no server saved, oldest first. The copies stay until one has.
  #recover() {
    const keys = storage
      .keys()
      .filter((key) => key.startsWith(UNSENT) && key !== UNSENT + this.#tab);
    const copies = keys
      .map((key) => ({ key, copy: upgraded(storage.get(key)) }))
      .filter(({ copy }) => typeof copy?.text === "string");
    for (const { key, copy } of copies.sort((a, b) => a.copy.time - b.copy.time)) {
      if (copy.text !== this.editor.text)
        notify("recovered", "This text was typed earlier, and had been kept only in this browser.");
      this.replace(copy, "before text came back from the browser");
      this.#recovered.set(this.stamp, [key, copy.stamp]);
    }
  }

  /** @param {Messages["saved"]} message */
  #saved({ stamp, counts, unsaved }) {
    if (unsaved)
      notify("unsaved", `The draft is not saved on disk, only in this browser: ${unsaved}`, {});
    else this.#base = stamp;
    const [key, copied] = this.#recovered.get(stamp) ?? [];
    if (key && !unsaved && storage.get(key)?.stamp === copied) storage.remove(key);
    if (stamp !== this.stamp) return;
    this.#unwritten = unsaved ? stamp : "";
    if (!unsaved) {
      this.#unsaved = false;
      storage.remove(UNSENT + this.#tab);
      dismiss("unsaved");
    }
    this.counts = counts;
    this.dispatchEvent(new Event("counted"));
  }
}

export const draft = new Draft();
