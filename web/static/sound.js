// Makes this page the table's speaker, from a tap on [data-sound] until it is stopped or taken over.
const RATE = 22050; // The mixer's. A context at the same rate joins pieces without a click.
const LEAD = 0.12; // Seconds in hand, against uneven Wi-Fi.
const MOST_LEAD = 0.8; // Any further behind the table, and sound is dropped to catch up.
const SILENCE_MS = 6000; // Pings come every two seconds.
const RETRY_MS = 600;

const live = new URL(document.querySelector("[data-live]").dataset.live, location);
const query = new URLSearchParams({ page: crypto.getRandomValues(new Uint32Array(2)).join("-") });
// A phone is known by its cookie.
if (live.pathname !== "/live/phone") query.set("code", live.searchParams.get("code"));
const address = `/live/sound?${query}`;

let context, stream, timer;
let chosen = false;
let tapped = false;
let frame = 0; // Where the next piece begins, on the context's clock.

document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-sound]");
  if (button?.dataset.sound === "off") giveUp();
  else if (button) tap();
});
document.addEventListener("visibilitychange", wake);
addEventListener("pageshow", (event) => event.persisted && wake());
addEventListener("pagehide", hangUp);
addEventListener("online", wake);
addEventListener("offline", lost);

function tap() {
  if (context?.state === "running" && "speaking" in document.documentElement.dataset) return;
  // Without this, an iPhone's mute switch silences Web Audio.
  if (navigator.audioSession) navigator.audioSession.type = "playback";
  context ??= humming(new AudioContext({ sampleRate: RATE }));
  context.onstatechange = connect;
  chosen = tapped = true;
  // iOS unlocks only for a sound that is started within the tap.
  start(context.createBuffer(1, 1, RATE), 0);
  wake();
}

// Nobody hears 49 Hz at 75 dB down, but it keeps a TV or a Bluetooth speaker from falling asleep.
function humming(audio) {
  const hum = new OscillatorNode(audio, { frequency: 49 });
  hum.connect(new GainNode(audio, { gain: 0.00018 })).connect(audio.destination);
  hum.start();
  return audio;
}

// A stream that is playing is left alone: a new one would start the night again.
function wake() {
  if (chosen && !document.hidden) context.resume().catch(() => {});
  if (!("speaking" in document.documentElement.dataset)) connect();
}

// A hidden page plays on. One that cannot be heard, as during a phone call, must not hold the sound.
function connect() {
  hangUp();
  if (!chosen || context.state !== "running") return;
  stream = new EventSource(tapped ? address : `${address}&again`);
  stream.addEventListener("ping", answer);
  stream.addEventListener("sound", (event) => play(JSON.parse(event.data)));
  stream.addEventListener("taken", giveUp);
  stream.onerror = () => (stream.readyState === EventSource.CLOSED && navigator.onLine ? giveUp() : lost());
  timer = setTimeout(lost, SILENCE_MS);
}

function answer() {
  tapped = false;
  clearTimeout(timer);
  timer = setTimeout(lost, SILENCE_MS);
  document.documentElement.dataset.speaking = "";
  fetch(address, { method: "POST" }).catch(() => {});
}

function hangUp() {
  clearTimeout(timer);
  stream?.close();
  delete document.documentElement.dataset.speaking;
}

function lost() {
  hangUp();
  timer = setTimeout(connect, RETRY_MS);
}

function giveUp() {
  chosen = false;
  hangUp();
  context.suspend();
}

function play(encoded) {
  const bytes = Uint8Array.from(atob(encoded), (letter) => letter.charCodeAt(0));
  const samples = Float32Array.from(new Int16Array(bytes.buffer), (height) => height / 32768);
  const now = context.currentTime * RATE;
  if (frame > now + MOST_LEAD * RATE) return;
  if (frame < now) frame = Math.round(now + LEAD * RATE);
  const buffer = context.createBuffer(1, samples.length, RATE);
  buffer.getChannelData(0).set(samples);
  start(buffer, frame / RATE);
  frame += samples.length;
}

function start(buffer, time) {
  const source = context.createBufferSource();
  source.buffer = buffer;
  source.connect(context.destination);
  source.start(time);
}
