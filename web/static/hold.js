// Buttons that act for as long as they are held: by finger, mouse, Space or Enter.

export function onHold(selector, { down, up, click }) {
  const held = new Map();
  const press = (by, event) => {
    const button = event.target.closest?.(selector);
    if (!button) return;
    if (by.startsWith("key")) event.preventDefault();
    if (held.has(by)) return;
    held.set(by, button);
    down(button);
  };
  const release = (by) => {
    if (held.has(by)) up(held.get(by));
    held.delete(by);
  };
  const releaseAll = () => [...held.keys()].forEach(release);

  addEventListener("pointerdown", (event) => press(`pointer${event.pointerId}`, event));
  addEventListener("keydown", (event) => [" ", "Enter"].includes(event.key) && press(`key${event.key}`, event));
  addEventListener("pointerup", (event) => release(`pointer${event.pointerId}`));
  addEventListener("pointercancel", (event) => release(`pointer${event.pointerId}`));
  addEventListener("keyup", (event) => {
    if (held.has(`key${event.key}`)) event.preventDefault();
    release(`key${event.key}`);
  });
  addEventListener("blur", releaseAll);
  document.addEventListener("visibilitychange", releaseAll);
  addEventListener("contextmenu", (event) => event.target.closest?.(selector) && event.preventDefault());
  // A screen reader sends a click with no press before it.
  addEventListener("click", (event) => {
    const button = event.target.closest?.(selector);
    if (button && event.detail === 0) click(button);
  });
}
