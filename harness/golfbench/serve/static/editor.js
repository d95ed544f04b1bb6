// CodeMirror, set up so that it changes nothing by itself and hides nothing.

import * as cm from "../codemirror/index.js";

/** @typedef {[before: Partial<DraftFields>, after: Partial<DraftFields>]} Swap */

// All but tab, newline and space that has no shape of its own. A lone surrogate is a raw byte.
const INVISIBLE = /[^\P{C}\t\n]|[^\P{Z} ]|\p{Default_Ignorable_Code_Point}|\u2800/gu;
const RAW = 0xdc00;
const ours = cm.Annotation.define(); // a change that was not typed
/** @type {cm.StateEffectType<Swap>} */
const swap = cm.StateEffect.define(); // what changes with the text, such as its language

/** @param {number} code */
function escaped(code) {
  /** @type {(number: number, width: number) => string} */
  const hex = (number, width) => number.toString(16).padStart(width, "0");
  if (code === 13) return "\\r";
  if (code >= RAW + 0x80 && code <= RAW + 0xff) return `\\x${hex(code - RAW, 2)}`;
  return code < 0x80
    ? `\\x${hex(code, 2)}`
    : code < 0x10000
      ? `\\u${hex(code, 4)}`
      : `\\U${hex(code, 8)}`;
}

/**
 * The character for an escape as `escaped` writes it, or null. From \x80 up, it is that one byte.
 * @param {string} typed
 */
export function unescaped(typed) {
  const named = { "\\r": "\r", "\\n": "\n", "\\t": "\t", "\\f": "\f", "\\0": "\0" }[typed];
  const [, kind, digits] = /^\\?([xu])\+?([0-9a-f]{1,8})$/i.exec(typed) ?? [];
  const code = parseInt(digits, 16);
  if (named || !kind) return named ?? null;
  if (kind.toLowerCase() === "x")
    return code > 0xff ? null : String.fromCharCode(code < 0x80 ? code : RAW + code);
  return code > 0x10ffff || (code >= 0xd800 && code < 0xe000) ? null : String.fromCodePoint(code);
}

/** @param {number} code */
function marker(code) {
  const span = document.createElement("span");
  span.className = "odd";
  span.textContent = escaped(code);
  return span;
}

// The clipboard holds only text, so raw bytes and carriage returns that are cut here are
// remembered, and put back when the same text is pasted.
function exactClipboard() {
  /** @param {string} text */
  const blurred = (text) => text.replace(/\p{Cs}|[\ufffd\0\r]/gu, "");
  let copied = "";
  return [
    cm.EditorView.clipboardOutputFilter.of((text) => {
      copied = text;
      return text;
    }),
    cm.EditorView.clipboardInputFilter.of((text) =>
      copied && text.length >= blurred(copied).length && blurred(text) === blurred(copied)
        ? copied
        : text,
    ),
  ];
}

export class Editor {
  #view;
  #language = new cm.Compartment();
  #highlighted = "";
  /** @type {((file: File) => void) | undefined} */
  onFile; // for a file that is dropped on it
  /** @type {(() => void) | undefined} */
  onSelect;

  /**
   * @param {Element} parent
   * @param {object} handlers
   * @param {() => void} handlers.typed
   * @param {(fields: Partial<DraftFields>) => void} handlers.restore after an undo or a redo
   */
  constructor(parent, handlers) {
    const colours = new cm.Compartment();
    const dark = matchMedia("(prefers-color-scheme: dark)");
    const highlighting = () =>
      cm.syntaxHighlighting(dark.matches ? cm.oneDarkHighlightStyle : cm.defaultHighlightStyle);
    /** @type {(text: string) => cm.Command} */
    const typing = (text) => (view) => {
      view.dispatch(view.state.replaceSelection(text), {
        scrollIntoView: true,
        userEvent: "input",
      });
      return true;
    };
    this.#view = new cm.EditorView({
      parent,
      extensions: [
        cm.EditorState.lineSeparator.of("\n"), // so that a carriage return is a character
        cm.history(),
        cm.invertedEffects.of(({ effects }) =>
          effects.filter((each) => each.is(swap)).map(({ value }) => swap.of([value[1], value[0]])),
        ),
        cm.lineNumbers(),
        cm.bracketMatching(),
        cm.highlightWhitespace(),
        cm.highlightSpecialChars({ specialChars: INVISIBLE, render: marker }),
        cm.placeholder("Type your code. It is judged as you type."),
        cm.EditorView.lineWrapping,
        cm.EditorView.contentAttributes.of({ "aria-label": "Source", "aria-describedby": "keys" }),
        exactClipboard(),
        colours.of(highlighting()),
        this.#language.of([]),
        cm.keymap.of([
          { key: "Mod-Enter", run: () => true, shift: () => true }, // the page runs, or submits
          { key: "Mod-s", run: () => true }, // it is saved as it is typed
          { key: "Enter", run: typing("\n"), shift: typing("\n") },
          { key: "Tab", run: typing("\t") },
          { key: "Backspace", run: cm.deleteCharBackwardStrict },
          ...cm.defaultKeymap,
          ...cm.historyKeymap,
        ]),
        cm.EditorView.domEventHandlers({
          drop: ({ dataTransfer }) => {
            const file = dataTransfer?.files[0];
            if (file) this.onFile?.(file);
            return Boolean(file);
          },
        }),
        cm.EditorView.updateListener.of(({ docChanged, selectionSet, transactions }) => {
          if (docChanged || selectionSet) this.onSelect?.();
          const typed = transactions.filter((each) => !each.annotation(ours));
          const swaps = typed.flatMap(({ effects }) => effects.filter((each) => each.is(swap)));
          for (const { value } of swaps) handlers.restore(value[1]);
          if (swaps.length || (docChanged && typed.length)) handlers.typed();
        }),
      ],
    });
    dark.onchange = () => this.#view.dispatch({ effects: colours.reconfigure(highlighting()) });
  }

  /** @param {string} name CodeMirror's for a language; with one that it lacks, the text is plain */
  async highlight(name) {
    if (name === this.#highlighted) return;
    this.#highlighted = name;
    const found = cm.languages.find(({ alias }) => alias.includes(name.toLowerCase()));
    const support = await found?.load().catch(() => undefined); // the server may have stopped
    if (name === this.#highlighted)
      this.#view.dispatch({ effects: this.#language.reconfigure(support?.language ?? []) });
  }

  get text() {
    return this.#view.state.doc.toString();
  }

  /** The text before the selection, in it, and after it. */
  get parts() {
    const { state } = this.#view;
    const { from, to } = state.selection.main;
    return [state.sliceDoc(0, from), state.sliceDoc(from, to), state.sliceDoc(to)];
  }

  /** @param {number} number from 1 */
  goToLine(number) {
    const { doc } = this.#view.state;
    const { from, to } = doc.line(Math.min(number, doc.lines));
    this.#view.dispatch({ selection: { anchor: from, head: to }, scrollIntoView: true });
    this.focus();
  }

  /**
   * It changes only what differs, so the cursor stays, and `typed` is not called.
   * @param {string} text
   * @param {Swap} [fields] all else that an undo must put back; without it, there is no undo
   */
  setText(text, fields) {
    const old = this.text;
    if (old === text && fields?.[0]?.name === fields?.[1]?.name) return;
    const most = Math.min(old.length, text.length);
    let [start, end] = [0, 0];
    while (start < most && old[start] === text[start]) start++;
    while (end < most - start && old.at(-1 - end) === text.at(-1 - end)) end++;
    this.#view.dispatch({
      changes: { from: start, to: old.length - end, insert: text.slice(start, text.length - end) },
      annotations: [
        ours.of(true),
        cm.isolateHistory.of("full"),
        cm.Transaction.addToHistory.of(Boolean(fields)),
      ],
      effects: fields ? swap.of(fields) : [],
      selection: old ? undefined : { anchor: text.length },
      scrollIntoView: Boolean(fields),
    });
  }

  /**
   * Replace the selection, as if the text were typed.
   * @param {string} text
   */
  insert(text) {
    const view = this.#view;
    view.dispatch(view.state.replaceSelection(text), { annotations: cm.isolateHistory.of("full") });
  }

  focus() {
    this.#view.focus();
  }
}
