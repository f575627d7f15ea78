// What does not fit on the page as it stands. Each line of text must be on the screen and in its
// box. On a TV, or if `strict`, it must touch no other. If `strict`, no word may break, no two names
// may be cut to the same letters, and the main action must be in view.
({ onTv, strict, size }) => {
  const faults = [], lines = [], page = document.documentElement;
  const scope = [...document.querySelectorAll("dialog[open]")].pop() ?? page;
  // Nothing moves meanwhile, so the browser is asked each thing once.
  const once = (ask, known = new Map()) => (at) => (known.has(at) ? known : known.set(at, ask(at))).get(at);
  const rect = (left, top, width, height) => ({ left, top, width, height, right: left + width, bottom: top + height });
  const screen = rect(0, 0, innerWidth, innerHeight);
  const boxOf = once((at) => {
    const { x, y, width, height } = at.getBoundingClientRect();
    return rect(x, y, width, height);
  });
  const styleOf = once((at) => getComputedStyle(at));
  const isDrawn = (at) => at.checkVisibility({ visibilityProperty: true });
  const within = (a, b, tall) => a.left >= b.left - 1 && a.right <= b.right + 1
    && (!tall || (a.top >= b.top - 1 && a.bottom <= b.bottom + 1));
  const common = (a, b) => {
    const left = Math.max(a.left, b.left), top = Math.max(a.top, b.top);
    const width = Math.min(a.right, b.right) - left, height = Math.min(a.bottom, b.bottom) - top;
    return width > 1 && height > 1 ? rect(left, top, width, height) : null;
  };
  // Finds the nearest box, from an element outwards, that has such a style.
  const nearest = (test) => {
    const find = once((at) => at && at !== scope && at !== document.body && (test(styleOf(at)) ? at : find(at.parentElement)));
    return find;
  };
  // Only a box that scrolls, or that ends in an ellipsis, may hide some of its text.
  const cutterOf = nearest((style) => style.overflowY === "auto" || style.webkitLineClamp !== "none" || style.textOverflow === "ellipsis");
  const scrollerOf = nearest((style) => style.overflowY === "auto");
  const stickyOf = nearest((style) => style.position === "sticky");
  const hiderOf = nearest((style) => style.overflow === "hidden" && style.width === "1px");
  const shown = (box, at) => {
    const cutter = box && cutterOf(at);
    return cutter ? shown(common(box, boxOf(cutter)), cutter.parentElement) : box;
  };
  // A line's box is taller than its letters.
  const linesOf = (range, at) => [...range.getClientRects()]
    .map(({ x, y, width, height }) => shown(rect(x, y + height / 5, width, height * 0.6), at)).filter(Boolean);
  // The page scrolls under these on purpose.
  const layerOf = (at) => at.closest("#dossier") ?? stickyOf(at);

  if (size && (size.width !== innerWidth || size.height !== innerHeight)) faults.push(`measured at ${innerWidth} by ${innerHeight}`);
  if (scope.scrollWidth > scope.clientWidth) faults.push("scrolls sideways");
  if (onTv && page.scrollHeight > innerHeight) faults.push("scrolls down");

  const texts = document.createTreeWalker(scope, NodeFilter.SHOW_TEXT), range = new Range();
  for (let text; (text = texts.nextNode()); ) {
    const words = text.data.trim(), at = words && text.parentElement;
    if (!words || !isDrawn(at) || at.closest(".unseen, .me") || hiderOf(at)) continue;
    range.selectNode(text);
    for (const line of linesOf(range, at)) {
      const box = at.closest("button, li, .option, .felt, #caption, #dossier");
      if (!within(line, screen, onTv)) faults.push(`off the screen: ${words}`);
      if (box && !within(line, boxOf(box), true)) faults.push(`spills: ${words}`);
      // A map's pieces stand on one another.
      if (onTv || !at.closest("svg")) lines.push({ line, at, words });
    }
    if (!strict || range.getClientRects().length < 2) continue;
    // Chinese may break between any two characters.
    for (const { 0: word, index } of text.data.matchAll(/(?:(?!\p{sc=Han})[\p{L}\p{N}’]){2,}/gu)) {
      range.setStart(text, index);
      range.setEnd(text, index + word.length);
      const [first, ...rest] = linesOf(range, at);
      const [edge, size] = styleOf(at).writingMode.startsWith("vertical") ? ["left", "width"] : ["top", "height"];
      if (rest.some((part) => Math.abs(part[edge] - first[edge]) > first[size] / 2)) faults.push(`breaks: ${word}`);
    }
  }

  // An ellipsis takes the room of two letters.
  const lettersSeen = (text) => {
    const hidden = text.data.split("").findIndex((letter, n) => {
      range.setStart(text, n);
      range.setEnd(text, n + 1);
      return letter !== " " && !linesOf(range, text.parentElement).length;
    });
    return hidden < 0 ? text.data : hidden && `${text.data.slice(0, Math.max(0, hidden - 2))}…`;
  };
  const cutTo = new Map();
  for (const at of strict ? scope.querySelectorAll("bdi") : []) {
    const parts = [...at.childNodes].map((part) => part.firstChild ?? part), name = at.textContent;
    if (!name || !isDrawn(at) || at.closest(".unseen, .me") || !cutterOf(parts[0].parentElement)) continue;
    const scroller = scrollerOf(at);
    if (boxOf(at).height <= 1 || (scroller && !within(boxOf(at), boxOf(scroller), true))) continue;
    const [start, end] = parts.map(lettersSeen), seen = start + (end || "");
    if (start && (cutTo.get(seen) ?? name) !== name) faults.push(`two names are cut to: ${seen}`);
    cutTo.set(seen, name);
  }

  if (onTv || strict) {
    const solids = onTv ? ".seat, .card, .playing-card, .file, .evidence, .lead-token b, .medal, .tracks, .stamp, .pips, .fails .icon, img" : "button, select, .option, .card, .pips, .fails .icon, img";
    const things = [...lines, ...[...scope.querySelectorAll(solids)].filter((at) => isDrawn(at))
      .map((at) => ({ line: shown(boxOf(at), at), at, words: at.getAttribute("class") || at.tagName }))].filter(({ line }) => line);
    for (const thing of things) thing.layer = onTv || layerOf(thing.at);
    things.forEach((a, n) => things.slice(0, n).forEach((b) => {
      if (a.layer === b.layer && common(a.line, b.line) && !a.at.contains(b.at) && !b.at.contains(a.at))
        faults.push(`${a.words} overlaps ${b.words}`);
    }));
  }

  if (strict && !onTv) {
    const covers = [...scope.querySelectorAll("header, footer, .thumb")].filter((at) => isDrawn(at));
    const folded = scope.querySelector("details[open]");
    const wanted = ".primary, .cards .option, .names .option, .peek" + (folded ? "" : ", [data-key=lobby] > fieldset input");
    // A long record is read before anything is done to it.
    for (const at of document.querySelector("[data-live^='/live/phone'], [name=code]") ? scope.querySelectorAll(wanted) : []) {
      if (!isDrawn(at) || at.closest("dialog:not([open])")) continue;
      const box = boxOf(at), seen = shown(box, at);
      const covered = covers.some((cover) => !cover.contains(at) && common(box, boxOf(cover)));
      if (!seen || !within(box, seen, true) || !within(box, screen, true) || covered)
        faults.push(`out of view: ${(at.closest("label") ?? at).textContent.trim().slice(0, 30)}`);
    }
  }
  return faults;
}
