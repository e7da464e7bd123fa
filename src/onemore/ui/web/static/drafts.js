// What is half typed or chosen, kept by its campaign and its place on the page, so that it outlives a reload.

const isChoice = (field) => ["checkbox", "radio"].includes(field.type);
export const shelf = (root) => `${document.body.dataset.campaign} ${document.body.dataset.path} ${root.id}`;
const fields = (root) => [...root.querySelectorAll(":is(input, select, textarea)[name]")];
const keyOf = (field) => `${field.type} ${field.name} ${field.dataset.prefix ?? ""} ${isChoice(field) ? field.value : ""}`;

export function keep(root) {
  const touched = fields(root).filter((field) => isChoice(field) || field.value !== (field.dataset.was ?? ""));
  const drafts = touched.map((field) => [keyOf(field), isChoice(field) ? field.checked : field.value]);
  sessionStorage.setItem(shelf(root), JSON.stringify(drafts));
}

export function restore(root) {
  const drafts = new Map(JSON.parse(sessionStorage.getItem(shelf(root))));
  for (const field of fields(root)) {
    if (drafts.has(keyOf(field))) field[isChoice(field) ? "checked" : "value"] = drafts.get(keyOf(field));
  }
}

export const forget = (root) => sessionStorage.removeItem(shelf(root));
