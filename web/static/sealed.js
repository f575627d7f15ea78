// Asks for what takes the owner's code. web/sealed.py describes the box, and `nacl` is TweetNaCl.js.
import { FROM_PAGE } from "./send.js";
import { say } from "./words.js";

// A request is filled out to a multiple of this, so that its length does not give a password's.
const BLOCK = 512;
const CHALLENGE_MS = 6000;
const PATIENCE_MS = 120000;

// Its message is a sentence for the owner. It has a status if the table answered.
export class Refusal extends Error {
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

export const toText = (bytes) => btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));

function toBytes(text) {
  const letters = atob(text);
  return new Uint8Array(letters.length).map((_, at) => letters.charCodeAt(at));
}

async function post(url, body, patience) {
  let response, text;
  try {
    response = await fetch(url, { method: "POST", headers: FROM_PAGE, body, signal: AbortSignal.timeout(patience) });
    text = await response.text();
  } catch {
    throw new Refusal(say("not-sent"));
  }
  if (!response.ok) throw new Refusal(JSON.parse(text).message, response.status);
  return text;
}

function padded(request) {
  const text = new TextEncoder().encode(JSON.stringify(request));
  const whole = new Uint8Array(Math.ceil(text.length / BLOCK) * BLOCK).fill(" ".charCodeAt(0));
  whole.set(text);
  return whole;
}

// The bytes of the reply.
export async function sendSealed(request) {
  if (!globalThis.nacl) throw new Refusal(say("no-library"));
  const { challenge } = JSON.parse(await post("/machine/challenge", "", CHALLENGE_MS));
  const { publicKey, secretKey } = nacl.box.keyPair();
  const shared = nacl.box.before(toBytes(challenge), secretKey);
  const nonce = nacl.randomBytes(nacl.box.nonceLength);
  const box = toText([...nonce, ...nacl.box.after(padded(request), nonce, shared)]);
  const body = JSON.stringify({ challenge, sender: toText(publicKey), box });
  const reply = toBytes(await post("/machine/sealed", body, request.action === "outcome" ? CHALLENGE_MS : PATIENCE_MS));
  const opened = nacl.box.open.after(reply.subarray(nonce.length), reply.subarray(0, nonce.length), shared);
  if (!opened) throw new Refusal(say("not-sent"));
  return opened;
}
