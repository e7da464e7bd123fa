// The panel that slides over a page, and the notice that says why something was refused.

import * as drafts from "./drafts.js";
import { all, around, byId, element, fields, find, isChoice, isField, maybe, targetOf } from "./elements.js";
import { isChanged, optionsIn } from "./lines.js";
import { morph } from "./morph.js";
import { get, messageOf } from "./server.js";

const dialog = find(document, "#panel", HTMLDialogElement);
const body = byId("panel-body");
const KEPT = `${document.body.dataset.campaign} ${document.body.dataset.path} panel`;
const TYPING = 250;
/** @type {string | null} */
let showing = null;
let asked = 0, fading = 0, typing = 0;

/** @param {string} text */
export function notice(text) {
  clearTimeout(fading);
  for (const box of document.querySelectorAll(".notice")) {
    box.textContent = dialog.open === dialog.contains(box) ? text : "";
  }
  if (text) fading = setTimeout(notice, 4000 + 50 * text.length, "");
}

/** @param {unknown} error what was thrown */
export const noticeError = (error) => notice(messageOf(error));

// What a command did that left the panel open.
/** @param {string[]} lines */
export function tell(lines) {
  byId("panel-told").textContent = lines.join(" ");
}

/** @param {string | null} path */
function show(path) {
  tell([]);
  showing = path;
  dialog.classList.toggle("wide", !path);
  if (!dialog.open) dialog.showModal();
  (maybe(body, "[autofocus]") ?? body).focus();
  body.scrollTop = 0;
  body.querySelector("[aria-current]")?.scrollIntoView({ block: "center" });
}

/** @param {string} path */
export async function open(path) {
  const html = await (await get(`/page/panel/${path}`)).text();
  if (path.startsWith("map?")) await import("./map.js"); // a player's first page does without it
  if (sessionStorage.getItem(KEPT) !== path) drafts.forget(body);
  sessionStorage.setItem(KEPT, path);
  asked++;
  body.innerHTML = html;
  drafts.restore(body);
  show(path);
}

/** @param {string} title @param {Element[]} elements */
function showUnder(title, elements) {
  body.innerHTML = '<div class="panel-head"><h2 id="panel-title"></h2></div>';
  find(body, "h2").textContent = title;
  body.append(...elements);
  show(null);
}

/** @param {string} title @param {string} textContent */
export const showText = (title, textContent) => showUnder(title, [element("pre", { tabIndex: 0, textContent })]);
/** @param {string} title @param {string[]} lines */
export const showLines = (title, lines) => showUnder(title, lines.map((textContent) => element("p", { textContent })));

export async function refresh() {
  if (!showing) return;
  const turn = ++asked;
  const html = await get(`/page/panel/${showing}`).then((response) => response.text(), () => null);
  if (html && showing && turn === asked) morph(body, html);
}

// Draws the open panel for another address, in place.
/** @param {string} path */
export async function turnTo(path) {
  if (!dialog.open) return; // it was closed while an answer was on its way
  sessionStorage.setItem(KEPT, (showing = path));
  return refresh();
}

export function close() {
  showing = null;
  sessionStorage.removeItem(KEPT);
  drafts.forget(body);
  dialog.close();
  body.replaceChildren();
}

export async function reopen() {
  const path = sessionStorage.getItem(KEPT);
  if (path) await open(path).catch(close);
}

// A field with `data-asks` is part of the panel's address, so the panel is drawn again for its value.
// Choices that share one give a line each, as do the options of a form that has it.
/** @param {Event} event */
function follow({ target }) {
  const asker = isField(target) ? (target.dataset.asks ? target : target.form) : null;
  if (!showing || !asker?.dataset.asks) return;
  const [name, query] = showing.split("?"), asking = new URLSearchParams(query);
  const chosen = fields(body, `[data-asks="${asker.dataset.asks}"]:checked`).map((one) => one.value);
  const lines = asker instanceof HTMLFormElement ? optionsIn(asker) : isChoice(asker) ? chosen : [asker.value];
  asking.set(asker.dataset.asks, lines.join("\n"));
  turnTo(`${name}?${asking}`);
}

// Enter sends a field that has a button of its own beside it. Elsewhere there is more to choose.
/** @param {KeyboardEvent} event */
function moveOn(event) {
  const field = around(event, "input", HTMLInputElement);
  if (event.key !== "Enter" || event.isComposing || !field?.form || field.closest(".row")?.querySelector("button")) return;
  event.preventDefault();
  const rest = all(field.form, "input, select, textarea, button, summary").filter((one) => one.localName === "summary" || !one.closest("details:not([open])"));
  rest[rest.indexOf(field) + 1]?.focus();
}

// A stray tap beside the panel mustn't lose a long text.
const isHalfWritten = () => fields(body, "[data-verbatim]").some(isChanged);

body.addEventListener("change", follow);
body.addEventListener("keydown", moveOn);
dialog.addEventListener("close", () => dialog.open || close());
dialog.addEventListener("mousedown", (event) => event.target === dialog && event.detail < 2 && !isHalfWritten() && close());
body.addEventListener("input", (event) => {
  drafts.keep(body);
  clearTimeout(typing);
  if (targetOf(event).matches("textarea, [type=search]")) typing = setTimeout(follow, TYPING, event);
});
