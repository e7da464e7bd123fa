// Sends a pack to be read, and the same bytes again, with what the GM lets it replace, to be added.

import { whenChosen } from "../choosing.js";
import { notice } from "../panel.js";
import { ask, request } from "../server.js";
import { attempt, checkSize, encoded, tell, ticked } from "./bringing.js";
import { redraw } from "./redraw.js";

const [field, understood] = ["pack", "understood"].map((id) => document.getElementById(id));
let file;

const posted = (more) => ({ method: "POST", body: JSON.stringify({ file, ...more }) });

// With no file, it is the starter pack. Why one can't be read stays on the page, to mend it by.
function read([chosen]) {
  return attempt(
    async () => {
      tell(["Reading…"]);
      understood.replaceChildren();
      if (chosen) checkSize([chosen], field.dataset.limit);
      file = chosen && (await encoded(chosen));
      understood.innerHTML = await (await request("/page/homebrew/pack/read", posted())).text();
      tell([]);
      understood.focus();
    },
    (why) => tell([why]),
  );
}

async function keep(form) {
  await ask("/page/homebrew/pack/keep", posted({ key: form.dataset.key, replace: ticked(form) }));
  understood.replaceChildren();
  await redraw("/homebrew", "main");
}

whenChosen(field, read);
document.addEventListener("click", ({ target }) => target.matches("[data-starter]") && read([]));
understood.addEventListener("submit", (event) => {
  event.preventDefault();
  attempt(() => keep(event.target), notice);
});
understood.addEventListener("reset", () => understood.replaceChildren());
