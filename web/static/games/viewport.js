// A map that zooms under two fingers, or by its buttons. The browser's own scrolling pans it.

const MOST = 3.2;
const THUMB_PX = 27;
const WHOLE_PX = 20;
let pinch;

const parts = () => [document.querySelector(".viewport"), document.querySelector(".map")];
// Kept on the map itself, so that it goes when a private map does.
const zoomNow = () => parseFloat(parts()[1].style.width || 100) / 100;
const resizes = new ResizeObserver(([{ target }]) => target.isConnected && pinEdges());

// Keeps the point under (x, y), in the viewport's own pixels, where it is.
function zoomTo(wanted, x, y) {
  const [viewport, map] = parts();
  const { width, height } = map.viewBox.baseVal;
  const whole = Math.min(1, (viewport.clientHeight / viewport.clientWidth) * (width / height));
  const [before, left, top] = [zoomNow(), x ?? viewport.clientWidth / 2, y ?? viewport.clientHeight / 2];
  const [box, drawn] = [viewport, map].map((part) => part.getBoundingClientRect());
  const [across, down] = [box.left + viewport.clientLeft + left - drawn.left, box.top + viewport.clientTop + top - drawn.top];
  const zoom = Math.max(whole, Math.min(MOST, wanted));
  map.style.width = `${zoom * 100}%`;
  viewport.scrollTo((across * zoom) / before - left, (down * zoom) / before - top);
  pinEdges();
}

export function zoomForThumbs() {
  const [viewport, map] = parts();
  resizes.disconnect();
  resizes.observe(viewport);
  const { width, height } = map.viewBox.baseVal;
  // A map that can be shown whole, with spaces nearly large enough, is shown whole.
  const whole = Math.min(viewport.clientWidth / width, viewport.clientHeight / height);
  zoomTo(whole >= WHOLE_PX ? 0 : Math.max(1, (width * THUMB_PX) / viewport.clientWidth));
}

// The column letters and row numbers stay in view.
function pinEdges() {
  const [viewport, map] = parts();
  const scale = map.getScreenCTM().a;
  map.querySelector(".letters").style.transform = `translateY(${viewport.scrollTop / scale}px)`;
  map.querySelector(".numbers").style.transform = `translateX(${viewport.scrollLeft / scale}px)`;
}

addEventListener("scroll", ({ target }) => target.matches?.(".viewport") && pinEdges(), true);

export function centreOn([x, y]) {
  const [viewport, map] = parts();
  const point = new DOMPoint(x + 0.5, y + 0.5).matrixTransform(map.getScreenCTM());
  const box = viewport.getBoundingClientRect();
  viewport.scrollBy(point.x - box.left - box.width / 2, point.y - box.top - box.height / 2);
}

export function placeUnder({ clientX, clientY }) {
  const point = new DOMPoint(clientX, clientY).matrixTransform(parts()[1].getScreenCTM().inverse());
  return [Math.floor(point.x), Math.floor(point.y)];
}

const spread = ([one, other]) => Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);

addEventListener("touchstart", ({ touches, target }) => {
  pinch = touches.length === 2 && target.closest(".viewport") && zoomNow() / spread(touches);
});

document.addEventListener("viewerchange", () => (pinch = null));

addEventListener("touchmove", (event) => {
  if (!pinch || event.touches.length !== 2) return;
  if (event.cancelable) event.preventDefault();
  const [one, other] = event.touches;
  const box = parts()[0].getBoundingClientRect();
  zoomTo(pinch * spread(event.touches), (one.clientX + other.clientX) / 2 - box.left, (one.clientY + other.clientY) / 2 - box.top);
}, { passive: false });

addEventListener("click", ({ target }) => {
  const button = target.closest("[data-zoom]");
  if (button) zoomTo(zoomNow() * 1.35 ** Number(button.dataset.zoom));
});
