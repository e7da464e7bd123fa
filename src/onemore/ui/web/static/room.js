// The screen for the room asks twice a second whether there is news, which any television can do.

import { byId } from "./elements.js";
import { morph } from "./morph.js";

const POLL = 500, POLL_WHEN_SHUT_OUT = 10_000, PATIENCE = 6000, SMALLEST = 0.4;
const root = document.documentElement, offline = byId("offline");
let edition = "";

// Nobody scrolls a television. A phone, held upright, keeps its size.
function fit() {
  byId("main").classList.toggle("with-map", Boolean(document.querySelector(".wall-map")));
  for (let size = 1; size >= SMALLEST; size -= 0.05) {
    root.style.setProperty("--fit", String(size));
    if (root.scrollHeight <= innerHeight || innerWidth < innerHeight) break;
  }
}

async function poll() {
  const patience = new AbortController();
  setTimeout(() => patience.abort(), PATIENCE);
  let status = 0;
  try {
    const response = await fetch("/room", { headers: { Edition: edition }, signal: patience.signal });
    if (response.status === 200) {
      const fresh = new DOMParser().parseFromString(await response.text(), "text/html");
      morph(byId("main"), byId("main", fresh).innerHTML);
      edition = response.headers.get("Edition") ?? "";
      fit();
    }
    status = response.status;
  } catch {
    // It says so, and asks again.
  }
  const why = status === 401 ? "This link no longer works; the GM has the new one under Seats." : "Offline. Trying again…";
  offline.textContent = status === 200 || status === 204 ? "" : why;
  setTimeout(poll, status === 401 ? POLL_WHEN_SHUT_OUT : POLL);
}

history.replaceState(null, "", "/room"); // a shared window mustn't show the link
addEventListener("resize", fit);
poll();
