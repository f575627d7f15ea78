// Changes only what differs, so that focus, half-typed text and animations survive an update.
// An element with another data-key is another screen, and is replaced whole.
// Attributes named data-ui-* belong to the browser, and are left alone.

export function morph(parent, html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  morphChildren(parent, template.content);
}

function morphChildren(parent, wanted) {
  const olds = [...parent.childNodes];
  const news = [...wanted.childNodes];
  news.forEach((fresh, at) => {
    const old = olds[at];
    if (!old) parent.append(fresh);
    else if (old.nodeName !== fresh.nodeName || old.dataset?.key !== fresh.dataset?.key) old.replaceWith(fresh);
    else if (old.nodeType === Node.ELEMENT_NODE) morphElement(old, fresh);
    else if (old.data !== fresh.data) old.data = fresh.data;
  });
  for (const old of olds.slice(news.length)) old.remove();
}

function morphElement(old, fresh) {
  if (old.defaultChecked !== fresh.defaultChecked) old.checked = fresh.defaultChecked;
  for (const { name } of [...old.attributes]) {
    const browsers = name.startsWith("data-ui-") || name === "open";
    if (!browsers && !fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  morphChildren(old.content ?? old, fresh.content ?? fresh);
}
