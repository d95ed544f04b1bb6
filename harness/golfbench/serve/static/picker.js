// The language picker. Its value is a dialect: a version of Python, or another language's name.

import { link } from "./link.js";
import { $, element, present, settings } from "./page.js";

const VERSION = /^\d/;

/** It sends "change" whenever the dialect or its language's record may have changed. */
class Picker extends EventTarget {
  #languages = settings.languages;

  constructor() {
    super();
    this.dialect = "3";
    $("dialect").addEventListener("change", () => this.dispatchEvent(new Event("change")));
    link.on("languages", ({ languages }) => {
      if (JSON.stringify(languages) === JSON.stringify(this.#languages)) return;
      this.#languages = languages;
      this.#list(this.dialect);
    });
  }

  get dialect() {
    return $("dialect").value;
  }

  set dialect(dialect) {
    if (dialect !== this.dialect) this.#list(dialect);
  }

  get language() {
    return this.languageOf(this.dialect);
  }

  get #native() {
    return present(this.#languages.find(({ native }) => native));
  }

  /**
   * A draft keeps its language even if the workspace no longer has a record of it.
   * @param {string} dialect
   * @returns {Language}
   */
  languageOf(dialect) {
    if (VERSION.test(dialect)) return this.#native;
    const unknown = { name: dialect, title: dialect, suffix: "", highlight: "", native: false };
    return this.#languages.find(({ name }) => name === dialect) ?? unknown;
  }

  /** @param {string} entry as PROBLEM/FOLDER/NAME */
  fileOf(entry) {
    const folder = entry.split("/")[1];
    return entry + (this.#languages.find(({ name }) => name === folder) ?? this.#native).suffix;
  }

  /**
   * The dialect that a file's suffix names, or else the chosen one.
   * @param {string} filename
   */
  dialectOf(filename) {
    const found = this.#languages.find(({ suffix }) => filename.toLowerCase().endsWith(suffix));
    if (!found || found === this.language) return this.dialect;
    return found.native ? "3" : found.name;
  }

  /** @param {string} chosen */
  #list(chosen) {
    const select = $("dialect");
    const earlier = [...select.options].map(({ value }) => value);
    const versions = ["3", "2", ...earlier, chosen].filter((each) => VERSION.test(each));
    const others = this.#languages.filter(({ native }) => !native).map(({ name }) => name);
    const options = [...new Set([...versions, ...others, chosen])].map((value) => {
      const { title, native } = this.languageOf(value);
      return element("option", { value }, native ? `${title} ${value}` : title);
    });
    select.replaceChildren(...options);
    select.value = chosen;
    this.dispatchEvent(new Event("change"));
  }
}

export const picker = new Picker();
