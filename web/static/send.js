// Posting to the table. Only the table's own update ever shows something as done.
import { reconnect } from "./live.js";
import { say } from "./words.js";

// Asks for errors in the language of the page.
export const FROM_PAGE = { "X-From-Page": "1" };
const PATIENCE_MS = 6000;
const READING_MS = 4000;
let queue = Promise.resolve();
let complaint = {};

// One that is `forAll` stays up when a shared device changes hands.
export function complain(sentence, forAll = false) {
  const problem = document.getElementById("problem");
  complaint = { at: performance.now(), forAll };
  if (sentence && sentence === problem.textContent && problem.offsetParent) return;
  problem.textContent = sentence;
  // An open sheet would hide it.
  (document.querySelector(".sheet[open]") ?? document.querySelector("footer")).prepend(problem);
}

export function dropOldComplaint() {
  if (performance.now() - complaint.at > READING_MS) complain("");
}

export function dropPrivateComplaint() {
  if (!complaint.forAll) complain("");
}

// The table's reply. If none came it has no status, and the table may or may not have acted.
export async function request(url, body) {
  try {
    const headers = { "Content-Type": "application/json", ...FROM_PAGE };
    const response = await fetch(url, { method: "POST", headers, body: JSON.stringify(body), signal: AbortSignal.timeout(PATIENCE_MS) });
    return { ...(response.ok ? {} : await response.json()), ok: response.ok, status: response.status };
  } catch {
    return {};
  }
}

async function send(url, body) {
  const reply = await request(url, body);
  complain(reply.status ? (reply.message ?? "") : say("not-sent"));
  if (!reply.status || reply.status === 401) reconnect();
  return reply;
}

// For changes of mind, of which the last must arrive last.
export function sendInTurn(url, body, { quietly } = {}) {
  queue = queue.then(() => (quietly ? request : send)(url, body));
}

// The reply to the last of those.
export const sent = () => queue;

// Sends for a form or a button, which takes no second tap in the meantime.
export async function sendOnce(control, url, body) {
  if ("uiSending" in control.dataset) return {};
  control.dataset.uiSending = "";
  const reply = await send(url, body);
  delete control.dataset.uiSending;
  return reply;
}
