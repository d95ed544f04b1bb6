// Types that the scripts in serve/static/ share. Only the type checker reads this folder.

/** What app.py puts in each page. */
interface Settings {
  root: string;
  workspace: string;
  draft: string | null;
  languages: Language[];
  maxSource: number;
  maxRequest: number;
}

/** `LanguageFacts` of live/messages.py. */
interface Language {
  name: string;
  title: string;
  suffix: string;
  highlight: string;
  native: boolean;
}

/** The elements of pages/*.html that are used as more than an HTMLElement, by id. */
interface Elements {
  arguments: HTMLTextAreaElement;
  budget: HTMLInputElement;
  case: HTMLFormElement;
  "case-arguments": HTMLTextAreaElement;
  "case-expected": HTMLTextAreaElement;
  dialect: HTMLSelectElement;
  escape: HTMLInputElement;
  exported: HTMLTextAreaElement;
  file: HTMLInputElement;
  match: HTMLSelectElement;
  "may-pack": HTMLInputElement;
  more: HTMLDetailsElement;
  name: HTMLInputElement;
  new: HTMLFormElement;
  options: HTMLDetailsElement;
  problems: HTMLTableElement;
  progress: HTMLProgressElement;
  query: HTMLInputElement;
  ranges: HTMLInputElement;
  run: HTMLFormElement;
  score: HTMLSelectElement;
  searching: HTMLDetailsElement;
  stdin: HTMLTextAreaElement;
  submit: HTMLFormElement;
  table: HTMLTextAreaElement;
  technique: HTMLInputElement;
  template: HTMLInputElement;
  "template-ranges": HTMLInputElement;
}

type ElementWithId<Id> = Id extends keyof Elements ? Elements[Id] : HTMLElement;
type Field = HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement;

/** `SavedDraft` of drafts.py. */
interface DraftFields {
  text: string;
  dialect: string;
  name: string;
  entry: string;
  entry_text: string;
  stamp: string;
}

/** A text for the editor, and those of the draft's other fields that change with it. */
type Replacement = Partial<DraftFields> & { text: string };
type Unit = "bytes" | "chars";
type Lengths = Partial<Record<Unit, number>>;
type Counts = Lengths & { codec?: string; trim?: { what: string; text: string } | null };
type Tool = "shorten" | "fill" | "pack" | "search";

/** One shorter source that a tool found. */
interface Step {
  tool: Tool;
  dialect: string;
  before: string;
  after: string;
}

/** As in live/messages.py. */
interface CaseResult {
  number: number;
  verdict: string;
  got: string;
  printed: string;
  errors: string;
  picture: { svg: string; alt: string } | null;
}

interface Panel {
  html: string;
}

/** What the server sends unasked (see desk.py), by kind. `Link` adds "open" and "closed". */
interface Messages {
  open: object;
  closed: object;
  aside: Panel;
  conflict: object;
  draft: { draft: DraftFields; counts: Counts };
  failing: { stamp: string; html: string };
  history: Panel & { files?: Record<string, string> };
  job: Panel & {
    job: { tool: Tool; state: string; status: string; budget: number; seconds: number } | null;
  };
  judging: { text: string };
  languages: { languages: Language[] };
  list_cases: Panel;
  loading: { panel: string; text: string };
  problems: { rows: string; summary: string };
  progress: { task: string; text: string };
  question: Panel & { title?: string; python?: string; table?: string };
  ranking: Panel & { best_in?: Record<string, Lengths> };
  renamed: object;
  rules: Panel;
  saved: { stamp: string; counts: Counts; unsaved?: string };
  stale: object;
  tabs: { count: number };
  tried: { stamp: string; results: CaseResult[]; done?: boolean };
  verdict: { verdict: string; stamp?: string; html?: string; notes?: string[] };
  warning: { text: string };
}

/** What each action of actions.py replies. */
interface Replies {
  decode: { text: string };
  edit: object;
  edit_case: { said: string };
  edit_problem: { said: string };
  encode: { data: string };
  export: { text: string };
  fit_in: { text: string };
  judge_again: object;
  keep: object;
  new: { problem: string };
  preview: Panel;
  revisit: object;
  run: { html: string };
  start: object;
  stop: object;
  stop_run: object;
  submit: { html: string; said: string; name: string; entry: string | null; text: string };
  turn_to: object;
  unpack: { text: string };
}
