// Keeps a page's regions up to date, through sleep, lost Wi-Fi and restarts.
import { morph } from "./morph.js";
import { say } from "./words.js";

const SILENCE_MS = 12000; // Pings come every five seconds.
const RETRY_MS = 600;

let stream, timer, url, onUpdate, modules;

export function follow(address, updated = () => {}) {
  url = address;
  onUpdate = updated;
  // A phone ends a background stream without a word, so waking always opens a new one.
  // A hidden tab has none: a browser allows only six connections to one server.
  document.addEventListener("visibilitychange", reconnect);
  addEventListener("pageshow", (event) => event.persisted && reconnect());
  addEventListener("online", reconnect);
  addEventListener("offline", lost);
  reconnect();
}

export function reconnect() {
  hangUp();
  if (!url || document.hidden) return;
  const regions = [...document.querySelectorAll("[data-revision]")];
  stream = new EventSource(`${url}&have=${regions.map((region) => `${region.id}:${region.dataset.revision}`)}`);
  stream.addEventListener("regions", (event) => draw(JSON.parse(event.data)));
  stream.addEventListener("ping", heard);
  stream.onerror = () => {
    const refused = stream.readyState === EventSource.CLOSED;
    lost();
    if (refused) reloadIfTurnedAway();
  };
  timer = setTimeout(lost, SILENCE_MS / 4);
}

function hangUp() {
  clearTimeout(timer);
  stream?.close();
}

function heard() {
  clearTimeout(timer);
  timer = setTimeout(lost, SILENCE_MS);
  document.getElementById("offline").textContent = "";
}

function lost() {
  hangUp();
  timer = setTimeout(reconnect, RETRY_MS);
  document.getElementById("offline").textContent = say("offline");
}

// The table is there but has another code now. Retrying would count as guessing it.
async function reloadIfTurnedAway() {
  const response = await fetch(url, { method: "HEAD" }).catch(() => null);
  if ([401, 403, 429].includes(response?.status)) {
    url = null;
    location.replace(location.pathname);
  }
}

function draw(regions) {
  heard();
  for (const [name, [revision, html]] of Object.entries(regions)) {
    const region = document.getElementById(name);
    if (region && region.dataset.revision !== revision) {
      region.dataset.revision = revision;
      morph(region, html);
    }
  }
  const style = document.getElementById("game-style");
  const sheet = style && `/static/games/${document.getElementById("game").textContent}.css`;
  if (style && style.getAttribute("href") !== sheet) style.href = sheet;
  if (document.querySelector("[data-sound]")) import("./sound.js");
  if (document.querySelector("[data-module]")) modules ??= import("./modules.js");
  modules?.then(({ updateModules }) => updateModules());
  onUpdate();
}
