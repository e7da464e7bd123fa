// Starts a Forecast and steers it, and follows it until it is done, wherever it was started.

import { all, around, byId, find, formOf, maybe, targetOf } from "../elements.js";
import "../map-view.js";
import { notice, noticeError } from "../panel.js";
import { newKey, post } from "../server.js";
import { attempt, once } from "../taps.js";
import { redraw } from "./redraw.js";

const LOOK_EVERY = 400, LOOK_FOR_FIRST = 150;
const main = byId("main"); // the form comes and goes with the party
const running = () => Boolean(document.querySelector("#going progress"));
let following = false, starting = false;
/** @type {HTMLElement | undefined} */
let shown;

// Each waits for the last, so that quick taps all count, and no old page is drawn over a new one.
let turn = Promise.resolve();
/** @param {() => Promise<unknown>} work */
const inTurn = (work) => (turn = turn.then(work).then(() => {}, noticeError));

async function draw() {
  await redraw(`/forecast${location.search}`, "going", "outcome");
  for (const field of all(main, "#steer input[data-knob]", HTMLInputElement)) {
    if (field.type === "checkbox") field.checked = field.defaultChecked;
    else if (field !== document.activeElement) field.value = field.defaultValue;
  }
  showPicked();
}

// Once for each room, so that the chart stays wherever the GM then scrolls it.
function showPicked() {
  const row = maybe(main, ".rooms [aria-current]"), chart = row?.closest(".rooms");
  if (!(row && chart) || row === shown) return;
  shown = row;
  const { top, bottom } = row.getBoundingClientRect(), frame = chart.getBoundingClientRect();
  if (top < frame.top + row.offsetHeight || bottom > frame.bottom) chart.scrollTop += top - frame.top - frame.height / 2;
}

async function follow() {
  if (following) return;
  following = true;
  while (running()) {
    const wait = byId("outcome").children.length ? LOOK_EVERY : LOOK_FOR_FIRST;
    await new Promise((resolve) => setTimeout(resolve, wait));
    await inTurn(draw);
  }
  following = false;
}

/** @param {string} action @param {object} body */
const ask = (action, body) => inTurn(async () => {
  await attempt(() => post(action, body));
  await draw();
});

/** @param {HTMLFormElement} asking */
async function start(asking) {
  const form = new FormData(asking);
  const { policy, way, rooms: _, ...ahead } = Object.fromEntries(form);
  const rooms = way === "rooms" ? form.getAll("rooms").join(",") : "";
  const details = find(main, "#asking", HTMLDetailsElement);
  details.open = way === "rooms" && !rooms;
  if (details.open) return notice("Choose at least one room.");
  starting = true;
  await ask("forecast", { ahead, policy, rooms });
  starting = false;
  scrollTo(0, 0);
}

/** @param {string | undefined} key */
async function pick(key) {
  if (!key) return;
  history.replaceState(null, "", `?${new URLSearchParams({ room: key })}`);
  await inTurn(draw);
  byId("steer").scrollIntoView({ block: "nearest" });
}

main.addEventListener("submit", (event) => {
  event.preventDefault();
  const form = formOf(event);
  if (form.id === "aim") ask("forecast/aim", Object.fromEntries(new FormData(form)));
  else if (!starting) start(form);
});

main.addEventListener("click", (event) => {
  const { dataset: { step, cancel, store }, parentNode } = targetOf(event);
  const { knob, by, to } = around(event, "button[data-knob]")?.dataset ?? {};
  if (step && parentNode) find(parentNode, "input", HTMLInputElement).stepUp(Number(step));
  // Cancel takes the place of the button that starts, so the second half of a double tap lands on it.
  else if (cancel !== undefined && event.detail < 2) ask("forecast/cancel", {});
  else if (store !== undefined) once(() => ask("forecast/keep", { key: newKey() }));
  else if (knob !== undefined) ask("forecast/turn", { knob, by, to });
  else if (!around(event, "a")) pick(around(event, "tr[data-room]")?.dataset.room);
});

main.addEventListener("change", (event) => {
  const field = around(event, "input[data-knob]", HTMLInputElement);
  if (field) ask("forecast/turn", { knob: field.dataset.knob, to: field.type !== "checkbox" ? field.value : field.checked ? "on" : "" });
  else pick(around(event, "select[data-room]", HTMLSelectElement)?.value);
});

main.addEventListener("tapped", (event) => {
  event.stopPropagation(); // the Map panel would take it for its own
  pick(targetOf(event).closest("[data-turns]")?.getAttribute("data-turns") ?? undefined);
});

new MutationObserver(follow).observe(main, { childList: true, subtree: true });
showPicked();
const asking = maybe(main, "#ahead", HTMLFormElement);
if (asking && location.hash === "#now") {
  history.replaceState(null, "", location.pathname + location.search);
  // From the party's room, which is the first.
  for (const it of ['[value="rooms"]', '[name="rooms"]']) find(asking, it, HTMLInputElement).checked = true;
  start(asking);
} else follow();
