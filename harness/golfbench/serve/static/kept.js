// Texts on their way to Kept drafts. The browser holds each until a server has saved it.

import { link } from "./link.js";
import { draftKey, storage } from "./page.js";

const KEPT = `kept ${draftKey} `;
const MUCH = 20; // characters; or half of a short text
const LEAST = 6;

/**
 * How many characters of `old` are not in `now`, wherever the rest has moved to.
 * @param {string} old
 * @param {string} now
 */
function dropped(old, now) {
  const most = Math.min(old.length, now.length);
  let [start, end] = [0, 0];
  while (start < most && old[start] === now[start]) start++;
  while (end < most - start && old.at(-1 - end) === now.at(-1 - end)) end++;
  const triples = new Map();
  /** @type {(text: string, i: number, change: number) => number} */
  const count = (text, i, change) => {
    const triple = text.slice(i, i + 3);
    return triples.set(triple, (triples.get(triple) ?? 0) + change).get(triple);
  };
  for (let i = start; i < now.length - end; i++) count(now, i, 1);
  let missing = 0;
  for (let i = start; i < old.length - end; i++) if (count(old, i, -1) < 0) missing++;
  return missing;
}

/**
 * A text from the browser's storage. An earlier release stored its dialect as `python`.
 * @param {ReturnType<typeof storage.get>} stored
 */
export function upgraded(stored) {
  const { python, ...fields } = stored ?? {};
  return { dialect: python, ...fields };
}

export class Keeper {
  /** @type {Map<string, object>} */
  #unstored = new Map(); // those that the browser's storage did not take
  #previous = "";
  /** @type {DraftFields | null} */
  #newest = null; // the draft when it was last added to, so that a held Backspace counts as one edit
  /** @type {DraftFields | null} */
  #longest = null; // and at its longest, so that many small replacements do

  constructor() {
    link.on("open", () => {
      const stored = storage
        .keys()
        .filter((key) => key.startsWith(KEPT))
        .sort();
      for (const key of stored) this.#send(key, upgraded(storage.get(key)));
      for (const [key, kept] of this.#unstored) this.#send(key, kept);
    });
  }

  get safe() {
    return !this.#unstored.size;
  }

  /**
   * @param {DraftFields} draft
   * @param {string} why
   */
  keep({ text, dialect, name, entry_text }, why) {
    if (!text.trim() || text === entry_text) return;
    const key = `${KEPT}${Date.now()} ${Math.random()}`;
    const kept = { text, dialect, name, entry_text, why };
    if (!storage.set(key, kept)) this.#unstored.set(key, kept);
    this.#send(key, kept);
  }

  /**
   * The draft is now this, and what it replaced is safe.
   * @param {DraftFields} draft
   */
  restart(draft) {
    this.#newest = this.#longest = draft;
    this.#previous = draft.text;
  }

  /**
   * Call it after every edit. Once much of an earlier text has gone, that text is kept.
   * @param {DraftFields} draft
   */
  watch(draft) {
    const { text } = draft;
    /** @param {DraftFields} old */
    const muchLost = (old) =>
      dropped(old.text, text) >= Math.max(LEAST, Math.min(MUCH, old.text.length / 2));
    const lost = [...new Set([this.#longest, this.#newest])]
      .filter((old) => old !== null)
      .filter(muchLost);
    const alike = lost.length > 1 && dropped(lost[0].text, lost[1].text) < LEAST;
    for (const old of lost.slice(alike ? 1 : 0)) this.keep(old, "before much was deleted");
    if (this.#longest && lost.includes(this.#longest)) this.#longest = null;
    if (this.#newest && lost.includes(this.#newest)) this.#newest = null;
    if (dropped(text, this.#previous)) {
      this.#newest = draft;
      if (text.length >= (this.#longest?.text.length ?? 0)) this.#longest = draft;
    }
    this.#previous = text;
  }

  /**
   * @param {string} key
   * @param {object} kept
   */
  #send(key, kept) {
    const saved = () => {
      storage.remove(key);
      this.#unstored.delete(key);
    };
    link.request("keep", kept).then(saved, () => {}); // it is sent again on the next connection
  }
}
