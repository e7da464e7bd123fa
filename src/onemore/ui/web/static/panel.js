// The panel that slides over a page, and the notice that says why something was refused.

import * as drafts from "./drafts.js";
import { morph } from "./morph.js";
import { get } from "./server.js";

const dialog = document.getElementById("panel");
const body = document.getElementById("panel-body");
const KEPT = `${document.body.dataset.campaign} ${document.body.dataset.path} panel`;
const TYPING = 250;
let showing = null, asked = 0, fading, typing;

export function notice(text) {
  clearTimeout(fading);
  for (const box of document.querySelectorAll(".notice")) {
    box.textContent = dialog.open === dialog.contains(box) ? text : "";
  }
  if (text) fading = setTimeout(notice, 4000 + 50 * text.length, "");
}

// What a command did that left the panel open.
export function tell(lines) {
  document.getElementById("panel-told").textContent = lines.join(" ");
}

function show(path) {
  tell([]);
  showing = path;
  dialog.classList.toggle("wide", !path);
  if (!dialog.open) dialog.showModal();
  (body.querySelector("[autofocus]") ?? body).focus();
  body.scrollTop = 0;
  body.querySelector("[aria-current]")?.scrollIntoView({ block: "center" });
}

export async function open(path) {
  const html = await (await get(`/page/panel/${path}`)).text();
  if (sessionStorage.getItem(KEPT) !== path) drafts.forget(body);
  sessionStorage.setItem(KEPT, path);
  asked++;
  body.innerHTML = html;
  drafts.restore(body);
  show(path);
}

const element = (tag, properties) => Object.assign(document.createElement(tag), properties);

function showUnder(title, elements) {
  body.innerHTML = '<div class="panel-head"><h2 id="panel-title"></h2></div>';
  body.querySelector("h2").textContent = title;
  body.append(...elements);
  show(null);
}

export const showText = (title, textContent) => showUnder(title, [element("pre", { tabIndex: 0, textContent })]);
export const showLines = (title, lines) => showUnder(title, lines.map((textContent) => element("p", { textContent })));

export async function refresh() {
  if (!showing) return;
  const turn = ++asked;
  const html = await get(`/page/panel/${showing}`).then((response) => response.text(), () => null);
  if (html && showing && turn === asked) morph(body, html);
}

export function close() {
  showing = null;
  sessionStorage.removeItem(KEPT);
  drafts.forget(body);
  dialog.close();
  body.replaceChildren();
}

export async function reopen() {
  if (sessionStorage.getItem(KEPT)) await open(sessionStorage.getItem(KEPT)).catch(close);
}

// A field with `data-asks` is part of the panel's address, so the panel is drawn again for its value.
// Choices that share one give a line each.
function follow({ target }) {
  if (!showing || !target.dataset.asks) return;
  const [name, query] = showing.split("?"), asking = new URLSearchParams(query);
  const chosen = [...body.querySelectorAll(`[data-asks="${target.dataset.asks}"]:checked`)];
  asking.set(target.dataset.asks, target.matches("[type=radio], [type=checkbox]") ? chosen.map((one) => one.value).join("\n") : target.value);
  sessionStorage.setItem(KEPT, (showing = `${name}?${asking}`));
  refresh();
}

// Enter sends a field that has a button of its own beside it. Elsewhere there is more to choose.
function moveOn(event) {
  const field = event.target;
  if (event.key !== "Enter" || event.isComposing || !field.matches("form input") || field.closest(".row")?.querySelector("button")) return;
  event.preventDefault();
  const rest = [...field.form.querySelectorAll("input, select, textarea, button, summary")].filter((one) => one.matches("summary") || !one.closest("details:not([open])"));
  rest[rest.indexOf(field) + 1]?.focus();
}

body.addEventListener("change", follow);
body.addEventListener("keydown", moveOn);
dialog.addEventListener("close", () => dialog.open || close());
dialog.addEventListener("mousedown", (event) => event.target === dialog && event.detail < 2 && close());
body.addEventListener("input", (event) => {
  drafts.keep(body);
  clearTimeout(typing);
  if (event.target.matches("textarea, [type=search]")) typing = setTimeout(follow, TYPING, event);
});
