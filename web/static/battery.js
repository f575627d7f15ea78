// What this browser remembers about staying awake. Storage may be forbidden, and then it forgets.

const fallback = new Map();

export function remembered(name) {
  try {
    return localStorage.getItem(name) === "true";
  } catch {
    return fallback.get(name);
  }
}

export function remember(name, value) {
  try {
    localStorage.setItem(name, value);
  } catch {
    fallback.set(name, value);
  }
}

export function showBatterySwitch() {
  for (const box of document.querySelectorAll("[data-battery]")) box.checked = remembered("battery");
}

document.addEventListener("change", ({ target }) => target.matches("[data-battery]") && remember("battery", target.checked));
