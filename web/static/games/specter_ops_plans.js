// What a tap on the map means. A plan has `spaces` in reach, `tap`, `buttons` and a `result`.

export const placeOf = (space) => [space.charCodeAt(0) - 65, Number(space.slice(1)) - 1];
export const spaceAt = ([x, y]) => String.fromCharCode(65 + x) + (y + 1);
const words = (text) => text.split(" ").filter(Boolean);
const title = (word) => word[0].toUpperCase() + word.slice(1);
const apart = (one, other) => Math.max(...placeOf(one).map((at, axis) => Math.abs(at - placeOf(other)[axis])));

// A tap next to the path's end adds a step. Any other takes the least exposed way there.
export function agentsMove(prompt, start) {
  const { routes, steps } = prompt.about;
  const watched = new Set(words(prompt.about.watched));
  let path = null;
  return {
    focus: start,
    spaces: () => prompt.options,
    buttons: () => [{ label: "Stay here", on: path?.length === 0, press: () => (path = []) }],
    tap(space) {
      const drawn = path ?? [];
      if (space === drawn.at(-1)) path = drawn.length > 1 ? drawn.slice(0, -1) : null;
      else if (space === start) path = [];
      else if (drawn.length < steps && apart(drawn.at(-1) ?? start, space) === 1) path = [...drawn, space];
      else path = words(routes[space]);
    },
    result() {
      if (!path) return { text: "Tap a space, or draw a path step by step." };
      const walked = [start, ...path];
      const [end, seen] = [walked.at(-1), walked.filter((space) => watched.has(space))];
      const sighting = watched.has(end) ? `In sight at ${end}!` : seen.length ? `Last seen at ${seen.at(-1)}!` : "Unseen.";
      const noise = path.length > 2 ? " The sensor would pick it up." : "";
      return { prompt, value: path, end, walked, seen, text: `${path.join(" ") || `Stay at ${start}`}. ${sighting}${noise}` };
    },
  };
}

export function oneSpace(prompt, focus) {
  const mayPass = prompt.options.includes("pass");
  let value = mayPass ? "pass" : null;
  return {
    focus,
    spaces: () => prompt.options.filter((option) => option !== "pass"),
    buttons: () => (mayPass ? [{ label: "Stay inside", on: value === "pass", press: () => (value = "pass") }] : []),
    tap: (space) => (value = space),
    result() {
      if (!value) return { text: "Tap a space." };
      return value === "pass" ? { prompt, value, text: "Or tap a space to get out." } : { prompt, value, end: value, text: `${value}.` };
    },
  };
}

const DEEDS = { drive: "Drive", walk: "Walk", enter: "Get in", sense: "Sensor", foresee: "Vision", wait: "Wait" };

// Orders are "hunter:deed" or "hunter:deed:space". A shared tablet has several seats' prompts.
export function huntersTurn(prompts, figures, vehicle) {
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
  const deeds = () => Object.keys(DEEDS).filter((each) => open(each).length);
  const choose = (name) => {
    hunter = name;
    [deed, end] = [figure().inside ? deeds()[0] : "walk", undefined];
  };
  choose(hunters[0]);
  return {
    get focus() {
      return deed === "drive" ? vehicle : figure().at;
    },
    spaces: () => open().map((order) => order.end).filter(Boolean),
    buttons: () => [
      ...(hunters.length > 1 ? hunters : []).map((name) => ({ label: title(name), on: name === hunter, who: true, press: () => choose(name) })),
      ...(deeds().length > 1 ? deeds() : []).map((each) => ({
        label: each === "walk" && figure().inside ? "Get out" : DEEDS[each],
        on: each === deed,
        press: () => ([deed, end] = [each, undefined]),
      })),
    ],
    tap: (space) => (end = space),
    result() {
      const order = open().find((each) => each.end === end);
      if (!order) return { text: `${title(hunter)}: tap a space.` };
      return { ...order, text: `${title(hunter)}: ${DEEDS[deed].toLowerCase()}${end ? ` to ${end}` : ""}.` };
    },
  };
}
