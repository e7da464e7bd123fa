// A form as one command line, so that it is done, refused and undone whole. It starts with
// the `data-line` of the button or the form.
//
// A field named `verb` goes before that, and one named `flags` or `flags-…` holds an option as its
// value. One named `--option` is that option's value. Any other is the next word. Fields that share a
// name are joined by commas, or by the `data-join` around them; the button's own value replaces them.
// With no `names` chosen, it is `all`.
// On a field: `data-prefix` goes before its value, `data-otherwise` stands in when it is empty,
// and it is left out while it equals its `data-was`. If it is then emptied, `data-cleared` is an option to give.
// With `data-lists`, each of its lines is an item of a list. With `data-verbatim` it keeps its lines, and
// ends in a break, so that it may be empty and a `\n` in it stays as typed.
// On the button or a chosen field, `data-without` lists what to omit. On the button, `data-names-for`
// is an option that takes the names as its value, if it is ticked, and `data-option` is a field to give as the
// option of its name. A fieldset with a `data-line` is a command of its own, given as its `data-option`
// unless its first field is empty.

import { all, fields, isChoice, isField, maybe } from "./elements.js";

/** @param {string} word */
const quote = (word) => (/^[\w=,+.-]+$/.test(word) ? word : `'${word.replaceAll("'", `'"'"'`)}'`);

/** @param {(string | number)[]} words */
export const lineOf = (words) => words.map((word) => quote(String(word))).join(" ");

/** @param {Field} field */
function typedIn(field) {
  if (isChoice(field) && !field.checked) return "";
  if ("verbatim" in field.dataset) return field.value.trimEnd();
  return field.value.replace(/\n/g, "lists" in field.dataset ? "; " : " ").replace(/\s+/g, " ").trim() || (field.dataset.otherwise ?? "");
}

/** @param {Field} field */
export const isChanged = (field) => typedIn(field) !== (field.dataset.was ?? "");
/** @param {Field} field */
const wordOf = (field) => (isChanged(field) ? (field.dataset.prefix ?? "") + typedIn(field) + ("verbatim" in field.dataset ? "\n" : "") : "");

// The options that are chosen or filled in there, a word each.
/** @param {HTMLElement} within */
export const optionsIn = (within) =>
  fields(within, '[name^="flags"], [name^="--"]').filter(typedIn).map((field) => (field.name.startsWith("--") ? `${field.name}=${typedIn(field)}` : field.value));

// Whether it is a form for changing something, and all is as it was.
/** @param {HTMLFormElement} form */
export const isUnchanged = (form) => "edits" in form.dataset && !fields(form, "[data-was]").some(isChanged);

/** @param {HTMLFormElement} form @param {HTMLElement | null} button */
export function lineOfForm(form, button) {
  const without = [button, ...all(form, ":checked")].flatMap((one) => one?.dataset.without?.split(" ") ?? []);
  /** @type {Map<string, string[]>} */
  const given = new Map();
  for (const field of form.elements) {
    if (field instanceof HTMLFieldSetElement && field.dataset.line) {
      const { line, option = "" } = field.dataset, [first] = fields(field, "[name]");
      if (typedIn(first) && !without.includes(option)) given.set(option, [`${line} ${lineOf([...optionsIn(field), "--", typedIn(first)])}`]);
    }
    if (!(isField(field) || field instanceof HTMLButtonElement) || !field.name || without.includes(field.name) || field.closest("fieldset[data-line]")) continue;
    const values = given.get(field.name) ?? [];
    if (field === button) given.set(field.name, [field.value]);
    else if (isField(field)) given.set(field.name, [...values, wordOf(field)]);
  }
  const joint = maybe(form, "[data-join]")?.dataset.join;
  const emptied = fields(form, "[data-cleared]").filter((field) => isChanged(field) && !typedIn(field));
  const verb = [], options = emptied.flatMap((field) => field.dataset.cleared ?? []), words = [];
  for (const [name, typed] of given) {
    const values = typed.filter((value) => value && !(name === "flags" && without.includes(value)));
    const joined = values.join(joint ?? ",");
    if (name === "verb") verb.push(joined);
    else if (name.startsWith("flags")) options.push(...values);
    else if (name === "names" && !joint) words.push(joined || "all");
    else if (joined && name.startsWith("--")) options.push(`${name}=${joined}`);
    else if (joined && name === button?.dataset.option) options.push(`--${name}=${joined}`);
    else if (joined) words.push(joined);
  }
  const namesFor = button?.dataset.namesFor;
  if (namesFor) {
    const names = words.shift();
    if (options.includes(namesFor)) options[options.indexOf(namesFor)] += `=${names}`;
  }
  const rest = words.some((word) => word.startsWith("-")) ? [...options, "--", ...words] : [...words, ...options];
  return [...verb, button?.dataset.line ?? form.dataset.line, lineOf(rest)].filter(Boolean).join(" ");
}
