// A player's marks are on the page only while their sheet is open, and it does not stay open long.
import { fieldsOf } from "./controls.js";
import { reconnect } from "./live.js";
import { sendInTurn, sent } from "./send.js";

const IDLE_MS = 20000;
const sheet = document.getElementById("suspects-sheet");
const form = () => sheet.querySelector("[data-suspects]");
let timer, known;

function keepOpen() {
  clearTimeout(timer);
  timer = setTimeout(() => sheet.close(), IDLE_MS);
}

// No box can be ticked until the old marks are back, or the first tap would replace them all.
async function load() {
  const own = form();
  if (!own || !sheet.open) return;
  own.inert = true;
  await sent();
  const reply = await fetch("/api/suspects").catch(() => null);
  if (!reply) return setTimeout(load, 1000);
  known = reply.ok;
  const { seats = [] } = await reply.json();
  for (const box of own) box.checked = sheet.open && seats.includes(+box.value);
  own.inert = false;
}

new MutationObserver(() => {
  sheet.querySelector("#suspects form")?.reset();
  keepOpen();
  load();
}).observe(sheet, { attributeFilter: ["open"] });

// The night, the result or a change of seat takes the form away.
new MutationObserver(() => sheet.close()).observe(document.getElementById("suspects"), { childList: true });

sheet.addEventListener("change", async () => {
  keepOpen();
  if (!form()) return;
  sendInTurn(`/do/suspects?code=${document.querySelector("footer").dataset.code}`, fieldsOf(form()));
  // Back to what the table has, should that have been refused. A watcher now has a token.
  if (!(await sent()).ok) load();
  else if (!known) (known = true), reconnect();
});

document.addEventListener("visibilitychange", () => sheet.close());
