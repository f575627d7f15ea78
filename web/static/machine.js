// The machine's page. The owner's code is kept here alone, until the page is left.
import { agreed, settle } from "./controls.js";
import { follow } from "./live.js";
import { Refusal, sendSealed, toText } from "./sealed.js";
import { say } from "./words.js";

const PIECE = 256 * 1024;
const ASK_AGAIN_MS = 1000;
const LATE_MS = 150000;

const [panel, outcome, buttonTest] = ["panel", "outcome", "button-test"].map((id) => document.getElementById(id));
const footer = document.querySelector("footer");
// The values as the table drew them. Only changes are sent, so a hand edit is not undone.
let drawn;
const edited = new Set();
let owner;

const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const ask = async (action, fields) => JSON.parse(new TextDecoder().decode(await sendSealed({ owner, action, ...fields })));

function tell(text, state = "worked") {
  if (outcome.textContent !== text) outcome.textContent = text;
  outcome.dataset.state = state;
  if (!text) return;
  settle(panel);
  outcome.scrollIntoView({ block: "nearest" });
}

// A reply goes below its button. The last one's room is kept, so that the button stays where it is.
function replyBelow(element) {
  panel.style.minHeight = `${panel.offsetHeight}px`;
  if (outcome.textContent && outcome.compareDocumentPosition(element) & Node.DOCUMENT_POSITION_FOLLOWING) {
    outcome.before(Object.assign(document.createElement("p"), { className: "vacated", textContent: outcome.textContent }));
  }
  tell("");
  element.after(outcome);
}

function closeGaps() {
  panel.style.minHeight = "";
  for (const gap of document.querySelectorAll(".vacated")) gap.remove();
}

function setWaiting(waiting) {
  for (const each of panel.querySelectorAll("form, summary")) each.inert = waiting;
}

function followTable(code) {
  footer.dataset.code = code;
  for (const link of document.querySelectorAll("nav a")) link.search = code && `?code=${code}`;
  follow(code && `/live/machine?code=${code}`);
}

const SETTINGS = "[data-do=save] [data-field]";

function valuesOf(form, selector = "[data-field]") {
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

// Edits that have not been saved are kept. Returns the ticket of a change that nobody has been told of.
async function draw() {
  const { html, code, untold } = await ask("open");
  const before = panel.querySelectorAll(SETTINGS);
  const asker = outcome.closest("details") && outcome.previousElementSibling.dataset.do;
  const opened = panel.querySelector("details[open]")?.id;
  panel.before(outcome);
  closeGaps();
  panel.innerHTML = html;
  if (opened) document.getElementById(opened).open = true;
  panel.querySelector(`[open] [data-do="${asker}"]`)?.after(outcome);
  drawn = valuesOf(panel, SETTINGS);
  panel.querySelectorAll(SETTINGS).forEach((field, at) => {
    if (edited.delete(before[at])) edited.add(Object.assign(field, { value: before[at].value, checked: before[at].checked }));
  });
  showWhatApplies();
  followTable(code);
  return untold;
}

// Through a restart, which may bring another join code.
async function awaitOutcome(ticket, meanwhile = say("restarting")) {
  follow(null);
  tell(meanwhile, "waiting");
  setWaiting(true);
  const late = performance.now() + LATE_MS;
  for (; ; await pause(ASK_AGAIN_MS)) {
    if (performance.now() > late) tell(say("late"), "waiting");
    try {
      const found = await ask("outcome", { ticket });
      if (!found) continue;
      await draw();
      return tell(found.text, found.worked ? "worked" : "failed");
    } catch (error) {
      if (!(error instanceof Refusal) || (error.status && error.status !== 409)) throw error;
    }
  }
}

async function isSure(question, values = {}) {
  return agreed("sure", "h2", question.replace(/\{(\w+)\}/g, (_, name) => values[name]));
}

const refusalOf = (values) => ask("check", { values }).then(() => null, (error) => error);

// The reply goes to the edit without which the refusal would be another, or none.
async function pointAt(refusal, values) {
  for (const field of [...edited].reverse()) {
    const { [field.dataset.field]: value, ...others } = values;
    if (value === undefined || (await refusalOf(others))?.message === refusal.message) continue;
    field.closest("details").open = true;
    return (field.closest(".pad") ?? field.form).after(outcome);
  }
}

// Saves every part. A bad value is refused before the owner is asked whether they are sure.
async function save() {
  const [all, { dataset }] = [valuesOf(panel, `${SETTINGS}:enabled`), panel.querySelector("#hotspot form")];
  const values = Object.fromEntries(Object.entries(all).filter(([key, value]) => `${value}` !== `${drawn[key]}`));
  if (!Object.keys(values).length) return tell(say("unchanged"));
  const refusal = await refusalOf(values);
  if (refusal?.status) await pointAt(refusal, values);
  if (refusal) throw refusal;
  const warning = values.hotspot_password ? dataset.askPassword : values.hotspot_name && dataset.askName;
  if (!(await isSure(warning || dataset.ask, all))) return;
  const rejoin = warning && "onHotspot" in dataset ? say("rejoin", { network: all.hotspot_name }) : undefined;
  const ticket = await ask("change", { values });
  edited.clear();
  await awaitOutcome(ticket, rejoin);
}

const ACTIONS = {
  save,
  open: draw,
  restart: async () => awaitOutcome(await ask("change", { values: {} })),

  async unlock(form) {
    owner = valuesOf(form).owner;
    const untold = await draw();
    scrollTo(0, 0);
    if (untold) await awaitOutcome(untold);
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
panel.addEventListener("input", ({ target }) => target.matches(SETTINGS) && edited.add(target));
panel.addEventListener("click", ({ target }) => {
  const part = target.closest("summary")?.parentNode;
  if (!part) return;
  settle(panel);
  tell("");
  closeGaps();
  // Opening one part closes another, which may have been long.
  setTimeout(() => part.firstElementChild.scrollIntoView({ block: "nearest" }));
});
panel.addEventListener("submit", async (event) => {
  event.preventDefault();
  const form = event.target;
  const { do: action, ask: question } = form.dataset;
  if ("uiSending" in form.dataset) return;
  form.dataset.uiSending = "";
  replyBelow(form.closest(".pair") ?? form);
  try {
    if (question && action !== "save" && !(await isSure(question))) return;
    await (ACTIONS[action]?.(form) ?? ask(action, valuesOf(form)));
  } catch (error) {
    tell("");
    if (!(error instanceof Refusal)) throw error;
    tell(error.message, "failed");
  } finally {
    delete form.dataset.uiSending;
    setWaiting(false);
  }
});

// A page that the browser brings back from its history is locked again.
addEventListener("pageshow", (event) => event.persisted && location.reload());
followTable(footer.dataset.code);
