import { onHold } from "./hold.js";
import { follow } from "./live.js";

const { code } = document.querySelector("main").dataset;
const display = document.getElementById("display");
let edges = Promise.resolve();

// One after another, so that a release never overtakes its press.
function setPin(button, down) {
  button.toggleAttribute("data-down", down);
  const body = JSON.stringify({ pin: Number(button.dataset.pin), down });
  edges = edges.then(() => fetch(`/api/bench/pin?code=${code}`, { method: "POST", body }).catch(() => {}));
}

onHold("[data-pin]", {
  down: (button) => setPin(button, true),
  up: (button) => setPin(button, false),
  click: (button) => [true, false].forEach((down) => setPin(button, down)),
});

function refresh() {
  display.src = `/api/bench/display.png?code=${code}&at=${Date.now()}`;
}
display.onload = () => setTimeout(refresh, 150);
display.onerror = () => setTimeout(refresh, 5000);
refresh();
follow(`/live/table?code=${code}`);
