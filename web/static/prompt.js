// A question: choose, then confirm.
import { nextSerial, sendInTurn, sendOnce } from "./send.js";

const chosen = (form) => new FormData(form).getAll("value").map((value) => JSON.parse(value));

export function dress(form) {
  if (!("uiDressed" in form.dataset)) {
    form.dataset.uiDressed = "";
    swapSides(form);
  }
  const spare = chosen(form).length - Number(form.dataset.count ?? 1);
  form.querySelector("[data-confirm]").disabled = spare !== 0;
  form.toggleAttribute("data-ui-too-many", spare > 0);
}

function swapSides(form) {
  if ("secret" in form.dataset) form.toggleAttribute("data-ui-swapped", crypto.getRandomValues(new Uint8Array(1))[0] < 128);
}

// A focus ring that always began on the same card would show which side that card is on.
export function enterFromTheLeft({ target, relatedTarget }) {
  const cards = target.closest("[data-secret] .cards");
  if (!cards || cards.contains(relatedTarget) || cards.querySelector(":checked")) return;
  cards.elements["uiSwapped" in cards.form.dataset ? 1 : 0].focus();
}

export function choose(form) {
  dress(form);
  if ("draft" in form.dataset) sendInTurn("/do/draft", { prompt: form.dataset.prompt, chosen: chosen(form) });
}

export async function answer(form) {
  const values = chosen(form);
  const value = "count" in form.dataset ? values : values[0];
  // On a shared device, one "ready" stands for every seat.
  for (const prompt of (form.dataset.uiFor ?? form.dataset.prompt).split(" ")) {
    if (!(await sendOnce(form, "/api/answer", { prompt, value, serial: nextSerial() }))) return;
  }
  forget(form);
}

// When time runs out, a choice that was tapped but not confirmed is sent, and is not lost as a pass.
export function lastCall(form) {
  if (!form.querySelector(":checked") || form.querySelector("[data-confirm]").disabled || "uiCalled" in form.dataset) return;
  form.dataset.uiCalled = "";
  answer(form);
}

export function change(form) {
  form.dataset.uiChanging = "";
  form.querySelector(".option input").focus();
}

// A secret choice is not left on screen.
export function forget(form) {
  if (!("secret" in form.dataset)) return;
  form.reset();
  delete form.dataset.uiChanging;
  swapSides(form);
  dress(form);
}
