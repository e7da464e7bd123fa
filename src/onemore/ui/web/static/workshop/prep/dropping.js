// Files and folders that are chosen, pasted, or dragged anywhere onto the page.

import { whenChosen } from "../../choosing.js";
import { all } from "../../elements.js";
import { noticeError } from "../../panel.js";

const HIDDEN = /^(\.|~\$|__MACOSX)/;
const NAMED = 5;
export const PICTURE = /\.(png|jpe?g|webp)$/i;

/** @param {File} file @returns {Dropped} */
const named = (file) => ({ name: file.webkitRelativePath || file.name, blob: file });

// A hidden folder or a file that won't open is given by its name alone.
/** @param {FileSystemEntry} entry @returns {Promise<Dropped[]>} */
async function filesIn(entry) {
  const name = entry.fullPath.slice(1);
  if (entry.isFile) {
    return new Promise((resolve) => /** @type {FileSystemFileEntry} */ (entry).file((blob) => resolve([{ name, blob }]), () => resolve([{ name }])));
  }
  if (HIDDEN.test(entry.name)) return [{ name }];
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader(), found = [];
  for (;;) {
    /** @type {FileSystemEntry[] | null} */
    const some = await new Promise((resolve) => reader.readEntries(resolve, () => resolve(null)));
    if (!some?.length) return [...found.flat(), ...(some ? [] : [{ name }])];
    found.push(...(await Promise.all(some.map(filesIn))));
  }
}

// The browser lets go of what was dropped as soon as the event is over, so nothing is awaited first.
/** @param {DataTransfer} transfer */
async function dropped(transfer) {
  const files = [...transfer.items].filter((item) => item.kind === "file").map((item) => {
    const entry = item.webkitGetAsEntry(), file = item.getAsFile();
    return entry?.isDirectory ? filesIn(entry) : file ? [named(file)] : [];
  });
  return (await Promise.all(files)).flat();
}

/** @param {HTMLElement} form with the fields that choose files @param {(files: Dropped[]) => unknown} take */
export function whenDropped(form, take) {
  let depth = 0;
  /** @param {string} type @param {(transfer: DataTransfer) => number} deeper */
  function on(type, deeper) {
    addEventListener(type, (event) => {
      if (!(event instanceof DragEvent && event.dataTransfer?.types.includes("Files"))) return;
      event.preventDefault();
      depth = deeper(event.dataTransfer);
      document.body.classList.toggle("dropping", depth > 0);
    });
  }
  on("dragenter", () => depth + 1);
  on("dragover", () => depth || 1);
  on("dragleave", () => Math.max(0, depth - 1));
  on("drop", (transfer) => {
    dropped(transfer).then(take).catch(noticeError);
    return 0;
  });
  // Word puts a picture of the text beside the text, and then the text is what was meant.
  addEventListener("paste", (event) => {
    const files = [...(event.clipboardData?.files ?? [])];
    if (!files.length || event.clipboardData?.types.includes("text/html")) return;
    event.preventDefault();
    take(files.map(named));
  });
  for (const field of all(form, "[type=file]", HTMLInputElement)) whenChosen(field, (files) => take(files.map(named)));
}

/** @param {string} why @param {string[]} names */
function leftOut(why, names) {
  const distinct = [...new Set(names)], more = distinct.length - NAMED;
  return distinct.length ? [`Left out, ${why}: ${distinct.slice(0, NAMED).join(", ")}${more > 0 ? ` and ${more.toLocaleString("en")} more` : ""}.`] : [];
}

// The files to send, and a line for each sort that needn't be. If none has one of the `endings`, the
// first is sent all the same, as the table can tell from its bytes what it is and what to do.
/** @param {Dropped[]} files @param {string[]} endings @param {string[]} ours endings that say all there is to know */
export function sift(files, endings, ours) {
  /** @type {Record<"hidden" | "shut" | "picture" | "other" | "sent", Dropped[]>} */
  const sorts = { hidden: [], shut: [], picture: [], other: [], sent: [] };
  for (const { name, blob } of files) {
    const steps = name.split("/"), at = steps.findIndex((step) => HIDDEN.test(step));
    /** @param {string[]} some */
    const endsIn = (some) => some.some((ending) => name.toLowerCase().endsWith(ending));
    if (at >= 0 && (files.length > 1 || !blob)) sorts.hidden.push({ name: steps[at] });
    else if (!blob) sorts.shut.push({ name });
    else if (endsIn(ours)) sorts.sent.push({ name, blob: new Blob() });
    else sorts[endsIn(endings) ? "sent" : PICTURE.test(name) ? "picture" : "other"].push({ name, blob });
  }
  const sent = sorts.sent.length ? sorts.sent : sorts.other.splice(0, 1);
  const [hidden, shut, picture, other] = [sorts.hidden, sorts.shut, sorts.picture, sorts.other].map((some) => some.map(({ name }) => name.split("/").at(-1) ?? ""));
  return { sent, notes: [...leftOut("to be offered as maps once it is kept", picture), ...leftOut("as onemore reads no such file", other), ...leftOut("as hidden", hidden), ...leftOut("as the browser couldn't open it", shut)] };
}
