// The Campaigns page: `data-shelf` names what a button asks of the shelf.

import { whenChosen } from "./choosing.js";
import { morph } from "./morph.js";
import { notice } from "./panel.js";
import { get, post, upload } from "./server.js";
import { hold, once } from "./taps.js";

async function show({ go, told }) {
  if (go) return;
  const fresh = new DOMParser().parseFromString(await (await get("/campaigns")).text(), "text/html");
  for (const part of fresh.querySelectorAll("#shelf, #campaign")) morph(document.getElementById(part.id), part.innerHTML);
  notice(told ?? "");
}

document.addEventListener("click", ({ target }) => {
  const data = target.closest("[data-shelf]")?.dataset;
  if (data) once(() => post(`campaigns/${data.shelf}`, JSON.parse(data.body)).then(show));
});

document.addEventListener("submit", (event) => {
  const { dataset, elements } = event.target;
  event.preventDefault();
  once(() => post("campaigns/rename", { id: dataset.rename, name: elements.name.value }).then(show));
});

const chooser = document.querySelector("[data-import]");
if (chooser) {
  whenChosen(chooser, ([file]) => hold(() => upload(`campaigns/import?file=${encodeURIComponent(file.name)}`, file).then(show)));
}

history.replaceState(null, "", "/campaigns"); // the GM's link leaves the address bar
