// Buttons and forms that post an action.
import { sendInTurn, sendOnce } from "./send.js";

const SETTLE_MS = 450;
// Lets the table recognise a join that is sent twice.
const key = crypto.getRandomValues(new Uint32Array(4)).join("-");

const tableCode = () => document.querySelector("footer").dataset.code;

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
  dialog.showModal();
  settle(dialog.firstElementChild);
  return new Promise((resolve) => (dialog.onclose = () => resolve(dialog.returnValue === "yes")));
}

// A field named group.key holds JSON, and is sent under its group. Boxes or texts named
// group.key.list make a list, and any other box is true or false.
export function fieldsOf(form) {
  const fields = {};
  for (const { name, type, value, checked } of form.elements) {
    if (!name || (type === "radio" && !checked)) continue;
    const [group, key, list] = name.split(".");
    const target = key && (fields[group] ??= {});
    if (!key) fields[name] = value;
    else if (list) (target[key] ??= []).push(...(type === "text" ? [value] : checked ? [JSON.parse(value)] : []));
    else target[key] = type === "checkbox" ? checked : JSON.parse(value);
  }
  return fields;
}

// A form or button with data-post sends its data-body and its fields there, or to the
// formaction of the button that was pressed.
export async function post(control, fields = {}, url = control.dataset.post) {
  const { body = "{}", sure: question, then } = control.dataset;
  const sheet = control.closest("dialog");
  if (question && !(await agreed("sure", "h2", question))) return;
  const code = encodeURIComponent((fields.code ?? tableCode()).trim());
  if (!(await sendOnce(control, `${url}?code=${code}`, { key, code, ...JSON.parse(body), ...fields }))) return;
  if (then === "enter") location.replace(`/?code=${code}`);
  else if (then === "history") location.replace(`/history?code=${code}`);
  else if (then === "reload") location.reload();
  else if (then === "close") sheet.close();
  else if (then === "reset") control.reset();
}

addEventListener("submit", (event) => {
  if (!event.target.dataset.post) return;
  event.preventDefault();
  post(event.target, fieldsOf(event.target), event.submitter?.getAttribute("formaction") ?? undefined);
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
