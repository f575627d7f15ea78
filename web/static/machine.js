// The machine's page. The owner's code is kept here alone, until the page is left.
import { agreed } from "./controls.js";
import { follow } from "./live.js";
import { Refusal, sendSealed, toText } from "./sealed.js";
import { complain } from "./send.js";
import { say } from "./words.js";

const PIECE = 256 * 1024;
const ASK_AGAIN_MS = 1000;
const LATE_MS = 150000;

const [panel, outcome, buttonTest] = ["panel", "outcome", "button-test"].map((id) => document.getElementById(id));
const footer = document.querySelector("footer");
// Each form's values as the table drew them. Only changes are sent, so a hand edit is not undone.
const drawn = new WeakMap();
let owner;

const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const ask = async (action, fields) => JSON.parse(new TextDecoder().decode(await sendSealed({ owner, action, ...fields })));

function tell(text, state = "worked") {
  if (outcome.textContent !== text) outcome.textContent = text;
  outcome.dataset.state = state;
}

function followTable(code) {
  footer.dataset.code = code;
  for (const link of document.querySelectorAll("nav a")) link.search = code && `?code=${code}`;
  follow(code && `/live/machine?code=${code}`);
}

function valuesOf(form, selector = "[data-field]:enabled") {
  const values = {};
  for (const { dataset, type, value, checked } of form.querySelectorAll(selector)) {
    if ("list" in dataset) (values[dataset.field] ??= []).push(...(type !== "checkbox" || checked ? [value] : []));
    else values[dataset.field] = dataset.field === "hotspot_always" ? value === "always" : value;
  }
  return values;
}

function showWhatApplies() {
  const kind = panel.querySelector("[data-field=kind]")?.value;
  for (const set of panel.querySelectorAll("[data-kinds]")) set.disabled = !set.dataset.kinds.split(" ").includes(kind);
  for (const set of panel.querySelectorAll("[data-if-ticked]")) set.disabled = !set.parentNode.querySelector("[type=checkbox]").checked;
}

async function draw() {
  const { html, code } = await ask("open");
  const opened = panel.querySelector("details[open]")?.id;
  panel.innerHTML = html;
  if (opened) document.getElementById(opened).open = true;
  for (const form of panel.querySelectorAll("form")) drawn.set(form, valuesOf(form, "[data-field]"));
  showWhatApplies();
  followTable(code);
}

// Through a restart, which may bring another join code.
async function awaitOutcome(ticket, meanwhile = say("restarting")) {
  follow(null);
  tell(meanwhile, "waiting");
  panel.inert = true;
  const late = performance.now() + LATE_MS;
  for (;;) {
    await pause(ASK_AGAIN_MS);
    if (performance.now() > late) tell(say("late"), "waiting");
    try {
      const found = await ask("outcome", { ticket });
      if (!found) continue;
      await draw();
      scrollTo(0, 0);
      return tell(found.text, found.worked ? "worked" : "failed");
    } catch (error) {
      if (!(error instanceof Refusal) || (error.status && error.status !== 409)) throw error;
    }
  }
}

async function isSure(question, values = {}) {
  return agreed("sure", "h2", question.replace(/\{(\w+)\}/g, (_, name) => values[name]));
}

// A bad value is refused before the owner is asked whether they are sure.
async function save(form) {
  const [all, { dataset }] = [valuesOf(form), form];
  const values = Object.fromEntries(Object.entries(all).filter(([key, value]) => `${value}` !== `${drawn.get(form)[key]}`));
  if (!Object.keys(values).length) return tell(say("unchanged"));
  await ask("check", { values });
  const warning = values.hotspot_password ? dataset.askPassword : values.hotspot_name && dataset.askName;
  if (!(await isSure(warning || dataset.ask, all))) return;
  const rejoin = warning && "onHotspot" in dataset ? say("rejoin", { network: all.hotspot_name }) : undefined;
  await awaitOutcome(await ask("change", { values }), rejoin);
}

const ACTIONS = {
  save,
  open: draw,
  restart: async () => awaitOutcome(await ask("change", { values: {} })),

  async unlock(form) {
    owner = valuesOf(form).owner;
    await draw();
    scrollTo(0, 0);
  },

  async "shut-down"() {
    await ask("shut-down");
    follow(null);
    tell(say("shutting-down"));
  },

  async "show-picture"() {
    await ask("show-picture");
    tell(say("picture"));
  },

  // The table ends the test by itself unless it keeps hearing from this page.
  async "test-buttons"() {
    await ask("test-buttons");
    buttonTest.showModal();
    const closed = new Promise((resolve) => (buttonTest.onclose = resolve));
    try {
      while (buttonTest.open && !document.hidden && (await ask("keep-testing"))) await Promise.race([closed, pause(ASK_AGAIN_MS)]);
      if (buttonTest.open) tell(say("test-over"));
      await ask("stop-testing");
    } finally {
      buttonTest.close();
    }
  },

  async "back-up"() {
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob([await sendSealed({ owner, action: "back-up" })], { type: "application/octet-stream" }));
    link.download = `companion-${new Date().toLocaleDateString("sv")}.backup`;
    link.click();
    tell(say("downloaded"));
  },

  async restore(form) {
    const [file] = form.querySelector("[type=file]").files;
    for (let at = 0; !at || at < file.size; at += PIECE) {
      tell(say("sending", { percent: Math.floor((100 * at) / (file.size || 1)) }), "waiting");
      const piece = toText(new Uint8Array(await file.slice(at, at + PIECE).arrayBuffer()));
      await ask("receive-backup", { size: file.size, at, piece });
    }
    await awaitOutcome(await ask("restore"));
  },
};

panel.addEventListener("change", showWhatApplies);
panel.addEventListener("click", ({ target }) => {
  const part = target.closest("summary")?.parentNode;
  if (!part) return;
  complain("");
  tell("");
  // Opening one part closes another, which may have been long.
  setTimeout(() => part.firstElementChild.scrollIntoView({ block: "nearest" }));
});
panel.addEventListener("submit", async (event) => {
  event.preventDefault();
  const form = event.target;
  const { do: action, ask: question } = form.dataset;
  if ("uiSending" in form.dataset) return;
  form.dataset.uiSending = "";
  complain("");
  tell("");
  try {
    if (question && action !== "save" && !(await isSure(question))) return;
    await (ACTIONS[action]?.(form) ?? ask(action, valuesOf(form)));
  } catch (error) {
    tell("");
    if (!(error instanceof Refusal)) throw error;
    complain(error.message);
  } finally {
    delete form.dataset.uiSending;
    panel.inert = false;
  }
});

// A page that the browser brings back from its history is locked again.
addEventListener("pageshow", (event) => event.persisted && location.reload());
followTable(footer.dataset.code);
