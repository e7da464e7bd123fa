// The slip that says a page has been handed out. It shows until this browser has opened or dismissed it.

import { all, maybe } from "./elements.js";

const READ = `${document.body.dataset.campaign} handouts`;
const SETTLING = 700;

// Gives whether a slip has just come up. `dismissed` is one that is put away unread.
/** @param {string} [dismissed] */
export function showSlip(dismissed) {
  const slips = all(document, "[data-slip]"), keys = slips.map((one) => one.dataset.slip);
  const open = maybe(document, "#panel [data-read]")?.dataset.read;
  // A reveal that was undone is forgotten, as the next has its number.
  const read = [...JSON.parse(localStorage.getItem(READ) ?? "[]"), dismissed, open].filter((key) => keys.includes(key));
  localStorage.setItem(READ, JSON.stringify([...new Set(read)]));
  const next = slips.find((one) => !read.includes(one.dataset.slip));
  const fresh = next?.hidden;
  for (const one of slips) one.hidden = one !== next;
  if (fresh) {
    next.classList.add("fresh");
    setTimeout(() => next.classList.remove("fresh"), SETTLING);
  }
  return Boolean(fresh);
}
