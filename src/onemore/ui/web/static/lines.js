// A form as one command line, so that it is done, refused and undone whole. It starts with
// the `data-line` of the button or the form.
//
// A field named `verb` goes before that, and one named `flags` or `flags-…` holds an option as its
// value. One named `--option` is that option's value. Any other is the next word. Fields that share a
// name are joined by commas, or by the `data-join` around them; the button's own value replaces them.
// With no `names` chosen, it is `all`.
// On a field: `data-prefix` goes before its value, `data-otherwise` stands in when it is empty,
// and it is left out while it equals its `data-was`. If it is then emptied, `data-cleared` is an option to give.
// With `data-lists`, each of its lines is an item of a list.
// On the button or a chosen field, `data-without` lists what to omit. On the button, `data-names-for`
// is an option that takes the names as its value, if it is ticked, and `data-option` is a field to give as the
// option of its name.

const quote = (word) => (/^[\w=,+.-]+$/.test(word) ? word : `'${word.replaceAll("'", `'"'"'`)}'`);

export const lineOf = (words) => words.map((word) => quote(String(word))).join(" ");

function typedIn(field) {
  if (["checkbox", "radio"].includes(field.type) && !field.checked) return "";
  return field.value.replace(/\n/g, "lists" in field.dataset ? "; " : " ").replace(/\s+/g, " ").trim() || (field.dataset.otherwise ?? "");
}

const isChanged = (field) => typedIn(field) !== (field.dataset.was ?? "");
const valueOf = (field) => (isChanged(field) ? (field.dataset.prefix ?? "") + typedIn(field) : "");

// Whether it is a form for changing something, and all is as it was.
export const isUnchanged = (form) => "edits" in form.dataset && ![...form.querySelectorAll("[data-was]")].some(isChanged);

export function lineOfForm(form, button) {
  const without = [button, ...form.querySelectorAll(":checked")].flatMap((one) => one?.dataset.without?.split(" ") ?? []);
  const given = new Map();
  for (const field of form.elements) {
    if (!field.name || without.includes(field.name)) continue;
    const values = given.get(field.name) ?? [];
    if (field === button) given.set(field.name, [field.value]);
    else if (field.tagName !== "BUTTON") given.set(field.name, [...values, valueOf(field)]);
  }
  const joint = form.querySelector("[data-join]")?.dataset.join;
  const emptied = [...form.querySelectorAll("[data-cleared]")].filter((field) => isChanged(field) && !typedIn(field));
  const verb = [], options = emptied.map((field) => field.dataset.cleared), words = [];
  for (const [name, all] of given) {
    const values = all.filter((value) => value && !(name === "flags" && without.includes(value)));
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
