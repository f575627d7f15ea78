// What a tap on the map means. A plan has `spaces` in reach, `tap`, `buttons` and a `result`.
import { say } from "../words.js";

export const placeOf = (space) => [space.charCodeAt(0) - 65, Number(space.slice(1)) - 1];
export const spaceAt = ([x, y]) => String.fromCharCode(65 + x) + (y + 1);
const words = (text) => text.split(" ").filter(Boolean);
const apart = (one, other) => Math.max(...placeOf(one).map((at, axis) => Math.abs(at - placeOf(other)[axis])));

// A tap next to the path's end adds a step. Any other takes the least exposed way there.
export function agentsMove(prompt, start, openExits) {
  const { routes, steps } = prompt.about;
  const watched = new Set(words(prompt.about.watched));
  let path = null;
  return {
    focus: start,
    spaces: () => prompt.options,
    buttons: () => [{ label: say("stay-here"), on: path?.length === 0, press: () => (path = []) }],
    tap(space) {
      const drawn = path ?? [];
      if (space === drawn.at(-1)) path = drawn.length > 1 ? drawn.slice(0, -1) : null;
      else if (space === start) path = [];
      else if (drawn.length < steps && apart(drawn.at(-1) ?? start, space) === 1) path = [...drawn, space];
      else path = words(routes[space]);
    },
    result() {
      if (!path) return { text: say("tap-or-draw") };
      const walked = [start, ...path];
      const exit = walked.find((space) => words(openExits).includes(space));
      if (exit) return { prompt, value: path, end: exit, walked: walked.slice(0, walked.indexOf(exit) + 1), text: say("escape", { space: exit }) };
      const [end, seen] = [walked.at(-1), walked.filter((space) => watched.has(space))];
      const route = path.length ? say("route", { spaces: path.join(" ") }) : say("stay-at", { space: start });
      const sighting = say(watched.has(end) ? "in-sight" : seen.length ? "last-seen" : "unseen", { space: seen.at(-1) });
      const text = [route, sighting, ...(path.length > 2 ? [say("noisy")] : [])].reduce((first, second) => say("both", { first, second }));
      return { prompt, value: path, end, walked, seen, text };
    },
  };
}

export function oneSpace(prompt, focus) {
  const mayPass = prompt.options.includes("pass");
  let value = mayPass ? "pass" : null;
  return {
    focus,
    spaces: () => prompt.options.filter((option) => option !== "pass"),
    buttons: () => (mayPass ? [{ label: say("stay-inside"), on: value === "pass", press: () => (value = "pass") }] : []),
    tap: (space) => (value = space),
    result() {
      if (!value) return { text: say("tap") };
      return value === "pass" ? { prompt, value, text: say("tap-to-get-out") } : { prompt, value, end: value, text: say("route", { spaces: value }) };
    },
  };
}

const DEEDS = ["drive", "walk", "enter", "sense", "foresee", "wait"];

// Orders are "hunter:deed" or "hunter:deed:space". A shared tablet has several seats' prompts.
export function huntersTurn(prompts, figures, vehicle, round, earlier) {
  const orders = prompts.flatMap((prompt) =>
    prompt.options.map((value) => {
      const [hunter, deed, end] = value.split(":");
      return { prompt, value, hunter, deed, end };
    }),
  );
  const hunters = [...new Set(orders.map((order) => order.hunter))];
  let hunter, deed, end;
  const figure = () => figures.find(({ name }) => name === hunter);
  const open = (doing = deed) => orders.filter((order) => order.hunter === hunter && order.deed === doing);
  const deeds = () => DEEDS.filter((each) => open(each).length);
  const choose = (name) => {
    hunter = name;
    [deed, end] = [figure().inside ? deeds()[0] : "walk", undefined];
  };
  const staying = () => deed === "walk" && !figure().inside && end === figure().at;
  choose(hunters[0]);
  if (earlier?.round === round && orders.some((order) => order.hunter === earlier.hunter && order.deed === earlier.deed)) {
    ({ hunter, deed, end } = earlier);
  }
  return {
    get focus() {
      return deed === "drive" ? vehicle : figure().at;
    },
    choice: () => ({ round, hunter, deed, end }),
    spaces: () => open().map((order) => order.end).filter(Boolean),
    buttons: () => [
      ...(hunters.length > 1 ? hunters : []).map((name) => ({ label: say(name), on: name === hunter, who: true, press: () => choose(name) })),
      ...deeds().map((each) => ({
        label: say(each === "walk" && figure().inside ? "get-out" : each),
        on: each === deed && !staying(),
        press: () => ([deed, end] = [each, undefined]),
      })),
      ...(figure().inside ? [] : [{ label: say("stay"), on: staying(), press: () => ([deed, end] = ["walk", figure().at]) }]),
    ],
    tap: (space) => (end = space),
    result() {
      const order = open().find((each) => each.end === end);
      if (!order) return { text: say("will-tap", { hunter: say(hunter) }) };
      return { ...order, text: say(`will-${staying() ? "stay" : deed}`, { hunter: say(hunter), space: end }) };
    },
  };
}
