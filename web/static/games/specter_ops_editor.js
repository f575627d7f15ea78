// Drawing a board by dragging rectangles. Work that is not yet saved survives a reload.
import { agreed } from "../controls.js";
import { complain, FROM_PAGE, sendOnce } from "../send.js";
import { say } from "../words.js";
import { placeUnder } from "./viewport.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const form = document.querySelector(".editor");
const [canvas, name, flaw] = [".canvas", "#board-name", "#flaw"].map((selector) => form.querySelector(selector));
const draft = `board ${new URLSearchParams(location.search).get("name") ?? ""} ${form.dataset.rows}`;
const unsaved = stored((storage) => JSON.parse(storage.getItem(draft)));
const past = unsaved ? [JSON.parse(form.dataset.rows)] : [];
let rows = unsaved?.rows ?? JSON.parse(form.dataset.rows);
let cursor = [0, 0];
let from;
name.value = unsaved?.name ?? name.defaultValue;

const brush = () => JSON.parse(form.elements.brush.value);
const inside = ([x, y]) => [Math.max(0, Math.min(rows[0].length - 1, x)), Math.max(0, Math.min(rows.length - 1, y))];
const between = (at, one, other) => Math.min(one, other) <= at && at <= Math.max(one, other);
const text = () => [name.value, ...rows.map((row) => [...row].join(" "))].join("\n");

function stored(use) {
  try {
    return use(localStorage);
  } catch {
    return null; // The browser forbids storage.
  }
}

// Structures are drawn round the roads and the sites, so that a rough drag spoils nothing.
function painted([x0, y0], [x1, y1]) {
  const clearing = brush() === "#" && rows[y0][x0] === "#";
  const paint = (old) => (brush() !== "#" ? brush() : !".#".includes(old) ? old : clearing ? "." : "#");
  return rows.map((row, y) => [...row].map((old, x) => (between(x, x0, x1) && between(y, y0, y1) ? paint(old) : old)).join(""));
}

function draw(shown = rows) {
  const cells = shown.flatMap((row, y) => [...row].map((mark, x) => ({ mark, x, y })));
  const squares = (marks) => cells.filter(({ mark }) => marks.includes(mark)).map(({ x, y }) => `M${x} ${y}h1v1h-1z`).join("");
  canvas.querySelector(".road").setAttribute("d", squares("="));
  canvas.querySelector(".structure").setAttribute("d", squares("#1234"));
  canvas.querySelector(".end").setAttribute("d", `M${cursor.join(" ")}h1v1h-1z`);
  const sites = cells.filter(({ mark }) => "1234".includes(mark));
  canvas.querySelector(".sites").innerHTML = sites.map(({ mark, x, y }) => `<text x="${x}.5" y="${y}.5">${mark}</text>`).join("");
}

async function read(body) {
  const response = await fetch(`/boards/read${location.search}`, { method: "POST", headers: FROM_PAGE, body }).catch(() => null);
  return (await response?.json().catch(() => null)) ?? { message: say("unread") };
}

export async function update() {
  draw();
  const checked = (form.elements.text.value = text());
  form.querySelector("#undo").disabled = !past.length;
  const found = await read(checked);
  if (checked !== text()) return;
  flaw.textContent = found.message ?? found.flaw ?? say("playable");
  flaw.classList.toggle("fail", Boolean(found.message ?? found.flaw));
}

function commit(next, remember = true) {
  if (remember) past.push(rows);
  rows = next;
  stored((storage) => storage.setItem(draft, JSON.stringify({ name: name.value, rows })));
  update();
}

form.onsubmit = async (event) => {
  event.preventDefault();
  const board = text();
  const found = await read(board);
  const replace = Boolean(found.replaces && !found.flaw);
  if (replace && !(await agreed("replace", "bdi", found.name))) return;
  const code = `?code=${encodeURIComponent(document.querySelector("footer").dataset.code)}`;
  if (!(await sendOnce(form, `/do/save-board${code}`, { game: "specter_ops", text: board, replace })).ok) return;
  stored((storage) => storage.removeItem(draft));
  location.replace(`/${code}`);
};

canvas.onpointerdown = (event) => {
  if (!brush()) return;
  from = cursor = inside(placeUnder(event));
  canvas.setPointerCapture(event.pointerId);
  draw(painted(from, cursor));
};
canvas.onpointermove = (event) => from && draw(painted(from, (cursor = inside(placeUnder(event)))));
canvas.onpointerup = canvas.onpointercancel = ({ type }) => {
  if (from && type === "pointerup") commit(painted(from, cursor));
  from = null;
  draw();
};
canvas.onkeydown = (event) => {
  if (ARROWS[event.key]) cursor = inside(cursor.map((at, axis) => at + ARROWS[event.key][axis]));
  else if (event.key === " " && brush()) commit(painted(cursor, cursor));
  else return;
  event.preventDefault();
  draw();
};
name.oninput = () => commit(rows, false);
form.querySelector("#undo").onclick = () => commit(past.pop(), false);
form.querySelector("[type=file]").onchange = async ({ target }) => {
  const found = await read(target.files[0]);
  target.value = "";
  complain(found.message ?? "");
  if (found.message) return;
  name.value = found.name;
  commit(found.rows);
};
