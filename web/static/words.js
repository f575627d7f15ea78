// Scripts hold no words. The page gives them whole sentences, in its language.

export function say(key, values = {}) {
  const { content } = document.querySelector(`template[data-sentence="${key}"]`);
  return content.textContent.replace(/\{(\w+)\}/g, (_, name) => values[name]);
}
