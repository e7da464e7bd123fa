// Talking to the table: requests that are safe to retry, and the socket or polls that bring changes.

const RETRIES = 8;
const PATIENCE = 15_000;
const SILENCE = 2200; // the server speaks every second and a half
const POLL = 500;
const POLL_OVERDUE = 2000; // then another is sent beside it, in case the first went nowhere
const POLL_PATIENCE = 6000;
const OPENING = 70_000; // Firefox may hold a socket back for a minute, and longer if it is closed
const UNSEATED = 4401;
const OFFLINE = "No answer from the table. When it is back, read the story before trying again.";

const { as, campaign } = document.body.dataset;
export const address = (path) => `${path}${path.includes("?") ? "&" : "?"}as=${as}${campaign ? `&campaign=${campaign}` : ""}`;
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
// A page on plain http has no crypto.randomUUID.
export const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

let posting = Promise.resolve(), afterPost = () => {}, leaving = false, going = false;

function within(ms) {
  const controller = new AbortController();
  setTimeout(() => controller.abort(), ms);
  return controller.signal;
}

// No answer came from the table itself, so what was asked may or may not have been done.
class Unanswered extends Error {
  constructor(status) {
    super(`The table can't be reached just now${status ? ` (error ${status})` : ""}.`);
  }
}

// As `fetch`, but anything less than a good answer throws, in words for a person. A proxy on the way
// may answer in the table's place, with a page or JSON of its own.
export async function request(path, options) {
  const response = await fetch(address(path), options).catch(() => ({}));
  if (response.ok) return response;
  const { status } = response, said = await response.json?.().catch(() => null);
  if (said?.ok === false) throw Object.assign(new Error(said.error), { status });
  throw status === 413 ? new Error("That is too large for a proxy on the way to the table.") : new Unanswered(status);
}

// What `request` gives, read as JSON.
export async function ask(path, options) {
  return (await request(path, options)).json().catch(() => Promise.reject(new Unanswered()));
}

export const get = (path) => request(path);
export const upload = (action, body) => ask(`/page/${action}`, { method: "POST", body });

// A field's value. A file goes as its name and its bytes in base64, or as null if none is chosen.
function sent({ type, checked, value, files }) {
  if (type !== "file") return type === "checkbox" ? checked : value;
  const [file] = files;
  if (!file) return null;
  return new Promise((resolve, reject) => Object.assign(new FileReader(), {
    onload: ({ target }) => resolve({ name: file.name, data: target.result.split(",")[1] ?? "" }),
    onerror: () => reject(new Error(`${file.name} can't be read; choose it again.`)),
  }).readAsDataURL(file));
}

// Fields marked `data-with` go along with that action. An answer may name a page to `go` to.
export async function post(action, body, tries = 1) {
  const fields = [...document.querySelectorAll(`[data-with="${action}"]`)];
  const more = Object.fromEntries(await Promise.all(fields.map(async (one) => [one.name, await sent(one)])));
  const options = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify({ ...more, ...body }) };
  const giveUp = Date.now() + 2 * PATIENCE;
  for (let tried = 1; tried <= tries && Date.now() < giveUp; tried++) {
    posting = ask(`/page/${action}`, { ...options, signal: within(PATIENCE) }).catch((error) => error);
    const answer = await posting;
    if (answer.go && answer.go !== location.pathname) {
      leaving = going = true;
      location.assign(answer.go);
    } else afterPost();
    if (!(answer instanceof Error)) return answer;
    if (!(answer instanceof Unanswered)) throw answer;
    if (tried < tries) await pause(250 * tried);
  }
  throw new Error(OFFLINE);
}

// Every try carries the same key, so the command acts once.
export const command = (line, real, typed) => post("commands", { line, real, typed, key: newKey() }, RETRIES);

// Listens by a socket, and polls whenever that is silent. Gives the function that connects afresh.
export function listen(onMessage, onLine) {
  let socket, opened = 0, heard = 0, failures = 0, retry = 0;
  let edition = "", asked = 0, turn = 0, settled = 0, shown = {}, live = null;

  function say(is) {
    if (is !== live) onLine((live = is));
  }

  function take({ changed, parts }) {
    const fresh = Object.entries(parts).filter(([id, html]) => shown[id] !== html);
    Object.assign(shown, parts);
    say(true);
    if (changed || fresh.length) onMessage({ changed, parts: Object.fromEntries(fresh) });
  }

  // The answer to a post may be bringing this browser its new cookie.
  function leave() {
    if (!leaving) posting.then(() => going || location.reload());
    leaving = true;
  }

  function hangUp() {
    if (socket) socket.onmessage = socket.onclose = null;
    socket?.close();
    socket = null;
    heard = 0;
  }

  function open() {
    hangUp();
    opened = Date.now();
    retry = opened + Math.min(500 * 2 ** failures++, 30_000);
    try {
      socket = new WebSocket(`${location.origin.replace("http", "ws")}${address("/api/live?page&beat")}`);
    } catch {
      return;
    }
    socket.onclose = (event) => {
      if (event.code === UNSEATED) return leave();
      if (heard) say(false);
      hangUp();
    };
    socket.onmessage = (event) => {
      heard = Date.now();
      failures = 0;
      edition = "";
      settled = turn; // a poll still on its way is older than this
      take(JSON.parse(event.data));
    };
  }

  async function poll() {
    const mine = ++turn;
    asked = Date.now();
    let response, message;
    try {
      response = await request("/page/poll", { headers: { Edition: edition }, signal: within(POLL_PATIENCE) });
      if (response.status === 200) message = await response.json();
    } catch ({ status }) {
      response = { status };
    }
    if (mine <= settled) return;
    settled = mine;
    if ([401, 409].includes(response.status)) return leave(); // the seat or the campaign has gone
    if (!response.ok) {
      failures = retry = 0;
      return say(false);
    }
    if (message) edition = response.headers.get("Edition");
    // A socket is tried only while the server answers, as a browser holds its failures against it.
    // One that has spoken sends only differences, which wouldn't fit what a poll has brought.
    if (socket ? heard || Date.now() - opened > OPENING : Date.now() >= retry) open();
    take(message ?? { changed: false, parts: {} });
  }

  function connect() {
    // A socket that is still opening carries the cookies of the moment when it was made.
    open();
    edition = "";
    settled = turn;
    shown = {};
    live &&= null;
    poll();
  }

  const silent = () => Date.now() - heard > SILENCE;
  afterPost = () => silent() && poll();
  setInterval(() => {
    const waiting = settled < turn && Date.now() - asked < POLL_OVERDUE;
    if (silent() && !waiting && !leaving && !document.hidden) poll();
  }, POLL);
  // A phone that wakes may hold a socket that only looks open.
  document.addEventListener("visibilitychange", () => document.hidden || connect());
  addEventListener("pageshow", (event) => event.persisted && (leaving ? location.reload() : connect()));
  addEventListener("online", connect);
  addEventListener("offline", () => {
    hangUp();
    say(false);
  });
  open();
  return connect;
}
