// The editor. The server draws the form afresh from what is in it, and a reload loses nothing.
// A draft remembers the `basis` that it was made from, so that it never replaces newer work unseen.

import { shelf } from "../drafts.js";
import { morph } from "../morph.js";
import { notice } from "../panel.js";
import { post } from "../server.js";
import { once } from "../taps.js";

const TYPING = 350;
const form = document.getElementById("editor");
const KEPT = form && `${shelf(form)} ${form.dataset.section} ${form.dataset.id}`;
const fields = (place) => [...form.querySelectorAll(`${place} [name]`)].filter((one) => one.type !== "checkbox" || one.checked);
const valuesIn = (place) => Object.fromEntries(fields(place).map((one) => [one.name, one.value]));
const send = (action, body) => post(`homebrew/${action}`, { section: form.dataset.section, id: form.dataset.id, ...body });
const show = (parts) => Object.entries(parts).forEach(([id, html]) => morph(document.getElementById(id), html));
let typing, finished = false;

function forget() {
  finished = true;
  sessionStorage.removeItem(KEPT);
}

// Gives a function that draws the element again. Calls take turns, and an answer that typing has
// overtaken is asked for afresh.
function drawer(id, action, read) {
  const element = document.getElementById(id);
  let turn = Promise.resolve(), waiting = 0;
  async function draw(more) {
    if (!more && waiting > 1) return;
    let sent, answer;
    do answer = await send(action, { fields: JSON.parse((sent = JSON.stringify(read()))), ...more });
    while (sent !== JSON.stringify(read()));
    show(answer.parts);
  }
  return (more) => {
    waiting++;
    element.dataset.drawing = "";
    turn = turn.then(() => draw(more)).catch((error) => notice(error.message));
    return (turn = turn.then(() => --waiting || delete element.dataset.drawing));
  };
}

function edit() {
  const drawFields = drawer("fields", "draw", () => valuesIn("#fields"));
  const drawScratch = form.querySelector("#scratch") ? drawer("scratch", "try", () => ({ ...valuesIn("#fields"), ...valuesIn("#scratch") })) : async () => {};
  const stored = JSON.stringify(valuesIn("#fields")), banner = document.getElementById("draft");
  let { basis } = form.dataset;

  function remember() {
    const fields = valuesIn("#fields");
    if (finished || JSON.stringify(fields) === stored) sessionStorage.removeItem(KEPT);
    else sessionStorage.setItem(KEPT, JSON.stringify({ basis, fields, at: Date.now() }));
  }

  async function redraw(more) {
    await drawFields(more);
    remember();
    drawScratch();
  }

  // One made from what is still stored comes back at once; any other waits to be asked for.
  function offer(draft) {
    const when = new Date(draft.at).toLocaleString([], { weekday: "long", hour: "numeric", minute: "2-digit" });
    const [words, back, drop] = banner.querySelectorAll("p, button");
    function restore() {
      words.textContent = `This is your draft of ${when}. It isn't kept yet.`;
      back.hidden = true;
      basis = draft.basis;
      redraw({ fields: draft.fields });
    }
    words.textContent = `You left a draft on ${when}, and this has been changed since. Below is the newer one.`;
    back.addEventListener("click", restore);
    drop.addEventListener("click", () => (forget(), location.reload()));
    banner.hidden = false;
    if (draft.basis === basis) restore();
    else drawScratch();
  }

  async function keep(marks) {
    clearTimeout(typing);
    const { parts } = await send("keep", { fields: valuesIn("#fields"), basis, replace: marks.split(" ") });
    if (!parts) {
      forget();
      return location.assign("/homebrew");
    }
    show(parts);
    const wrong = form.querySelector(parts.stakes ? "#stakes > *" : "[aria-invalid]") ?? form.querySelector("#mistake");
    wrong.closest("details")?.setAttribute("open", "");
    wrong.focus();
    wrong.scrollIntoView({ block: "center" });
  }

  async function tap({ add, remove, move, again }) {
    if (add || remove) await redraw({ add, remove });
    if (add) [...form.querySelectorAll(`[data-row="${add}"]`)].at(-1)?.querySelector("select")?.focus();
    if (remove) form.querySelector(`[data-add="${remove.replace(/\.\d+$/, "")}"]`)?.focus();
    if (move === undefined && again === undefined) return;
    const typed = form.querySelector("#typed");
    await drawScratch({ move: move || (again === undefined ? typed.value : ""), again: again !== undefined });
    if (!move && !form.querySelector("#refusal")) typed.value = "";
  }

  form.addEventListener("input", ({ target }) => {
    if (target.closest("#scratch")) return target.name && drawScratch();
    if (target.dataset.adds) {
      const lines = form.querySelector(`[name="${target.dataset.adds}"]`);
      lines.value = `${lines.value.trim()}\n${target.value}`.trim();
      target.value = "";
    }
    clearTimeout(typing);
    show({ stakes: "" });
    remember();
    typing = setTimeout(redraw, target.matches("select, [type=checkbox]") ? 0 : TYPING);
  });
  form.addEventListener("click", ({ target }) => {
    const data = target.closest("button, a")?.dataset ?? {};
    if ("cancel" in data) forget();
    else if ("store" in data) once(() => keep(data.store));
    else tap(data);
  });
  form.addEventListener("keydown", (event) => event.key === "Enter" && event.target.id === "typed" && tap({ move: "" }));
  form.addEventListener("submit", (event) => event.preventDefault());

  const kept = JSON.parse(sessionStorage.getItem(KEPT));
  if (kept) offer(kept);
  else drawScratch();
}

if (form) edit();
