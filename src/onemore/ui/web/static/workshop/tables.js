// Sends a paste or a file to be read, and the same bytes again when the GM accepts.

import { whenChosen } from "../choosing.js";
import * as drafts from "../drafts.js";
import { notice } from "../panel.js";
import { ask, get, request } from "../server.js";
import { attempt, checkSize, tell } from "./bringing.js";
import { redraw } from "./redraw.js";

const [form, told, understood] = ["source", "told", "understood"].map((id) => document.getElementById(id));
let source;

const posted = (action, fields) => [`/page/tables/${action}?${new URLSearchParams({ file: source.file, ...fields })}`, { method: "POST", body: source.body }];

async function show(which) {
  understood.innerHTML = await (await request(...posted("read", { which }))).text();
}

// Why it can't be read stays on the page, as the GM needs it while mending the text.
function read(blob, file) {
  return attempt(
    async () => {
      tell([]);
      understood.replaceChildren();
      checkSize([blob], form.dataset.limit);
      source = { body: await blob.arrayBuffer(), file };
      await show(0);
      understood.focus();
    },
    (why) => tell([why]),
  );
}

async function accept(accepting) {
  const { log } = await ask(...posted("accept", Object.fromEntries(new FormData(accepting))));
  const which = accepting.elements.which;
  const left = [...(which?.options ?? [])].filter((one) => !one.selected && !("stored" in one.dataset));
  const next = left.find((one) => one.index > which.selectedIndex) ?? left[0];
  understood.replaceChildren();
  tell(log);
  if (next) await show(next.value);
  else if (!source.file) {
    form.reset();
    drafts.forget(form);
  }
  await redraw("/tables", "shelf");
  understood.focus({ preventScroll: true });
  told.scrollIntoView({ block: "center" });
}

// The name was numbered to stand beside its namesake, which one that replaces a table has no need of.
async function choose(place) {
  const { helpful, name } = place.form.elements, going = document.getElementById("going"), table = place.value;
  helpful.disabled = helpful.parentNode.hidden = table !== "mutations";
  if ([name.defaultValue, name.dataset.read].includes(name.value)) name.value = table ? name.dataset.read : name.defaultValue;
  going.replaceChildren();
  const html = table && (await (await get(`/page/tables/replacing?${new URLSearchParams({ table })}`)).text());
  if (table === place.value) going.innerHTML = html;
}

form.elements.text.addEventListener("input", () => {
  understood.replaceChildren(); // it is no longer what the text says
  drafts.keep(form);
});
form.addEventListener("submit", (event) => {
  event.preventDefault();
  read(new Blob([form.elements.text.value]), "");
});
whenChosen(form.querySelector("[type=file]"), ([file]) => read(file, file.name));

understood.addEventListener("submit", (event) => {
  event.preventDefault();
  attempt(() => accept(event.target), notice);
});
// The next table's Accept takes this one's place, so the second half of a double tap lands on it.
understood.addEventListener("click", (event) => event.detail > 1 && event.target.matches("button") && event.preventDefault());
understood.addEventListener("reset", () => understood.replaceChildren());
understood.addEventListener("change", ({ target }) => {
  if (target.name === "which") attempt(() => show(target.value).then(() => understood.querySelector("select").focus()), notice);
  if (target.name === "replaces") choose(target).catch((error) => notice(error.message));
});

drafts.restore(form);
