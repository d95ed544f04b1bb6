// The draft: what is in the editor, kept the same as the server's copy.
//
// Each edit has a stamp. Until the server says that it saved that stamp, the browser keeps a copy,
// and takes no text from the server.

import { $, dismiss, element, notify, problem, storage } from "./page.js";

const UNSENT = `unsent ${JSON.stringify(problem)} `;

export class Draft extends EventTarget {
  stamp = "";
  counts = null; // null while they are not known for this text
  origin = { entry: "", entry_text: "" }; // the entry that it came from, and that file's text then
  pythonChosen = false;
  #tab = crypto.getRandomValues(new Uint32Array(2)).join("-");
  #edits = 0;
  #base = "";
  #unsaved = false;
  #backedUp = true;
  #loaded = false;

  constructor(link, editor) {
    super();
    Object.assign(this, { link, editor });
    link.on("draft", (message) => this.#receive(message));
    link.on("saved", (message) => this.#saved(message));
    link.on("open", () => this.#unsaved && this.#send(""));
    link.mayLeave = () => !this.#unsaved || this.#backedUp;
    addEventListener("beforeunload", (event) => link.mayLeave() || event.preventDefault());
    $("python").addEventListener("change", () => this.changed());
    $("name").addEventListener("input", () => this.changed());
  }

  get source() {
    return { text: this.editor.text, python: $("python").value };
  }

  get name() {
    return $("name").value.trim();
  }

  // `why` says what replaced the text, if it was not typing. The server then keeps the old one.
  changed(why = "") {
    this.stamp = `${this.#tab}.${++this.#edits}`;
    this.#unsaved = this.pythonChosen = true;
    this.counts = null;
    this.#backedUp = storage.set(UNSENT + this.#tab, this.#fields(why));
    if (this.link.open) this.#send(why);
    this.dispatchEvent(new Event("change"));
  }

  replace(fields, why) {
    // With no server to keep the old text, the browser does.
    if (why && !this.link.open && this.#unsaved) {
      storage.set(`${UNSENT}${this.stamp}`, this.#fields(""));
    }
    this.#show(fields);
    this.changed(why);
  }

  setPython(version) {
    const select = $("python");
    if (![...select.options].some(({ value }) => value === version)) select.add(element("option", {}, version));
    select.value = version;
  }

  #fields(replacing) {
    const { stamp, origin } = this;
    return { ...this.source, name: $("name").value, ...origin, stamp, base: this.#base, replacing };
  }

  #send(why) {
    this.link.request("edit", this.#fields(why)).catch(({ message }) => {
      if (this.link.open) this.dispatchEvent(new CustomEvent("refused", { detail: message }));
    });
  }

  #show({ text, python, name, entry, entry_text }, undoable = true) {
    this.editor.setText(text, undoable);
    if (python) this.setPython(python);
    if (name && name !== $("name").value) $("name").value = name;
    if (entry !== undefined) this.origin = { entry, entry_text };
  }

  #receive({ draft, counts }) {
    const first = !this.#loaded;
    this.#loaded = true;
    if (!this.#unsaved) {
      const moved = draft.stamp !== this.stamp;
      this.#show(draft, !first);
      this.stamp = this.#base = draft.stamp;
      this.pythonChosen = Boolean(draft.python);
      this.counts = counts;
      this.dispatchEvent(new Event(moved ? "change" : "counted"));
    }
    if (first) this.#recover();
  }

  // What other tabs typed while there was no server, oldest first.
  #recover() {
    const keys = storage.keys().filter((key) => key.startsWith(UNSENT) && key !== UNSENT + this.#tab);
    const edit = (key) => Number(storage.get(key)?.stamp?.split(".")[1]);
    for (const key of keys.sort((a, b) => edit(a) - edit(b))) {
      const unsent = storage.get(key);
      if (typeof unsent?.text === "string" && unsent.text !== this.editor.text) {
        this.replace(unsent, "replaced by text typed with no server");
        notify("recovered", "This is what you typed while the server was away. The draft before it is under Kept drafts.");
      }
      if (this.#backedUp) storage.remove(key);
    }
  }

  #saved({ stamp, counts, unsaved }) {
    if (unsaved) notify("unsaved", `The draft is not saved on disk, only in this browser: ${unsaved}`, {});
    else this.#base = stamp;
    if (stamp !== this.stamp) return;
    if (!unsaved) {
      this.#unsaved = false;
      storage.remove(UNSENT + this.#tab);
      dismiss("unsaved");
    }
    this.counts = counts;
    this.dispatchEvent(new Event("counted"));
  }
}
