// A secret is on the page only while its button is held.
import { onHold } from "./hold.js";
import { drawMeanwhile } from "./live.js";

const READING_MS = 8000;
const dossier = document.getElementById("dossier");
let timer;

function show(button) {
  clearTimeout(timer);
  dossier.replaceChildren(button.nextElementSibling.content.cloneNode(true));
}

export function cover() {
  dossier?.replaceChildren();
}

// The page is covered at once. The cookie tells the table whenever it is next reached, by the
// stream or by a reload, and before it draws anything.
export function coverScreen() {
  document.cookie = "cover=1; path=/; samesite=lax";
  cover();
  drawMeanwhile({ viewer: "", secrets: "", board: "", main: document.getElementById("covered").innerHTML });
}

onHold("[data-hold]", {
  down: show,
  up: cover,
  click(button) {
    if (dossier.firstChild) return cover();
    show(button);
    timer = setTimeout(cover, READING_MS);
  },
});
