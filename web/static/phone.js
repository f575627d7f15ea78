import { follow } from "./live.js";
import { answer, change, choose, dress, enterFromTheLeft, forget } from "./prompt.js";
import { cover, discard } from "./secrets.js";
import { complain, dropOldComplaint, sendInTurn, sendOnce } from "./send.js";

const SETTLE_MS = 450;
const main = document.getElementById("main");
const openPrompt = () => main.querySelector("[data-prompt]");
// Lets the table recognise a join that is sent twice.
const key = crypto.getRandomValues(new Uint32Array(4)).join("-");
let screen = main.firstElementChild;
let focused;

function updated() {
  if (main.firstElementChild !== screen) {
    screen = main.firstElementChild;
    settle(screen);
    cover();
    dropOldComplaint();
    if (document.activeElement === document.body) {
      main.tabIndex = -1;
      main.focus({ preventScroll: true });
    }
  }
  if (openPrompt()) dress(openPrompt());
  keepFocus();
}

// A keyboard keeps its place when the control that it was on is redrawn or put away.
function keepFocus() {
  const shown = (control) => control.getClientRects().length > 0;
  if (!focused || shown(focused)) return;
  const label = focused.getAttribute("aria-label");
  const twins = label ? document.querySelectorAll(`[aria-label="${CSS.escape(label)}"]`) : [];
  [...twins, ...main.querySelectorAll("[data-change]")].find(shown)?.focus();
}

function settle(element) {
  element.dataset.uiSettling = "";
  setTimeout(() => delete element.dataset.uiSettling, SETTLE_MS);
}

function sure(question) {
  const dialog = document.getElementById("sure");
  dialog.querySelector("h2").textContent = question;
  dialog.returnValue = "";
  dialog.showModal();
  settle(dialog.firstElementChild);
  return new Promise((resolve) => (dialog.onclose = () => resolve(dialog.returnValue === "yes")));
}

// Fields named options.* hold JSON, and are sent together under "options".
function fieldsOf(form) {
  const fields = {};
  for (const [name, value] of new FormData(form)) {
    const [group, option] = name.split(".");
    if (option) (fields[group] ??= {})[option] = JSON.parse(value);
    else fields[name] = value;
  }
  return fields;
}

// A form or button with data-post sends its data-body and its fields there.
async function post(control, fields = {}) {
  const { post: url, body = "{}", sure: question, then } = control.dataset;
  const sheet = control.closest("dialog");
  if (question && !(await sure(question))) return;
  const code = encodeURIComponent((fields.code ?? document.querySelector("footer").dataset.code).trim());
  if (!(await sendOnce(control, `${url}?code=${code}`, { key, ...JSON.parse(body), ...fields }))) return;
  if (then === "enter") location.replace(`/?code=${code}`);
  else if (then === "close") sheet.close();
  else if (then === "reset") control.reset();
}

addEventListener("submit", (event) => {
  const form = event.target;
  if (!form.dataset.prompt && !form.dataset.post) return;
  event.preventDefault();
  if (form.dataset.prompt) answer(form).then(keepFocus);
  else post(form, fieldsOf(form));
});

addEventListener("change", ({ target: { form } }) => {
  if (form?.dataset.prompt) choose(form);
  else if (form?.dataset.save) sendInTurn(form.dataset.save, fieldsOf(form));
});

addEventListener("focusin", (event) => {
  focused = event.target;
  enterFromTheLeft(event);
});

// A complaint made in a sheet goes when the sheet does.
function closed({ target }) {
  if (target.matches(".sheet")) complain("");
  settle(screen);
}
addEventListener("close", closed, true);

addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (button?.dataset.open) document.getElementById(button.dataset.open).showModal();
  else if (button?.dataset.post) post(button);
  else if (button && "change" in button.dataset) change(button.form);
});

document.addEventListener("visibilitychange", () => {
  cover();
  // A shared device may wake in other hands, and out of the table's reach.
  if (main.querySelector('[data-post="/do/cover"]')) discard();
  if (openPrompt()) forget(openPrompt());
});

const live = document.querySelector("[data-live]");
if (live) follow(live.dataset.live, updated);
settle(screen);
updated();
