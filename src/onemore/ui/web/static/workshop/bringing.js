// What the pages share that take a paste or a file.

import { notice } from "../panel.js";

let busy = false;

export function tell(lines) {
  const notes = lines.map((textContent) => Object.assign(document.createElement("p"), { className: "note", textContent }));
  document.getElementById("told").replaceChildren(...notes);
}

// One thing at a time.
export async function attempt(work, refused) {
  if (busy) return;
  busy = true;
  notice("");
  await work().catch((error) => refused(error.message));
  busy = false;
}

export function checkSize(blobs, limit) {
  if (blobs.reduce((sum, one) => sum + one.size, 0) > limit) throw new Error(`That is more than ${limit / 1e6} MB; split it up.`);
}

// A file as uploads.py takes it.
export function encoded(blob) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve({ name: blob.name ?? "", data: reader.result.split("base64,")[1] ?? "" });
    reader.onerror = () => reject(new Error(`${blob.name} can't be read; choose it again.`));
    reader.readAsDataURL(blob);
  });
}

// The marks of what the GM has ticked to be replaced.
export const ticked = (form) => new FormData(form).getAll("replace");

document.addEventListener("click", ({ target }) => {
  if (target.matches("[data-tick-all]")) for (const box of target.form.querySelectorAll("[name=replace]")) box.checked = true;
});
