// Changes to the problem: its settings, its reference, and rulings on inputs that the judge made up.

import { draft } from "./draft.js";
import { link } from "./link.js";
import { $, fieldValue, isChanged, onClick, reason } from "./page.js";
import { say, showPane } from "./panes.js";
import { picker } from "./picker.js";

/**
 * Ask for a change, and say what came of it. Returns whether it was made.
 * @param {HTMLElement} control is dimmed meanwhile
 * @param {"edit_problem" | "edit_case"} action
 * @param {object} fields
 */
export async function change(control, action, fields) {
  if (control.ariaBusy) return false;
  control.ariaBusy = "true";
  try {
    const { said } = await link.request(action, fields);
    say(said ? (control.matches("#settings") ? "Saved." : said) : "Nothing was changed.");
    return true;
  } catch (error) {
    say(reason(error), "fault");
    return false;
  } finally {
    control.ariaBusy = null;
  }
}

/** @param {Field} field */
function setting(field) {
  if (!field.value) return ""; // which gives it its default again
  if (["packages", "io"].includes(field.name)) return field.value.split(/[\s,]+/).filter(Boolean);
  return field.type === "number" ? Number(field.value) : fieldValue(field);
}

/** @param {Field} field keeps its value until the server sends the new form */
function markSaved(field) {
  if (field instanceof HTMLSelectElement)
    for (const option of field.options) option.defaultSelected = option.selected;
  else if (field.type === "checkbox") field.toggleAttribute("checked", Boolean(fieldValue(field)));
  else field.defaultValue = field.value;
}

/** @param {HTMLFormElement} form */
async function save(form) {
  const fields = /** @type {Field[]} */ ([...form.elements]).filter(({ name }) => name);
  const [{ value }] = fields;
  if (form.matches(".ruling"))
    return change(form, "edit_case", { arguments: form.dataset.arguments, expected: value });
  const changed = fields.filter(isChanged).map((field) => [field.name, setting(field)]);
  const { folder, ...settings } = Object.fromEntries(changed);
  const id = form.getAttribute("id") ?? "";
  const language = new FormData(form).get("language");
  const wanted = { reference: { reference: value, language }, assume: { assume: [value] } }[id];
  const made = await change(form, "edit_problem", wanted ?? { folder, settings });
  if (made && id === "assume") form.reset();
  else if (made) fields.forEach(markSaved);
  return made;
}

$("desk").addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (!form.matches("#rules form, .ruling")) return;
  event.preventDefault();
  save(form);
});
onClick("rule", (decision, button) => {
  const { text } = draft.source;
  if (decision !== "reference")
    change(button, "edit_problem", { [decision]: [button.dataset.text] });
  else if (text)
    change(button, "edit_problem", { reference: text, language: picker.language.name });
  else say("The editor is empty.", "fault");
});
onClick("setting", (name) => {
  showPane("rules");
  /** @type {Field | null} */ ($("rules").querySelector(`[name=${name}]`))?.focus();
});
