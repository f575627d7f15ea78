// A game's own script is loaded when a page first needs it, and told of every update after that.

const loaded = new Map();

export function updateModules() {
  for (const { dataset } of document.querySelectorAll("[data-module]")) {
    if (!loaded.has(dataset.module)) loaded.set(dataset.module, import(dataset.module));
  }
  for (const module of loaded.values()) module.then(({ update }) => update());
}

updateModules();
