import { settle } from "./controls.js";
import { showBatterySwitch } from "./battery.js";
import { follow } from "./live.js";
import { answer, change, choose, dress, enterFromTheLeft, forget, lastCall, markUnconfirmed, resumeAnswers, tabAcross } from "./prompt.js";
import { cover, coverScreen } from "./secrets.js";
import { complain, dropOldComplaint, dropPrivateComplaint } from "./send.js";
import "./suspects.js";
import { say } from "./words.js";

const HANDOVER_MS = 1000;
const alerts = document.getElementById("alerts");
const main = document.getElementById("main");
const openPrompt = () => main.querySelector("[data-prompt]");
let screen = main.firstElementChild;
let focused;

function updated() {
  if (main.firstElementChild !== screen) {
    screen = main.firstElementChild;
    settle(screen);
    cover();
    dropOldComplaint();
    // The table would wait for a question that lay behind one of these.
    if (openPrompt()) document.querySelector("#suspects-sheet[open], #claims-sheet[open]")?.close();
    if (document.activeElement === document.body) {
      main.tabIndex = -1;
      main.focus({ preventScroll: true });
    }
  }
  if (openPrompt()) dress(openPrompt());
  markUnconfirmed();
  keepFocus();
}

document.addEventListener("viewerchange", () => {
  focused = null;
  dropPrivateComplaint();
  keepAlertsInSight();
  if (main.querySelector(".cover")) settle(main.firstElementChild, HANDOVER_MS);
});

// An open sheet would hide them.
function keepAlertsInSight() {
  const bar = document.querySelector(".sheet[open] > .bar");
  if (bar) bar.after(alerts);
  else document.getElementById("below-header").append(alerts);
}

function openSheet({ open, at }) {
  document.querySelector(".sheet[open]")?.close();
  showBatterySwitch();
  const sheet = document.getElementById(open);
  sheet.showModal();
  keepAlertsInSight();
  sheet.scrollTo(0, 0);
  const place = at && document.getElementById(at);
  place?.scrollIntoView();
  place?.focus();
}

// A keyboard keeps its place when the control that it was on is redrawn or put away.
function keepFocus() {
  const shown = (control) => control.getClientRects().length > 0;
  if (!focused || shown(focused)) return;
  const label = focused.getAttribute("aria-label");
  const twins = label ? document.querySelectorAll(`[aria-label="${CSS.escape(label)}"]`) : [];
  [...twins, ...main.querySelectorAll("[data-change]")].find(shown)?.focus();
}

addEventListener("submit", (event) => {
  const form = event.target;
  if (!form.dataset.prompt) return;
  event.preventDefault();
  answer(form, event.submitter).then(keepFocus);
});

addEventListener("change", ({ target: { form } }) => {
  if (form?.dataset.prompt) choose(form);
});

addEventListener("lastcall", ({ target }) => {
  const form = target.closest("[data-prompt]");
  if (form) lastCall(form);
});

addEventListener("keydown", tabAcross);

addEventListener("focusin", (event) => {
  focused = event.target;
  enterFromTheLeft(event);
});

// A complaint made in a sheet goes when the sheet does.
function closed({ target }) {
  if (target.matches(".sheet")) complain("");
  keepAlertsInSight();
  settle(screen);
}
addEventListener("close", closed, true);

addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (button?.dataset.open) openSheet(button.dataset);
  else if (button && "cover" in button.dataset) coverScreen();
  else if (button && "change" in button.dataset) change(button.form);
});

document.addEventListener("visibilitychange", () => {
  cover();
  // A shared device may wake in other hands, and out of the table's reach.
  if (main.querySelector("[data-cover]")) coverScreen();
  if (openPrompt()) forget(openPrompt());
});

follow(document.querySelector("[data-live]").dataset.live, updated);
if (!navigator.cookieEnabled) complain(say("no-cookies"));
resumeAnswers();
settle(screen);
updated();
