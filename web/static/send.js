// Posting to the table. Only the table's own update ever shows something as done.
import { reconnect } from "./live.js";
import { say } from "./words.js";

// Asks for errors in the language of the page.
export const FROM_PAGE = { "X-From-Page": "1" };
const PATIENCE_MS = 6000;
const READING_MS = 4000;
let queue = Promise.resolve();
let complainedAt = 0;
let serial = 0;

// Storage keeps it rising through a reload if the clock goes back; the clock, if there is no storage.
export function nextSerial() {
  serial = Math.max(serial + 1, Date.now());
  try {
    serial = Math.max(serial, (Number(localStorage.getItem("serial")) || 0) + 1);
    localStorage.setItem("serial", serial);
  } catch {
    // The browser forbids storage.
  }
  return serial;
}

export function complain(sentence) {
  const problem = document.getElementById("problem");
  problem.textContent = sentence;
  complainedAt = performance.now();
  // An open sheet would hide it.
  (document.querySelector(".sheet[open]") ?? document.querySelector("footer")).prepend(problem);
}

export function dropOldComplaint() {
  if (performance.now() - complainedAt > READING_MS) complain("");
}

// Resolves to whether the table took it.
export async function send(url, body) {
  const abort = new AbortController();
  const timer = setTimeout(() => abort.abort(), PATIENCE_MS);
  try {
    const headers = { "Content-Type": "application/json", ...FROM_PAGE };
    const response = await fetch(url, { method: "POST", headers, body: JSON.stringify(body), signal: abort.signal });
    const stale = response.status === 409 && "prompt" in body;
    const error = response.ok ? "" : (await response.json()).message;
    // A late draft is no loss, but a player must not think that a late answer counted.
    complain(!stale ? error : "value" in body ? say("too-late", { reason: error }) : "");
    if (stale || response.status === 401) reconnect();
    return response.ok;
  } catch {
    complain(say("not-sent"));
    reconnect();
    return false;
  } finally {
    clearTimeout(timer);
  }
}

// For changes of mind, of which the last must arrive last.
export function sendInTurn(url, body) {
  return (queue = queue.then(() => send(url, body)));
}

// Sends for a form or a button, which takes no second tap in the meantime.
export async function sendOnce(control, url, body) {
  if ("uiSending" in control.dataset) return false;
  control.dataset.uiSending = "";
  const taken = await send(url, body);
  delete control.dataset.uiSending;
  return taken;
}
