// Buttons and forms that post an action.
import { reconnect } from "./live.js";
import { sendInTurn, sendOnce } from "./send.js";

const SETTLE_MS = 450;
// Lets the table recognise a join that is sent twice.
const key = crypto.getRandomValues(new Uint32Array(4)).join("-");

// Taps this near to one another, in place and in time, are one finger that keeps tapping.
const SAME_SPOT_PX = 40;
const SAME_RUN_MS = 4000;
// The latest tap, and the button with a data-check that its run of taps began on, if any.
let tap;

const tableCode = () => document.querySelector("footer").dataset.code;

function isUnderFinger(element, margin = 0) {
  const { left, right, top, bottom } = element.getBoundingClientRect();
  return tap && tap.x > left - margin && tap.x < right + margin && tap.y > top - margin && tap.y < bottom + margin;
}

addEventListener("keydown", () => (tap = null), true);
addEventListener("pointerdown", ({ clientX: x, clientY: y, timeStamp: at }) => {
  const again = tap && at - tap.at < SAME_RUN_MS && Math.hypot(x - tap.x, y - tap.y) < SAME_SPOT_PX;
  tap = { x, y, at, aimedAt: tap?.aimedAt };
  const front = [...document.querySelectorAll("dialog[open]")].pop() ?? document;
  if (!again) tap.aimedAt = [...front.querySelectorAll("[data-check]")].find((button) => isUnderFinger(button));
}, true);

export function settle(element, ms = SETTLE_MS) {
  if ("uiSettling" in element.dataset) return;
  element.dataset.uiSettling = "";
  setTimeout(() => delete element.dataset.uiSettling, ms);
}

// Whether the dialog was closed with a yes. The text goes in its `slot`.
export function agreed(id, slot, text) {
  const dialog = document.getElementById(id);
  dialog.querySelector(slot).textContent = text;
  dialog.returnValue = "";
  delete dialog.dataset.uiAside;
  dialog.showModal();
  // One more tap at the same spot must not say yes.
  if (isUnderFinger(dialog.querySelector("[value=yes]"), SAME_SPOT_PX)) dialog.dataset.uiAside = tap.y > innerHeight / 2 ? "top" : "bottom";
  settle(dialog.firstElementChild);
  // A second tap on either answer must not land on whatever lies under it.
  dialog.onsubmit = () => [...document.querySelectorAll("main, .sheet[open] > *")].forEach((below) => settle(below));
  return new Promise((resolve) => (dialog.onclose = () => resolve(dialog.returnValue === "yes")));
}

// A field named group.key holds JSON, and is sent under its group. Boxes or texts named
// group.key.list make a list, as do boxes named key[] with no group. Any other box is true or false.
export function fieldsOf(form) {
  const fields = {};
  for (const { name, type, value, checked } of form.elements) {
    if (!name || (type === "radio" && !checked)) continue;
    const [group, key, list] = name.split(".");
    const target = key && (fields[group] ??= {});
    if (name.endsWith("[]")) (fields[name.slice(0, -2)] ??= []).push(...(checked ? [JSON.parse(value)] : []));
    else if (!key) fields[name] = value;
    else if (list) (target[key] ??= []).push(...(type === "text" ? [value] : checked ? [JSON.parse(value)] : []));
    else target[key] = type === "checkbox" ? checked : JSON.parse(value);
  }
  return fields;
}

// The data-sure of a chosen option, or else of the control, with {field} filled in.
// A data-check is asked only if its button has come up under a finger that was already tapping there.
function questionOf(control, fields) {
  if (control.dataset.check) return tap && tap.aimedAt !== control && isUnderFinger(control, SAME_SPOT_PX) && control.dataset.check;
  const { sure } = (control.querySelector("[data-sure]:checked") ?? control).dataset;
  return sure?.replace(/\{(\w+)\}/g, (whole, name) => (Object.hasOwn(fields, name) ? fields[name] : whole));
}

// A form or button with data-post sends its data-body and its fields there.
export async function post(control, fields = {}, url = control.dataset.post) {
  const { body = "{}", then } = control.dataset;
  const sheet = control.closest("dialog");
  const question = questionOf(control, fields);
  if (question && !(await agreed("sure", "h2", question))) return;
  const code = encodeURIComponent(tableCode());
  const send = (to) => sendOnce(control, `${to}?code=${code}`, { key, ...JSON.parse(body), ...fields });
  let reply = await send(url);
  if (reply.offer && (await agreed("sure", "h2", reply.offer.question))) reply = await send(reply.offer.url);
  // Another window may have given this browser a seat.
  if (reply.status === 409 && then === "enter") reconnect();
  if (!reply.ok) return;
  if (then === "enter") location.replace(`/?code=${code}`);
  else if (then === "history") location.replace(`/history?code=${code}`);
  else if (then === "reload") location.reload();
  else if (then === "close") sheet.close();
  if (then === "close" || then === "reset") control.reset?.();
}

addEventListener("submit", (event) => {
  if (!event.target.dataset.post) return;
  event.preventDefault();
  post(event.target, fieldsOf(event.target));
});

function save(form) {
  if (form?.dataset.save) sendInTurn(`${form.dataset.save}?code=${tableCode()}`, { key, ...fieldsOf(form) });
}

addEventListener("change", ({ target }) => save(target.form));
// On a slow connection, a box can be ticked before this script arrives.
// These forms have autocomplete off, or a browser would bring back old ticks.
[...document.forms].filter((form) => [...form].some((field) => field.checked !== field.defaultChecked)).forEach(save);

addEventListener("change", ({ target }) => {
  if (!target.matches("[data-language]")) return;
  document.cookie = `language=${target.value}; path=/; max-age=31536000; samesite=lax`;
  location.reload();
});

addEventListener("click", ({ target }) => {
  const button = target.closest("button[data-post]");
  if (button) post(button);
});
