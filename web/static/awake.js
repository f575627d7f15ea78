// Keeps the screen on during a game, dims a phone that is left alone, and buzzes when it is asked.
// Plain HTTP has no Wake Lock, but a playing video does as well. iOS wants that to be on screen,
// unmuted, with a sound track, and restarted by a script.
import { remember, remembered } from "./battery.js";

const DIM_MS = 30000;
const BUZZ_MS = 80;
const page = document.documentElement;
const part = (selector) => document.querySelector(`#awake ${selector}`);
const wanted = () => part("[data-awake]") && !document.hidden && !remembered("battery");
let lock, video, dimming, buzzed, screen;
let touched = navigator.userActivation?.hasBeenActive;

export function update() {
  const step = part("[data-buzz]")?.dataset.buzz;
  if (step && step !== buzzed && touched) navigator.vibrate?.(BUZZ_MS);
  buzzed = step ?? buzzed;
  if (screen !== (screen = document.querySelector("#main > *"))) brighten();
  keep();
}

function brighten() {
  delete page.dataset.dimmed;
  clearTimeout(dimming);
  dimming = setTimeout(() => wanted() && !document.querySelector("[data-reading]") && (page.dataset.dimmed = ""), DIM_MS);
}

async function keep(tapped = false) {
  let advice;
  if (wanted()) await hold().catch((error) => (advice = adviceFor(error, tapped)));
  else letGo();
  part(".tap-first")?.toggleAttribute("data-ui-shown", advice === "tap");
  if (advice === "auto-lock" && !remembered("advised")) {
    remember("advised", true);
    part(".auto-lock")?.setAttribute("data-ui-shown", "");
  }
}

function adviceFor({ name }, tapped) {
  if (name === "AbortError") return null;
  return name === "NotAllowedError" && !tapped ? "tap" : "auto-lock";
}

async function hold() {
  if (lock?.released === false) return;
  lock = await navigator.wakeLock?.request().catch(() => null);
  if (!lock && wanted()) await (video ??= silentVideo()).play();
}

function letGo() {
  lock?.release();
  video?.pause();
}

// awake.mp4 is ten seconds of black 16x16 baseline H.264 with a silent AAC track, made with
// ffmpeg's color and anullsrc sources.
function silentVideo() {
  const element = Object.assign(document.createElement("video"), { src: "/static/awake.mp4", playsInline: true, ariaHidden: "true", tabIndex: -1 });
  element.ontimeupdate = () => element.currentTime > 5 && (element.currentTime = 0);
  return document.body.appendChild(element);
}

addEventListener("click", ({ target }) => {
  touched = true;
  delete target.closest("#awake button")?.dataset.uiShown;
  keep(true);
});
addEventListener("change", () => keep());
for (const name of ["pointerdown", "keydown"]) addEventListener(name, brighten);
document.addEventListener("visibilitychange", () => keep());
