// A question: choose, then confirm. A vote is one tap.
import { nextSerial, sendInTurn, sendOnce } from "./send.js";

// As long as the table holds back the last vote.
const MENDING_MS = 1500;
let mending;

const chosen = (form) => new FormData(form).getAll("value").map((value) => JSON.parse(value));

export function dress(form) {
  if (!("uiDressed" in form.dataset)) {
    form.dataset.uiDressed = "";
    swapSides(form);
  }
  const spare = chosen(form).length - Number(form.dataset.count ?? 1);
  form.querySelector("[data-confirm]")?.toggleAttribute("disabled", spare !== 0);
  form.toggleAttribute("data-ui-too-many", spare > 0);
}

function swapSides(form) {
  if (!("secret" in form.dataset) || "fixed" in form.dataset) return;
  // So many cards move from the left to the right.
  const moved = crypto.getRandomValues(new Uint16Array(1))[0] % (form.querySelector(".cards")?.elements.length ?? 2);
  if (moved) form.dataset.uiSwapped = moved;
  else delete form.dataset.uiSwapped;
}

// A focus ring that always began on the same card would show which side that card is on.
export function enterFromTheLeft({ target, relatedTarget }) {
  const cards = target.closest("[data-secret] .cards");
  if (!cards || cards.contains(relatedTarget) || cards.querySelector(":checked")) return;
  cards.elements[cards.form.dataset.uiSwapped ?? 0].focus();
}

// Swapped buttons are tabbed through as they are seen, and not as they stand in the page.
export function tabAcross(event) {
  const cards = event.key === "Tab" && event.target.closest("[data-ui-swapped] .cards:has([data-tap])");
  if (!cards) return;
  const [to, from] = event.shiftKey ? [...cards.elements].reverse() : cards.elements;
  if (event.target === to) return from.focus();
  event.preventDefault();
  to.focus();
}

export function choose(form) {
  dress(form);
  if ("draft" in form.dataset) sendInTurn("/do/draft", { prompt: form.dataset.prompt, chosen: chosen(form) });
}

// The cards stay where they are for a moment, so that a slip is mended by one more tap.
async function tap(form, card) {
  clearTimeout(mending);
  for (const each of form.querySelectorAll("[data-tap]")) each.toggleAttribute("data-ui-tapped", each === card && "secret" in form.dataset);
  form.toggleAttribute("data-ui-changing", "secret" in form.dataset);
  const serial = nextSerial();
  const taken = await sendInTurn("/api/answer", { prompt: form.dataset.prompt, value: JSON.parse(card.value), serial });
  clearTimeout(mending);
  if (!taken) return delete card.dataset.uiTapped;
  await new Promise((resolve) => (mending = setTimeout(resolve, MENDING_MS)));
  forget(form);
}

export async function answer(form, button) {
  if (button && "tap" in button.dataset) return tap(form, button);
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
  form.querySelector(".option input, [data-tap]").focus();
}

// A secret choice is not left on screen.
export function forget(form) {
  if (!("secret" in form.dataset)) return;
  form.reset();
  delete form.querySelector("[data-ui-tapped]")?.dataset.uiTapped;
  delete form.dataset.uiChanging;
  swapSides(form);
  dress(form);
}
