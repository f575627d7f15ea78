import { onHold } from "./hold.js";
import { follow } from "./live.js";

const { code } = document.querySelector("main").dataset;
const display = document.getElementById("display");
let edges = Promise.resolve();

// One after another, so that a release never overtakes its press.
function setPin(button, down) {
  button.toggleAttribute("data-down", down);
  const body = JSON.stringify({ pin: Number(button.dataset.pin), down });
  const request = { method: "POST", body, keepalive: true };
  edges = edges.then(() => fetch(`/api/bench/pin?code=${code}`, request).catch(() => {}));
}

// A page that was closed with a button held may not have let go of it.
document.querySelectorAll("[data-down]").forEach((button) => setPin(button, false));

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
