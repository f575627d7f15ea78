// Reads gamepads and keypads for the table. Nothing that it draws depends on what was pressed.
import { FROM_PAGE } from "./send.js";
import { say } from "./words.js";

const POLL_MS = 8;
const BEAT_MS = 500;
const PATIENCE_MS = 1000;
const LONG_PATIENCE_MS = 6000;
const MOST_UNSENT = 200;
const STALL_MS = 500; // After a longer gap between polls, nobody knows when a button moved.
const NEARLY_A_HOLD_MS = 900;
const DOUBT_MS = 200;
const LONGEST_NAME = 200;
const MODIFIER = /^(Shift|Control|Alt|Meta)/;

const panel = document.getElementById("pad-reader");
const offer = panel.querySelector("button");
const code = document.querySelector("[data-code]").dataset.code;

let wanted = "allowed" in panel.dataset; // This browser is allowed, or is asking to be.
let replaced = false; // Another tab has taken over.
let link = null; // Its id, the edges that the table has yet to confirm, and how many it has.
let keys = { keys: [], pairing: false };
let gamepads = new Map(); // For each by name, when each button went down, or 0.
let poller, polledAt;
let wake = () => {};
const keysDown = new Set();

const away = () => (document.hidden ? "hidden" : document.hasFocus() ? null : "unfocused");

function show(state, sentence = state === "off" ? "" : say(`pads-${state}`)) {
  if (panel.dataset.state !== state) panel.dataset.state = state;
  const line = panel.querySelector("p");
  if (line.textContent !== sentence) line.textContent = sentence;
}

async function post(path, body = {}, patience = PATIENCE_MS) {
  try {
    const request = { method: "POST", headers: FROM_PAGE, body: JSON.stringify(body), keepalive: true };
    const response = await fetch(path, { ...request, signal: AbortSignal.timeout(patience) });
    return { ...(await response.json()), status: response.status };
  } catch {
    return {};
  }
}

function report(device, code, move, at) {
  if (!link || link.away) return;
  link.edges.push({ device, code, move, at: at / 1000 });
  wake();
}

// A system may let go of a gamepad's buttons just before it says that the gamepad has gone.
function doubt() {
  link.quietUntil = performance.now() + DOUBT_MS;
  setTimeout(() => wake(), DOUBT_MS + POLL_MS);
}

function poll() {
  const [before, lastPoll] = [gamepads, polledAt];
  polledAt = performance.now();
  const stalled = polledAt - lastPoll > STALL_MS;
  gamepads = new Map();
  for (const pad of navigator.getGamepads?.() ?? []) {
    if (!pad?.connected) continue;
    const name = `${pad.id.slice(0, LONGEST_NAME)} #${pad.index}`;
    gamepads.set(name, pad.buttons.map(({ pressed }, button) => (pressed ? before.get(name)?.[button] || polledAt : 0)));
  }
  // The press that shows a gamepad to the page answers nothing: it was down before it was known.
  for (const [name, buttons] of before) {
    const now = gamepads.get(name);
    buttons.forEach((was, button) => {
      if (!was && now?.[button] && !stalled) report(name, button, "down", polledAt);
      if (!was || now?.[button]) return;
      if (lastPoll - was > NEARLY_A_HOLD_MS) doubt();
      report(name, button, stalled ? "lost" : "up", lastPoll);
    });
    if (!now) for (const edge of link.edges) if (edge.device === name && edge.move === "up") edge.move = "lost";
  }
  if (gamepads.size !== before.size) wake();
}

function onKey(event) {
  const paired = keys.keys.includes(event.code) || keys.pairing;
  if (paired) {
    event.preventDefault();
    event.stopImmediatePropagation();
  }
  if (event.type === "keyup") {
    if (keysDown.delete(event.code)) report("keyboard", event.code, "up", event.timeStamp);
  } else if (event.code && !event.repeat && (paired || !isShortcut(event))) {
    keysDown.add(event.code);
    report("keyboard", event.code, "down", event.timeStamp);
  }
}

// A Mac sends no release for a key that is pressed with Command.
const isShortcut = (event) => event.ctrlKey || event.metaKey || event.altKey || MODIFIER.test(event.code);

function hangUp() {
  clearInterval(poller);
  link = null;
}

function open({ link: id }) {
  link = { id, edges: [], confirmed: 0 };
  gamepads = new Map();
  keysDown.clear();
  poll();
  poller = setInterval(poll, POLL_MS);
}

// Whatever is not confirmed goes again with the next batch. The table takes each edge once.
async function send(on) {
  const { id, edges, confirmed, away } = on;
  const batch = { link: id, first: confirmed, edges: [...edges], gamepads: [...gamepads.keys()], away };
  const reply = await post("/pads/presses", { ...batch, sent: performance.now() / 1000 });
  if (reply.state === "reading" && on.confirmed === confirmed) {
    on.confirmed += batch.edges.length;
    edges.splice(0, batch.edges.length);
  }
  return reply;
}

// Returns whether there is more to send at once.
async function exchange() {
  const on = link;
  if (!on && (replaced || away())) return show(replaced ? "replaced" : "unfocused");
  if (on && performance.now() < on.quietUntil) return false;
  const reply = await (on ? send(on) : post("/pads/open", {}, LONG_PATIENCE_MS));
  if (reply.keys) keys = reply;
  if (on !== link) return true;
  if (!reply.status) {
    if (on?.edges.length > MOST_UNSENT) hangUp();
    return show("offline");
  }
  if (reply.state === "reading") {
    if (!on) open(reply);
    if (away()) leave();
    else show("reading");
    return !on || on.edges.length > 0;
  }
  hangUp();
  replaced = reply.state === "replaced";
  if (reply.status === 403) {
    [wanted, keys] = [false, { keys: [], pairing: false }];
    show("refused", reply.message);
  } else if (reply.state === "asking") show("asking", say("pads-asking", reply));
  else if (reply.state === "direct") show("direct");
  return reply.state === "closed" || replaced;
}

async function run() {
  while (true) {
    if (wanted && (await exchange())) continue;
    await new Promise((resolve) => {
      wake = resolve;
      if (wanted) setTimeout(resolve, BEAT_MS);
    });
  }
}

// Sent at once, since a page that is closing has no later turn.
function leave() {
  if (!link) return;
  const last = link;
  last.away = away() ?? "hidden";
  hangUp();
  send(last);
  show("unfocused");
}

function comeBack() {
  replaced = false;
  wake();
}

async function ask() {
  offer.blur();
  const reply = await post(`/pads/ask?code=${code}`, {}, LONG_PATIENCE_MS);
  if (reply.status !== 200) return show("refused", reply.message ?? say("not-sent"));
  wanted = true;
  wake();
}

for (const type of ["keydown", "keyup"]) addEventListener(type, onKey, true);
for (const type of ["blur", "pagehide"]) addEventListener(type, leave);
for (const type of ["focus", "pointerdown"]) addEventListener(type, comeBack);
document.addEventListener("visibilitychange", () => (document.hidden ? leave() : comeBack()));
addEventListener("gamepadconnected", () => (panel.dataset.gamepad = ""));
offer.addEventListener("click", ask);

// The first page's link has asked already. A link from another site may not.
const linked = location.hash === "#pads" && document.referrer.startsWith(`${location.origin}/`);
if (linked) history.replaceState(null, "", location.pathname + location.search);
if (linked && !wanted) ask();
run();
