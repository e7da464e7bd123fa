// Sends a paste or files to be read, and the same bytes again, with the GM's corrections, to be kept.

import { whenChosen } from "../choosing.js";
import * as drafts from "../drafts.js";
import { notice } from "../panel.js";
import { ask, request } from "../server.js";
import { attempt, checkSize, encoded, tell, ticked } from "./bringing.js";
import { redraw } from "./redraw.js";

const [form, told, understood, search] = ["source", "told", "understood", "search"].map((id) => document.getElementById(id));
const TYPING = 200;
let files, typing;

const posted = (more) => ({ method: "POST", body: JSON.stringify({ files, ...more }) });
const refresh = () => redraw(location.pathname + location.search, "adventures", "total", "bestiary");

async function show(kind) {
  understood.innerHTML = await (await request("/page/prep/read", posted({ kind }))).text();
  understood.focus();
}

// Why it can't be read stays on the page, as the GM needs it while mending the text.
function read(blobs) {
  return attempt(
    async () => {
      tell(["Reading…"]);
      understood.replaceChildren();
      checkSize(blobs, form.dataset.limit);
      files = await Promise.all(blobs.map(encoded));
      await show("");
      tell([]);
    },
    (why) => tell([why]),
  );
}

async function keep(kept) {
  const { key, kind } = kept.dataset;
  const changed = [...kept.querySelectorAll(".rows [name]")].filter((one) => (one.type === "checkbox" ? !one.checked : one.value !== one.defaultValue));
  const corrections = Object.fromEntries(changed.map((one) => [one.name, one.value]));
  const { log } = await ask("/page/prep/keep", posted({ key, kind, corrections, replace: ticked(kept) }));
  understood.replaceChildren();
  tell(log);
  if (!files[0].name) {
    form.reset();
    drafts.forget(form);
  }
  await refresh();
  understood.focus({ preventScroll: true });
  told.scrollIntoView({ block: "center" });
}

form.elements.text.addEventListener("input", () => {
  understood.replaceChildren(); // it is no longer what the text says
  drafts.keep(form);
});
form.addEventListener("submit", (event) => {
  event.preventDefault();
  read([new Blob([form.elements.text.value])]);
});
whenChosen(form.querySelector("[type=file]"), read);

understood.addEventListener("submit", (event) => {
  event.preventDefault();
  attempt(() => keep(event.target), notice);
});
understood.addEventListener("reset", () => understood.replaceChildren());
understood.addEventListener("click", ({ target }) => target.dataset.as && attempt(() => show(target.dataset.as), notice));
// Enter ends a correction, and there may be more to make.
understood.addEventListener("keydown", (event) => event.key === "Enter" && event.target.matches("input") && event.preventDefault());

search.addEventListener("submit", (event) => event.preventDefault());
search.addEventListener("input", () => {
  history.replaceState(null, "", `/prep?${new URLSearchParams(new FormData(search))}`);
  clearTimeout(typing);
  typing = setTimeout(() => refresh().catch((error) => notice(error.message)), TYPING);
});

drafts.restore(form);
