// Has a paste or files read, and holds the edits of what was found until the GM keeps it.

import * as drafts from "../drafts.js";
import { around, byId, element, find, maybe } from "../elements.js";
import { notice, noticeError } from "../panel.js";
import { messageOf, newKey, Refused } from "../server.js";
import { once } from "../taps.js";
import { checkSize, tell, ticked } from "./bringing.js";
import { sift, whenDropped } from "./prep/dropping.js";
import { Editor, posted } from "./prep/editor.js";
import { isPicture, mayBeMap, offerMaps } from "./prep/maps.js";
import { send, watched } from "./prep/sending.js";
import { redraw } from "./redraw.js";

const GONE = 410;
const form = find(document, "#source", HTMLFormElement), text = find(form, "[name=text]", HTMLTextAreaElement);
const told = byId("told"), understood = byId("understood");
const SHELF = `${drafts.shelf(understood)} draft`;

// What is about to be kept, as `subjects.Subject` takes it. `names` tell the same files when they
// come again, and `key` has it kept once.
/** @param {string} reading @param {string} names @param {string[]} left @param {number | null} [only] */
const fresh = (reading, names, left, only = null) => ({
  ...{ reading, names, left, only, key: newKey(), way: "", title: "", play: true },
  ...{ replace: /** @type {FormDataEntryValue[]} */ ([]), edits: /** @type {Edit[]} */ ([]), noted: /** @type {string[]} */ ([]) },
});
/** @type {ReturnType<typeof fresh> | null} */
let draft = JSON.parse(sessionStorage.getItem(SHELF) ?? "null");
/** @type {Dropped[]} */
let files = [];
/** @type {Dropped[]} */
let maps = [];
let latest = 0;

const pasted = () => [{ name: "", blob: new Blob([text.value]) }];
const remember = () => sessionStorage.setItem(SHELF, JSON.stringify(draft));

// If the table has let the reading go, the files are sent again.
/** @param {string} action @param {object} more */
async function about(action, more) {
  const its = draft, keeping = maybe(understood, "#keeping", HTMLFormElement);
  if (!its) throw new Error("There is nothing left to keep.");
  if (keeping) its.replace = ticked(keeping);
  remember();
  const ask = () => watched(its.reading, posted(action, { ...its, ...more }));
  return ask().catch(async (error) => {
    if (!(error instanceof Refused && error.status === GONE)) throw error;
    if (its.names && !files.length) throw new Error(`Choose ${its.names.split("\n")[0]} again to go on; your edits are still here.`);
    await send(its.reading, its.names ? files : pasted());
    return ask();
  });
}

const editor = new Editor(understood, about, (edit) => {
  draft?.edits.push(edit);
  remember();
});

async function show() {
  await editor.draw();
  understood.focus({ preventScroll: true });
  (told.firstChild ? told : understood).scrollIntoView({ block: maybe(understood, "#keeping") ? "start" : "nearest" });
}

/** @param {typeof draft} next */
function turnTo(next) {
  editor.clear();
  draft = next;
  remember();
}

// Why it can't be read stays on the page, as the GM needs it while mending the text.
/** @param {Dropped[]} chosen */
async function read(chosen) {
  if (chosen.length && chosen.every(isPicture)) {
    tell(["A picture can be a map of the adventure that is being played. For its text, put it through a program that recognises text (OCR)."]);
    return offerMaps(chosen);
  }
  const { endings = "", ours = "", limit } = form.dataset, { sent, notes } = sift(chosen, endings.split(" "), ours.split(" "));
  const names = sent.map(({ name }) => name).sort().join("\n"), edited = draft?.edits.length || editor.isChanged;
  if (edited && maybe(understood, "#keeping") && names !== draft?.names) return notice("Keep or discard what you have edited here first.");
  const turn = ++latest, token = newKey(), next = draft && edited && names === draft.names ? { ...draft, reading: token, left: notes } : fresh(token, names, notes);
  notice("");
  tell([]);
  offerMaps([]);
  maps = chosen.filter(mayBeMap);
  if (next.key === draft?.key) understood.replaceChildren();
  else turnTo(null);
  try {
    if (!sent.length) throw new Error("There is no file there to read.");
    checkSize(sent.flatMap(({ blob }) => blob ?? []), Number(limit));
    await send(token, sent);
    [files, draft] = [sent, next];
    await show();
  } catch (error) {
    if (turn !== latest) return;
    tell([messageOf(error), ...notes]);
    offerMaps(maps); // a scan, or a map with no key
    if (edited && draft) editor.draw().catch(noticeError);
  }
}

// Of files that are read one at a time, the next takes this one's place.
async function moveOn() {
  const next = maybe(understood, "[data-next]")?.dataset.next;
  turnTo(draft && next ? fresh(draft.reading, draft.names, [], Number(next)) : null);
  if (draft) await show();
}

async function keep() {
  await editor.save();
  /** @type {Told} */
  const { log } = await (await about("keep", {})).json();
  if (draft?.play && maybe(understood, "#keeping [name=title]")) offerMaps(maps);
  if (!draft?.names) {
    form.reset();
    drafts.forget(form);
  }
  tell(log);
  await moveOn();
  await redraw("/prep", "next", "adventures", "total");
  await bestiary.draw();
  if (draft) return;
  byId("next").focus({ preventScroll: true });
  byId("next").scrollIntoView();
}

async function discard() {
  await editor.save().catch(() => {}); // so that it too can be brought back
  const was = draft, its = files, back = element("button", { type: "button", className: "quiet", textContent: "Bring it back" });
  tell(was?.edits.length ? ["It is discarded, with your edits. "] : []);
  told.firstChild?.appendChild(back);
  back.addEventListener("click", () => change(() => {
    tell([]);
    turnTo(was);
    files = its;
  }));
  await moveOn();
}

// Changes the draft and draws it. If it can't be drawn so, it is left as it was.
/** @param {() => unknown} work @param {() => Promise<void>} [draw] */
function change(work, draw = show) {
  once(async () => {
    await editor.save();
    const was = structuredClone(draft);
    work();
    await draw().catch((error) => {
      draft = was;
      remember();
      throw error;
    });
  });
}

understood.addEventListener("click", (event) => {
  const data = around(event, "button[type=button]")?.dataset, its = draft, stay = () => editor.draw();
  if (!(data && its)) return;
  if ("discard" in data) once(discard);
  else if ("back" in data) change(() => its.edits.pop(), stay);
  else if (data.noted) change(() => its.noted.push(data.noted ?? ""), stay);
  else if (data.way) change(() => Object.assign(its, { way: data.way }));
  else if ("apart" in data) change(() => Object.assign(its, { way: "", only: 0, edits: [] }));
});
understood.addEventListener("submit", (event) => event.target === maybe(understood, "#keeping") && once(keep));
understood.addEventListener("input", (event) => {
  const field = around(event, "#keeping input", HTMLInputElement);
  if (draft && field?.name === "title") draft.title = field.value === field.dataset.was ? "" : field.value;
  if (draft && field?.name === "play") draft.play = field.checked;
  remember();
});
// The title decides which adventure it updates, and a tick what a monster is called.
understood.addEventListener("change", (event) => around(event, "#keeping") && editor.draw().catch(noticeError));
// Enter ends the title, and there may be more to do.
understood.addEventListener("keydown", (event) => event.key === "Enter" && around(event, "#keeping input") && event.preventDefault());

text.addEventListener("input", () => {
  if (draft && !draft.edits.length) turnTo(null); // it is no longer what the text says
  drafts.keep(form);
});
form.addEventListener("submit", (event) => {
  event.preventDefault();
  read(pasted());
});

const bestiary = new Editor(byId("bestiary"), posted);
bestiary.follow();
drafts.restore(form);
if (draft) editor.draw().catch((error) => tell([messageOf(error)]));
whenDropped(form, read);
