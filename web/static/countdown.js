// Counts down to each data-deadline, which is by the table's clock.
import { tableTime } from "./live.js";

// Time enough for an answer to reach the table.
const LAST_CALL_SECONDS = 1.5;

export function update() {
  for (const counter of document.querySelectorAll("[data-deadline]")) {
    const left = counter.dataset.deadline - tableTime();
    if (Number.isNaN(left)) return;
    counter.textContent = Math.max(0, Math.ceil(left));
    if (left < LAST_CALL_SECONDS) counter.dispatchEvent(new Event("lastcall", { bubbles: true }));
  }
}

setInterval(update, 200);
