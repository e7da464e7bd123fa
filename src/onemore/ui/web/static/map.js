// The Map panel, which is loaded when it is first opened: turning it, marking, and adding a map.

import { around, byId, element, targetOf } from "./elements.js";
import "./map-view.js";
import * as panel from "./panel.js";
import { command, newKey, upload } from "./server.js";
import { hold, once } from "./taps.js";

await new Promise((onload) => document.head.append(element("link", { rel: "stylesheet", href: "/static/map.css", onload, onerror: onload })));

/** @param {string} address @param {string | null} [line] a command to give first */
async function turn(address, line) {
  if (line) await command(line, false);
  panel.tell([]);
  await panel.turnTo(address);
}

/** @param {Event} event */
function follow(event) {
  const from = targetOf(event).closest(event.type === "click" ? "button[data-turns]" : "[data-turns]");
  if (from) once(() => turn(from.getAttribute("data-turns") ?? "", from.getAttribute("data-gives")));
}

document.addEventListener("click", follow);
document.addEventListener("tapped", follow);

// Drags may come faster than the panel is redrawn, so each takes the first room that has had none.
/** @type {Set<string>} */
const taken = new Set();
/** @type {Promise<unknown>} */
let marking = Promise.resolve();

document.addEventListener("boxed", (event) => {
  /** @type {[string, string][]} */
  const drags = JSON.parse(targetOf(event).getAttribute("draws") ?? "[]");
  const [line, address] = drags.find(([one]) => !taken.has(one)) ?? [];
  if (!(line && address && event instanceof CustomEvent)) return panel.notice("There is no room left for that box.");
  if (address.includes("how=mark")) taken.add(line);
  marking = marking.then(() => hold(async () => {
    await turn(address, `${line} ${event.detail}`).catch((error) => {
      taken.delete(line);
      throw error;
    });
  }, 0));
});
for (const type of ["click", "tapped", "change"]) {
  document.addEventListener(type, (event) => around(event, "button:not(.zoom *), select, [data-turns]", Element) && taken.clear());
}
document.addEventListener("redrawn", () => panel.refresh()); // where the page itself isn't live

/** @param {(Node | string)[]} nodes */
const say = (...nodes) => document.getElementById("map-pages")?.replaceChildren(...nodes);

/** @template T @param {string} words @param {() => Promise<T>} work */
async function meanwhile(words, work) {
  const before = [...byId("map-pages").childNodes];
  say(element("p", { textContent: words }), element("progress", { ariaLabel: words }));
  try {
    return await work();
  } finally {
    say(...before);
  }
}

/** @param {Blob} file @param {string} name */
async function add(file, name, page = 0) {
  const query = new URLSearchParams({ name, page: String(page), key: newKey() });
  /** @type {{ map: string }} */
  const { map } = await meanwhile(`Adding ${name}…`, () => upload(`maps/add?${query}`, file));
  await turn(`map?who=${map}&how=${/\.json$/i.test(name) ? "" : "mark"}`);
}

// A page's policy lets no picture come from a script, but a canvas may be drawn on.
/** @param {string} base64 */
async function thumbnail(base64) {
  const picture = await createImageBitmap(new Blob([Uint8Array.from(atob(base64), (one) => one.charCodeAt(0))]));
  const canvas = element("canvas", { width: picture.width, height: picture.height });
  canvas.getContext("2d")?.drawImage(picture, 0, 0);
  return canvas;
}

// Adds the file as a map, once the panel is open at `how=add`. Of a PDF, the GM first picks the page.
/** @param {Blob} file @param {string} name */
export async function bring(file, name) {
  if (!/\.pdf$/i.test(name)) return add(file, name);
  /** @type {{ pages: number, likely: { page: number, numbers: number, thumbnail: string }[] }} */
  const { pages, likely } = await meanwhile(`Looking through ${name}…`, () => upload("maps/look", file));
  if (pages === 1) return add(file, name);
  const choices = element("div", { className: "pages" });
  for (const one of likely) {
    const button = element("button", { type: "button", onclick: () => once(() => add(file, name, one.page)) });
    button.append(await thumbnail(one.thumbnail), `Page ${one.page}${one.numbers > 1 ? `: ${one.numbers} numbers` : ""}`);
    choices.append(button);
  }
  const field = element("input", { type: "number", min: "1", max: String(pages), required: true });
  const label = element("label", { className: "field" }), other = element("form", { className: "row" });
  label.append(element("span", { textContent: `Or another page, of ${pages}` }), field);
  other.append(label, element("button", { textContent: "Add it" }));
  other.addEventListener("submit", (event) => {
    event.preventDefault();
    once(() => add(file, name, field.valueAsNumber));
  });
  say(element("h3", { textContent: "Which page has the map?" }), choices, other);
}

document.addEventListener("change", (event) => {
  const field = around(event, "[data-map-file]", HTMLInputElement), file = field?.files?.[0];
  if (field && file) hold(() => bring(file, file.name).finally(() => (field.value = "")));
});
