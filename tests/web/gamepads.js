// Stands in for navigator.getGamepads: the tests' Chromium has no gamepad. Two quiz sets, which
// the page is shown only after a first press, as in Chrome.
(() => {
  const id = "Logitech Buzz(tm) Controller V1 (Vendor: 054c Product: 0002)";
  const sets = [0, 1].map((index) => ({ id, index, connected: true, down: new Set() }));
  const buttonsOf = (set) => Array.from({ length: 20 }, (_, button) => ({ pressed: set.down.has(button) }));
  let pressed = false;
  let polled = [];
  navigator.getGamepads = () => {
    for (const resolve of polled.splice(0)) resolve();
    return sets.map((set) => (pressed && set.connected ? { ...set, buttons: buttonsOf(set) } : null));
  };
  const seen = () => new Promise((resolve) => polled.push(resolve));
  const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
  const move = (pad, key, down) => {
    pressed = true;
    sets[Math.floor(pad / 4)].down[down ? "add" : "delete"]((pad % 4) * 5 + key);
  };
  const press = async (pad, key, ms) => {
    move(pad, key, true);
    await seen();
    await sleep(ms);
    await seen();
    move(pad, key, false);
    await seen();
    await sleep(60);
  };
  window.fingers = { sets, move, press };
})();
