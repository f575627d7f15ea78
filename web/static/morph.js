// Changes only what differs, so that focus, half-typed text and animations survive an update.
// An element with another data-key or data-post is another thing, and is replaced whole.
// Attributes named data-ui-* belong to the browser, and are left alone, as are styles and
// whatever is marked data-ui-own.

export function morph(parent, html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  morphChildren(parent, template.content);
}

const alike = (old, fresh) =>
  old.nodeName === fresh.nodeName && ["key", "post", "uiOwn"].every((name) => old.dataset?.[name] === fresh.dataset?.[name]);

function morphChildren(parent, wanted) {
  const spare = [...parent.childNodes];
  const children = [...wanted.childNodes].map((fresh) => {
    const at = spare.findIndex((old) => alike(old, fresh));
    if (at < 0) return fresh;
    const [old] = spare.splice(at, 1);
    if (old.nodeType === Node.ELEMENT_NODE) morphElement(old, fresh);
    else if (old.data !== fresh.data) old.data = fresh.data;
    return old;
  });
  for (const old of spare) old.remove();
  let next = parent.firstChild;
  for (const child of children) {
    // Moving an element would blur it, so the others move round the one in use.
    if (child === next || child.contains(document.activeElement)) next = child.nextSibling;
    else parent.insertBefore(child, next);
  }
}

function morphElement(old, fresh) {
  if (old.dataset.uiOwn && old.dataset.uiOwn === fresh.dataset.uiOwn) return;
  if (old.defaultChecked !== fresh.defaultChecked) old.checked = fresh.defaultChecked;
  if (old.defaultSelected !== fresh.defaultSelected) old.selected = fresh.defaultSelected;
  for (const { name } of [...old.attributes]) {
    const browsers = name.startsWith("data-ui-") || name === "open" || name === "style";
    if (!browsers && !fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  morphChildren(old.content ?? old, fresh.content ?? fresh);
}
