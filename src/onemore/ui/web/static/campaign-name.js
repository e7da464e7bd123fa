// A GM's page reloads when another campaign is brought to the table. This says that it has.

import { notice } from "./panel.js";

const LAST = "campaign shown";
const now = { id: document.body.dataset.campaign, name: document.getElementById("campaign").textContent };
const before = JSON.parse(sessionStorage.getItem(LAST)) ?? now;
sessionStorage.setItem(LAST, JSON.stringify(now));
if (before.id !== now.id && performance.getEntriesByType("navigation")[0]?.type === "reload") {
  notice(`${now.name} is at the table now. Whatever you were typing here stays with ${before.name}.`);
}
