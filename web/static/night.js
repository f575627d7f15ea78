// The night with no game. Begin turns this browser's sound on first, if the table has none.
import { fieldsOf, post, settle } from "./controls.js";
import { follow } from "./live.js";

const PATIENCE_MS = 2000;
const main = document.getElementById("main");
let screen = main.firstElementChild;

async function untilSpeaking() {
  const end = performance.now() + PATIENCE_MS;
  while (!("speaking" in document.documentElement.dataset) && performance.now() < end) await new Promise((resolve) => setTimeout(resolve, 50));
}

addEventListener("submit", async (event) => {
  const form = event.target;
  if (!form.dataset.begin) return;
  event.preventDefault();
  if (form.querySelector("[data-sound]")) await untilSpeaking();
  post(form, fieldsOf(form), form.dataset.begin);
});

follow(document.querySelector("[data-live]").dataset.live, () => {
  if (screen !== (screen = main.firstElementChild)) settle(screen);
});
