// Keeps a page's regions up to date, through sleep, lost Wi-Fi and restarts.
import { updateModules } from "./modules.js";
import { morph } from "./morph.js";
import { say } from "./words.js";

const SILENCE_MS = 12000; // Pings come every five seconds.
const RETRY_MS = 600;

const regions = () => [...document.querySelectorAll("[data-revision]")];
// Each region as the table drew it, before any script or finger changed it.
const drawn = new Map(regions().map((region) => [region.id, region.innerHTML]));
let stream, timer, url, onUpdate, script;
let justLoaded = true;
let clockAhead;

// Not a number until the table has been heard.
export const tableTime = () => performance.now() / 1000 + clockAhead;

export function follow(address, updated = () => {}) {
  url = address;
  onUpdate = updated;
  showProgress();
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
  if (document.hidden) justLoaded = false;
  if (!url || document.hidden) return;
  const have = regions().map((region) => `${region.id}:${region.dataset.revision}`);
  stream = new EventSource(`${url}&time=${Date.now()}&have=${have}${justLoaded ? "&loaded" : ""}`);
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

function draw({ regions: news, clock, language }) {
  // The words outside the regions change only with the page.
  if (language !== document.documentElement.lang) return location.reload();
  heard();
  justLoaded = false;
  clockAhead = clock - performance.now() / 1000;
  const stale = (region) => region.id in news && region.dataset.revision !== news[region.id][0];
  const changed = regions().filter(stale);
  for (const { id, dataset } of changed) {
    dataset.revision = news[id][0];
    drawn.set(id, news[id][1]);
  }
  if (changed.some(({ id }) => id === "viewer")) startAfresh();
  else for (const region of changed) morph(region.content ?? region, drawn.get(region.id));
  const style = document.getElementById("game-style");
  const sheet = style && `/static/games/${document.getElementById("game").textContent}.css`;
  if (style && style.getAttribute("href") !== sheet) style.href = sheet;
  showProgress();
  keepScript();
  updateModules();
  onUpdate();
}

// An answer changes only this region, which is kept out of sight and copied to where it belongs.
function showProgress() {
  for (const place of document.querySelectorAll("[data-progress]")) morph(place, drawn.get("progress"));
  const waiting = document.getElementById("progress")?.content.querySelector("[data-waiting]")?.dataset.waiting.split(" ");
  for (const seat of document.querySelectorAll("[data-awaitable]")) {
    const awaited = seat.classList.toggle("awaited", !!waiting?.includes(seat.dataset.awaitable));
    seat.querySelector("[data-done]")?.toggleAttribute("hidden", awaited);
  }
}

// Draws these regions without the table, whose next stream sends them afresh.
export function drawMeanwhile(htmlById) {
  for (const [id, html] of Object.entries(htmlById)) {
    drawn.set(id, html);
    document.getElementById(id).dataset.revision = "none";
  }
  startAfresh();
  reconnect();
}

// The page has turned to another seat, or to the public. Nothing of the view before may be left.
function startAfresh() {
  for (const dialog of document.querySelectorAll("dialog[open]")) {
    dialog.scrollTo(0, 0);
    dialog.close();
  }
  for (const region of regions()) region.innerHTML = drawn.get(region.id);
  // Afterwards, since scrolling lays out whatever has changed.
  for (const region of regions()) region.scrollTo(0, 0);
  document.activeElement.blur();
  getSelection().removeAllRanges();
  scrollTo(0, 0);
  undoPinch();
  document.dispatchEvent(new Event("viewerchange"));
}

// A script can zoom the page out only by forbidding zoom for a moment.
function undoPinch() {
  if (visualViewport.scale <= 1) return;
  const viewport = document.querySelector("[name=viewport]");
  const usual = viewport.content.split(", maximum")[0];
  viewport.content = `${usual}, maximum-scale=1`;
  setTimeout(() => (viewport.content = usual), 300);
}

// Once a page has shown the night's script, the table waits for whoever reads it.
function keepScript() {
  const shown = document.querySelector("[data-reading]");
  if (shown && shown !== script) fetch(`/do/reading?${url.split("?")[1]}`, { method: "POST" }).catch(() => (script = null));
  script = shown;
}
