// Taking a character in; and where no PDF can be made, the browser prints the page.

import { whenChosen } from "../choosing.js";
import { newKey, post } from "../server.js";
import { attempt, checkSize, encoded, tell } from "./bringing.js";

document.querySelector("[data-print]")?.addEventListener("click", () => print());

const form = document.getElementById("arriving");

async function bringIn([file]) {
  checkSize([file], 5e6);
  tell((await post("character", { file: await encoded(file), name: form.elements.called.value, key: newKey() })).log);
  form.elements.called.value = "";
}

if (form) whenChosen(form.querySelector("[type=file]"), (files) => attempt(() => bringIn(files), (why) => tell([why])));
form?.addEventListener("submit", (event) => event.preventDefault());
