// An answer is sent again, with the same serial, until the table says what became of it.
import { reconnect } from "./live.js";
import { complain, request } from "./send.js";
import { say } from "./words.js";

const RETRY_MS = 500;
const SLOW_MS = 2500;
// For each prompt, the answer last given, until the table has it or the prompt has closed.
const unconfirmed = new Map();
// By serial, to tell a change of mind from the same answer twice.
const values = new Map();
let lastSerial = 0;

export const wait = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
export const isUnconfirmed = (prompt) => unconfirmed.has(prompt);

// A browser may forbid storage, and then forgets at a reload.
function withStorage(use) {
  try {
    return use();
  } catch {
    return undefined;
  }
}

// Resolves to whether it is the answer that counts. On a shared device, `voter` says whose it is.
export function give(prompt, value, { voter, disguised }) {
  // Storage keeps it rising through a reload if the clock goes back; the clock, if there is no storage.
  lastSerial = Math.max(lastSerial + 1, Date.now(), withStorage(() => Number(localStorage.serial) + 1) || 0);
  withStorage(() => (localStorage.serial = lastSerial));
  return deliver({ prompt, value, serial: lastSerial, voter, disguised });
}

// Those that were still on their way when the page was reloaded.
export const resume = () => JSON.parse(withStorage(() => sessionStorage.answers) ?? "[]").map(deliver);

function keep() {
  const open = [...unconfirmed.values()].filter(({ refused }) => !refused);
  withStorage(() => (open.length ? (sessionStorage.answers = JSON.stringify(open)) : delete sessionStorage.answers));
}

async function deliver(answer) {
  const { prompt, value, serial, voter } = answer;
  const isLatest = () => unconfirmed.get(prompt) === answer;
  const tell = (sentence) => isLatest() && complain(voter && sentence ? say("to-voter", { name: voter, sentence }) : sentence, true);
  unconfirmed.set(prompt, answer);
  values.set(serial, JSON.stringify(value));
  keep();
  const slow = setTimeout(tell, SLOW_MS, say("still-sending"));
  let reply;
  for (let tries = 0; isLatest(); tries++) {
    reply = await request("/api/answer", { prompt, value, serial });
    if (reply.status && !reply.paused) break;
    tell(say("still-sending"));
    if (!reply.status && !tries) reconnect();
    await wait(RETRY_MS);
  }
  clearTimeout(slow);
  if (!isLatest()) return false;
  const counts = reply.ok || values.get(reply.counted) === values.get(serial);
  const closed = [401, 409].includes(reply.status);
  if (counts || closed) {
    tell(counts ? "" : tooLate(answer, reply));
    unconfirmed.delete(prompt);
  } else {
    // The reason may speak of this seat's choices, so it is not left for the next holder.
    complain(reply.message);
    answer.refused = true;
  }
  keep();
  if (closed) reconnect();
  return counts;
}

// No screen may show whether its answer to a disguised question was the one that counted.
function tooLate({ disguised }, { counted, message }) {
  if (disguised) return message;
  return counted ? say("earlier-counted") : say("too-late", { reason: message });
}
