// A script is loaded when a page first needs it, and told of every update after that.

const NEEDS = { "[data-sound]": "/static/sound.js", "[data-deadline]": "/static/countdown.js" };
const loaded = new Map();
let failures = 0;

// A browser remembers that an address failed to load, so each new try has another.
function load(url) {
  if (loaded.has(url)) return;
  const module = import(failures ? `${url}?try=${failures}` : url).catch(() => {
    failures++;
    loaded.delete(url);
  });
  loaded.set(url, module);
}

export function updateModules() {
  for (const [selector, url] of Object.entries(NEEDS)) if (document.querySelector(selector)) load(url);
  for (const { dataset } of document.querySelectorAll("[data-module]")) load(dataset.module);
  for (const loading of loaded.values()) loading.then((module) => module?.update?.());
}

updateModules();
