// The map as a way to answer: it draws the plan, and puts its value in the question's form.
import { dress } from "../prompt.js";
import { say } from "../words.js";
import { agentsMove, huntersTurn, oneSpace, placeOf, spaceAt } from "./specter_ops_plans.js";
import { centreOn, placeUnder, zoomForThumbs } from "./viewport.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const own = (name) => document.querySelector(`[data-ui-own=${name}]`);
const squares = (spaces) => spaces.map((space) => `M${placeOf(space).join(" ")}h1v1h-1z`).join("");
// Declining these is the usual answer and costs little, so it takes one tap.
const USUALLY_PASSED = ["be_seen", "before_move", "after_move", "parry", "watch"];
let plan, planned, focus, cursor;
// A hunter's unconfirmed move waits here while another hunter goes.
let unconfirmed;

function forget() {
  plan = planned = focus = cursor = unconfirmed = null;
}

document.addEventListener("viewerchange", forget);

export function update() {
  const pad = document.querySelector(".pad");
  if (!pad) return forget();
  const form = document.querySelector("[data-prompt]");
  const prompts = JSON.parse(pad.dataset.prompts);
  if (!("uiZoomed" in pad.dataset)) {
    pad.dataset.uiZoomed = "";
    planned = undefined;
    zoomForThumbs();
    centreOn(placeOf(pad.dataset.own ?? pad.dataset.vehicle));
  }
  if (form !== planned) {
    unconfirmed = plan?.choice?.() ?? unconfirmed;
    [planned, plan, focus] = [form, own("value") && planFor(prompts, pad.dataset), null];
    if (pad.dataset.own) centreOn(placeOf(pad.dataset.own));
  }
  const pass = USUALLY_PASSED.includes(prompts[0]?.name) && form?.querySelector(`fieldset [value='"pass"']`);
  if (pass && !form.querySelector(":checked")) pass.checked = true;
  draw();
  if (form) dress(form);
}

function planFor(prompts, { own: at, hunters, vehicle, exits, round }) {
  const [prompt] = prompts;
  if (prompt.name === "hunt") return huntersTurn(prompts, JSON.parse(hunters), vehicle, round, unconfirmed);
  return prompt.name === "move" ? agentsMove(prompt, at, exits) : oneSpace(prompt, prompt.name === "throw" ? at : vehicle);
}

function draw() {
  if (!plan) return own("plan").replaceChildren();
  const { prompt, value, end, walked = [], seen = [], text } = plan.result();
  const turned = focus !== plan.focus;
  if (turned) cursor = focus = plan.focus;
  const line = walked.map((space) => placeOf(space).map((at) => at + 0.5).join(" ")).join(" ");
  own("plan").innerHTML = `<path class="reach" d="${squares(plan.spaces())}"/><path class="exposed" d="${squares(seen)}"/>
    <path class="path" d="${line && `M${line}`}"/><path class="end" d="${squares(end ? [end] : [])}"/><path class="cursor" d="${squares([cursor])}"/>`;
  own("status").textContent = text;
  own("status").toggleAttribute("data-ui-warning", seen.length > 0);
  const pressed = own("orders").contains(document.activeElement) && document.activeElement.textContent;
  own("orders").replaceChildren(...plan.buttons().map(button));
  [...own("orders").children].find((each) => each.textContent === pressed)?.focus();
  Object.assign(own("value"), { value: JSON.stringify(value ?? null), disabled: !prompt });
  if (prompt) planned.dataset.uiFor = prompt.id;
  dress(planned);
  // Last, because the buttons take their room from the map.
  if (turned) centreOn(placeOf(end ?? focus));
}

function button({ label, on, who, press }) {
  const element = Object.assign(document.createElement("button"), { type: "button", textContent: label, className: who ? "who" : "" });
  element.setAttribute("aria-pressed", on);
  element.onclick = () => (press(), draw());
  return element;
}

function tap(space) {
  if (plan.spaces().includes(space)) plan.tap((cursor = space));
  draw();
}

addEventListener("click", (event) => {
  if (plan && event.target.closest(".map") && !event.target.closest(".edge")) tap(spaceAt(placeUnder(event)));
});

addEventListener("keydown", (event) => {
  if (!plan || !event.target.matches(".viewport")) return;
  if ([" ", "Enter"].includes(event.key)) tap(cursor);
  else if (ARROWS[event.key]) {
    const [x, y] = placeOf(cursor).map((at, axis) => Math.max(0, Math.min([22, 31][axis], at + ARROWS[event.key][axis])));
    cursor = spaceAt([x, y]);
    draw();
    centreOn([x, y]);
    own("status").textContent = say(plan.spaces().includes(cursor) ? "in-reach" : "out-of-reach", { space: cursor });
  } else return;
  event.preventDefault();
});
