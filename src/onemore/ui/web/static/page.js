// What a tap does, on every page. `data-line` gives a command, `data-panel` opens a panel, and
// `data-post` is for seats and starting. Elements with `data-part` are kept live by the socket.

import { all, around, byId, fields, find, formOf, maybe } from "./elements.js";
import { showSlip } from "./handouts.js";
import "./keyboard.js";
import { isUnchanged, lineOf, lineOfForm } from "./lines.js";
import { morph } from "./morph.js";
import * as panel from "./panel.js";
import { prompt } from "./prompt.js";
import { arrange, bring, rolls, takeUp } from "./questions.js";
import { command, getPage, listen, newKey, post, upload } from "./server.js";
import { notePlaces, wasAimedAtAnother } from "./steady.js";
import { attempt, face, hold, isWorking, once } from "./taps.js";

const { body, documentElement: root } = document;
const isLive = Boolean(document.querySelector("[data-part]"));
const OWN_DICE = `own dice ${body.dataset.as}`;
const ownDice = () => localStorage.getItem(OWN_DICE) === "true";

function showOwnDice() {
  body.classList.toggle("real", ownDice());
  for (const box of all(document, "[data-real]", HTMLInputElement)) box.checked = ownDice();
}

// Of a seat's several sheets, such as a hireling's, one shows at a time.
function showSheet(name = sessionStorage.getItem("sheet")) {
  const tabs = all(document, "[data-sheet]");
  if (name === null || !tabs.some((tab) => tab.dataset.sheet === name)) return;
  sessionStorage.setItem("sheet", name);
  for (const tab of tabs) tab.setAttribute("aria-pressed", String(tab.dataset.sheet === name));
  for (const sheet of all(document, "#sheets > .sheet")) sheet.hidden = sheet.dataset.key !== name;
}

// The server remembers it only while it runs, and by the seat.
const tellOwnDice = async () => post("own-dice", { own: ownDice() });

const wanted = { asked: false, up: false };

// A page that isn't the table still says when it is wanted there, and `data-follows` keeps it fresh.
/** @param {News} news */
function glance({ changed, parts }) {
  const called = document.getElementById("called");
  if (parts.questions !== undefined) wanted.asked = parts.questions.includes("<form");
  if (parts.turn !== undefined) wanted.up = parts.turn.includes("data-up");
  if (called) {
    called.hidden = !(wanted.asked || wanted.up);
    find(called, "a").textContent = wanted.asked ? "A question is waiting for you" : "You are up";
  }
  if (changed && document.querySelector("[data-follows]")) redraw().catch(() => {});
  if (changed && maybe(document, "#panel [data-read]")) panel.refresh();
}

const beckoning = () => all(document, "[data-beckons]").map((one) => one.dataset.beckons);

// What `data-beckons`, as a room or a fight does, is scrolled to when it is new and starts out of sight.
/** @param {(string | undefined)[]} before */
function beckon(before) {
  const now = all(document, "[data-beckons]").find((one) => !before.includes(one.dataset.beckons));
  const top = now?.getBoundingClientRect().top ?? 0;
  if (top < 0 || top > innerHeight / 2) now?.scrollIntoView();
}

// A question comes before a player's turn, and hides it.
const turnInSight = () => maybe(document, "main:not(.with-questions) [data-up]")?.dataset.up;

// Buzzes, where a phone can, and says why if a panel is in the way.
/** @param {number[]} pattern @param {string} why */
function call(pattern, why) {
  if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(pattern);
  if (document.querySelector("dialog[open]")) panel.notice(why);
}

/** @param {News} news */
function update({ changed, parts }) {
  const beckoned = beckoning();
  const questions = byId("questions");
  const answering = questions.contains(document.activeElement);
  const before = questions.querySelector("form"), turn = turnInSight();
  if (Object.keys(parts).length) notePlaces();
  for (const [id, html] of Object.entries(parts)) {
    morph(byId(id), html);
    byId("main").classList.toggle(`with-${id}`, html.trim() !== "");
  }
  if ("questions" in parts) arrange();
  const asked = maybe(questions, ".front");
  if (answering && !asked?.contains(document.activeElement)) asked?.focus({ preventScroll: true });
  if (asked && !before && !isWorking() && body.dataset.as === "player") call([60], "A question is waiting for you behind this.");
  else if (![undefined, turn].includes(turnInSight())) {
    call([120, 80, 120], "You are up.");
    showSheet(maybe(document, "[data-up]")?.dataset.who);
  }
  showOwnDice();
  showSheet();
  beckon(beckoned);
  if (changed) panel.refresh();
}

/** @param {News} message */
function hear(message) {
  const { handouts, ...parts } = message.parts;
  (isLive ? update : glance)({ ...message, parts });
  if (handouts !== undefined && document.getElementById("handouts")) {
    morph(byId("handouts"), handouts);
    if (showSlip() && message.changed && navigator.userActivation?.hasBeenActive) navigator.vibrate?.([60]);
  }
  // That part comes with the first message, and with every change of seat.
  if ("welcome" in message.parts) tellOwnDice().catch(() => {});
}

/** @param {boolean} is */
function online(is) {
  if (is && body.classList.contains("cut-off")) tellOwnDice().catch(() => {});
  body.classList.toggle("cut-off", !is);
  byId("offline").textContent = is ? "" : "Offline. Trying again…";
}

const reconnect = document.getElementById("menu") ? listen(hear, online) : () => {};

async function redraw() {
  const fresh = await getPage(location.pathname + location.search);
  morph(byId("main"), byId("main", fresh).innerHTML);
  document.dispatchEvent(new Event("redrawn"));
}

/** @param {string} line @param {File} file @returns {Promise<Reply>} */
function withPicture(line, file) {
  panel.tell(["Sending the picture…"]);
  const body = new Blob([JSON.stringify({ line, key: newKey(), name: file.name }), "\n", file]);
  return upload("journal/picture", body).finally(() => panel.tell([]));
}

// `data` is that of the button: `data-auto` has the program roll, `data-shows` heads what is told,
// `data-stay` keeps the panel open, and `data-goes` is the page to go to once it is done.
/** @param {string} line @param {{ auto?: string, goes?: string, shows?: string, stay?: string, typed?: boolean }} data @param {File} [picture] */
async function give(line, { auto, goes, shows, stay, typed } = {}, picture = undefined) {
  const reply = await (picture ? withPicture(line, picture) : command(line, ownDice() && auto === undefined, typed));
  bring(reply.opened);
  if (stay === undefined || reply.pending.some((one) => one.yours && reply.opened.includes(one.id))) panel.close();
  else panel.tell(reply.log);
  if (shows) panel.showLines(shows, reply.log);
  else if (reply.text) panel.showText(line, reply.text);
  if (goes) location.assign(goes);
  else if (!isLive) await redraw();
  return reply;
}

/** @param {HTMLFormElement} form @param {HTMLElement | null} button */
async function submit(form, button) {
  const chooser = maybe(form, "[data-picture]", HTMLInputElement), picture = chooser?.files?.[0], most = Number(chooser?.dataset.limit);
  if (picture && picture.size > most) throw new Error(`A picture can have ${most / 1e6} MB at most; scale it down.`);
  if (isUnchanged(form) && !picture) return panel.close();
  const line = lineOfForm(form, button);
  if ("sit" in form.dataset) {
    await post("sit", { character: "" }).then(reconnect);
    sessionStorage.removeItem("sheet"); // so that the newcomer's shows
  }
  await give(line, { ...form.dataset, ...button?.dataset }, picture);
  if ("stay" in form.dataset) form.reset();
}

// One roll may settle another, as when its target falls.
/** @param {boolean} theirs */
async function rollAll(theirs) {
  /** @type {Question[] | undefined} */
  let pending;
  for (const roll of rolls(theirs)) {
    if (roll.line && (!pending || pending.some((one) => one.id === roll.question))) ({ pending } = await give(roll.line, roll));
  }
}

/** @param {string} action @param {DOMStringMap} data */
async function send(action, { body: json = "{}", stay }) {
  await post(action, JSON.parse(json));
  if (stay === undefined) panel.close();
  if (action !== "sit") return;
  sessionStorage.setItem("sheet", JSON.parse(json).character);
  reconnect();
}

/** @param {HTMLButtonElement} button whose value goes into the field that its `data-fills` names */
function fill({ form, dataset, value }) {
  const [field] = fields(form ?? document, `[name="${dataset.fills}"]`);
  field.value = value;
  field.dispatchEvent(new Event("input", { bubbles: true }));
  field.scrollIntoView({ block: "nearest" });
}

function opened() {
  showOwnDice();
  if (maybe(document, "[data-slip]")) showSlip();
}

function switchLights() {
  const dark = root.dataset.theme ? root.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  root.dataset.theme = dark ? "light" : "dark";
  // biome-ignore lint/suspicious/noDocumentCookie: a page on plain http has no cookieStore
  document.cookie = `theme=${root.dataset.theme}; path=/; max-age=31536000; samesite=lax`;
}

document.addEventListener("click", (event) => {
  if (around(event, ".notice")) return panel.notice("");
  const button = around(event, "button[type=button]", HTMLButtonElement);
  if (!button) return;
  const data = button.dataset, { line, panel: path, post: action } = data;
  if (wasAimedAtAnother(event, button)) panel.notice("The page moved just then, so nothing was done.");
  else if (line) once(() => give(line, data));
  else if (path) once(() => panel.open(path).then(opened));
  else if (action) once(() => send(action, data));
  else if (data.dismisses) showSlip(data.dismisses);
  else if (data.fills) fill(button);
  else if (data.sheet) showSheet(data.sheet);
  else if ("rollAll" in data) once(() => rollAll(data.rollAll === "theirs"));
  else if (data.brings) takeUp(data.brings);
  else if ("close" in data) panel.close();
  else if ("lights" in data) switchLights();
  else if ("menu" in data) button.setAttribute("aria-expanded", String(button.getAttribute("aria-expanded") !== "true"));
});

document.addEventListener("submit", (event) => {
  const form = formOf(event);
  if (!("line" in form.dataset)) return;
  event.preventDefault();
  if (!form.dataset.sides) return once(() => submit(form, event.submitter));
  const { who = "" } = form.dataset, typed = maybe(form, "[name=value]", HTMLInputElement);
  const value = (typed?.value ?? event.submitter?.getAttribute("value") ?? "").trim();
  if (typed) typed.value = ""; // the form stays for the next die
  face(form, (id) => give(lineOf(["answer", "--to", id, "--", who, value])));
});

document.addEventListener("change", ({ target }) => {
  if (!(target instanceof HTMLInputElement && "real" in target.dataset)) return;
  localStorage.setItem(OWN_DICE, String(target.checked));
  showOwnDice();
  hold(tellOwnDice, 0);
});

if (isLive) history.replaceState(null, "", body.dataset.path); // a link's token leaves the address bar
const commandLine = maybe(document, "#prompt", HTMLFormElement);
if (commandLine) prompt(commandLine, (line) => attempt(() => give(line, { typed: true })));
showOwnDice();
showSheet();
body.classList.remove("busy");
panel.reopen().then(opened);
