// The debrief's slider. On the table page it plays by itself, round after round.

const ROUND_MS = 2500;
const still = matchMedia("(prefers-reduced-motion: reduce)").matches;

function show(replay) {
  const chosen = Number(replay.querySelector("input")?.value);
  for (const part of replay.querySelectorAll("[data-round]")) {
    const round = Number(part.dataset.round);
    part.dataset.uiWhen = round < chosen ? "past" : round > chosen ? "ahead" : "now";
  }
}

export function update() {
  document.querySelectorAll(".replay").forEach(show);
}

addEventListener("input", update);

setInterval(() => {
  const slider = document.querySelector(".replay[data-playing] input");
  if (!slider || still || slider === document.activeElement) return;
  slider.value = (Number(slider.value) % Number(slider.max)) + 1;
  update();
}, ROUND_MS);
