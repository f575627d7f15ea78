// A secret is on the page only while its button is held.
import { onHold } from "./hold.js";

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

// Until the table sends them again.
export function discard() {
  for (const region of document.querySelectorAll("#secrets, #board")) {
    region.replaceChildren();
    region.dataset.revision = "discarded";
  }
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
