// The GM's command line: Tab or a tap completes, the arrows choose, and Up recalls.

import * as drafts from "./drafts.js";
import { ask } from "./server.js";

export function prompt(form, give) {
  const input = form.elements.typed, list = form.querySelector("[role=listbox]");
  const history = [];
  let offers = [], chosen = -1, back = 0;

  function show(found, at = -1) {
    [offers, chosen] = [found, at];
    list.replaceChildren(...offers.map(([, word, help], place) => {
      const item = Object.assign(document.createElement("li"), { id: `suggestion-${place}` });
      item.setAttribute("role", "option");
      item.setAttribute("aria-selected", place === chosen);
      item.append(word, " ", Object.assign(document.createElement("small"), { textContent: help }));
      item.onclick = () => take(place);
      return item;
    }));
    list.hidden = !offers.length;
    input.setAttribute("aria-expanded", !list.hidden);
    input.setAttribute("aria-activedescendant", list.children[chosen]?.id ?? "");
    list.children[chosen]?.scrollIntoView({ block: "nearest" });
  }

  function type(line) {
    input.value = line;
    drafts.keep(form);
    show([]);
  }

  async function suggest() {
    drafts.keep(form);
    const line = input.value;
    const found = line ? await ask(`/page/complete?${new URLSearchParams({ line })}`).catch(() => []) : [];
    if (line === input.value && document.activeElement === input) show(found);
  }

  function take(place) {
    const [before, word] = offers[place];
    type(before + word + (word.endsWith("=") ? "" : " "));
    suggest();
  }

  input.addEventListener("input", suggest);
  input.addEventListener("blur", () => show([]));
  list.addEventListener("mousedown", (event) => event.preventDefault());
  input.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step && offers.length) show(offers, (Math.max(chosen, step < 0 ? 0 : -1) + step + offers.length) % offers.length);
    else if (step) type(history[(back = Math.max(0, Math.min(history.length, back + step)))] ?? "");
    else if (event.key === "Tab" && !event.shiftKey && offers.length) take(Math.max(chosen, 0));
    else if (event.key === "Enter" && chosen >= 0) take(chosen);
    else if (event.key === "Escape") show([]);
    else return;
    event.preventDefault();
  });
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const line = input.value.trim();
    if (!line) return;
    back = history.push(line);
    type("");
    if (!(await give(line)) && !input.value) type(line);
  });
  drafts.restore(form);
  input.disabled = false; // until now, Enter would have reloaded the page
}
