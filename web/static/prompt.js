// A question: choose, then confirm. A vote is one tap.
import { give, isUnconfirmed, resume, wait } from "./answers.js";
import { sendInTurn } from "./send.js";

// As long as the table lets the last answer be changed.
const CORRECTION_MS = 1500;
const touches = new WeakMap();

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

// A receipt stays hidden while the table has an earlier answer but not the last.
export function markUnconfirmed() {
  for (const form of document.querySelectorAll("[data-prompt]")) form.toggleAttribute("data-ui-unconfirmed", isUnconfirmed(form.dataset.prompt));
}

export function resumeAnswers() {
  for (const sending of resume()) sending.then(markUnconfirmed);
}

// Gives a test of whether nothing else has been done on the form since.
function touch(form) {
  const mark = {};
  touches.set(form, mark);
  return () => touches.get(form) === mark;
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
  touch(form);
  form.dataset.uiChanging = "";
  dress(form);
  if ("draft" in form.dataset) sendInTurn("/do/draft", { prompt: form.dataset.prompt, chosen: chosen(form) }, { quietly: true });
}

export async function answer(form, button) {
  const untouched = touch(form);
  const tapped = button && "tap" in button.dataset;
  const value = tapped ? JSON.parse(button.value) : "count" in form.dataset ? chosen(form) : chosen(form)[0];
  if (tapped && "secret" in form.dataset) {
    wipe(form);
    button.dataset.uiTapped = form.dataset.uiChanging = "";
  }
  // However slow the link, a secret choice is not left on screen.
  wait(CORRECTION_MS).then(() => untouched() && wipe(form));
  const about = { voter: form.dataset.voter, disguised: "disguised" in form.dataset };
  // On a shared device, one "ready" stands for every seat.
  const sending = (form.dataset.uiFor ?? form.dataset.prompt).split(" ").map((prompt) => give(prompt, value, about));
  markUnconfirmed();
  const counts = (await Promise.all(sending)).every(Boolean);
  markUnconfirmed();
  // The cards stay where they are for a moment, so that a slip is mended by one more tap.
  if (counts && tapped) await wait(CORRECTION_MS);
  if (counts && untouched()) forget(form);
}

// When time runs out, a choice that was tapped but not confirmed is sent, and is not lost as a pass.
export function lastCall(form) {
  if (!form.querySelector(":checked") || form.querySelector("[data-confirm]").disabled || "uiCalled" in form.dataset) return;
  form.dataset.uiCalled = "";
  answer(form);
}

export function change(form) {
  touch(form);
  form.dataset.uiChanging = "";
  form.querySelector(".option input, [data-tap]").focus();
}

function wipe(form) {
  if (!("secret" in form.dataset)) return;
  form.reset();
  delete form.querySelector("[data-ui-tapped]")?.dataset.uiTapped;
  dress(form);
}

export function forget(form) {
  delete form.dataset.uiChanging;
  wipe(form);
  swapSides(form);
}
