// The page's sounds, which are made on the spot, and its voice.

import { recall, site } from "./site.js";

/** Each note is a pitch in hertz, and when it begins. */
const CHIMES = {
  turn: [
    [660, 0],
    [990, 0.12],
  ],
  hurry: [0, 0.2, 0.4].map((at) => [880, at]),
  end: [523, 659, 784, 1047].map((pitch, note) => [pitch, 0.14 * note]),
};
const STEP = 0.1;

export const canSpeak = "speechSynthesis" in window;
let context;

// A browser lets a page make a sound only once it has been touched.
for (const kind of ["pointerup", "keydown"]) {
  document.addEventListener(kind, () => {
    if (recall("muted") || !window.AudioContext) return;
    context ??= new AudioContext();
    if (context.state !== "running") context.resume().catch(() => {});
  });
}

export function chime(name) {
  for (const [pitch, at] of CHIMES[name]) note("triangle", [pitch, pitch, pitch], at, 0.25);
}

/** A game's own sound: it glides through pitches, and 0 is a rest. */
export function sing(pitches) {
  let start = 0;
  [...pitches, 0].forEach((pitch, at) => {
    if (pitch) return;
    if (at > start) note("sawtooth", pitches.slice(start, at), STEP * start, 0.2);
    start = at + 1;
  });
}

function note(type, pitches, after, loudness) {
  if (context?.state !== "running" || recall("muted")) return;
  const start = context.currentTime + after;
  const end = start + STEP * pitches.length;
  const voice = new OscillatorNode(context, { type });
  // It opens and shuts with the pitch, as a mouth does.
  const mouth = new BiquadFilterNode(context, { type: "lowpass", Q: 5 });
  const volume = new GainNode(context);
  pitches.forEach((pitch, at) => {
    const reach = at ? "linearRampToValueAtTime" : "setValueAtTime";
    voice.frequency[reach](pitch, start + STEP * at);
    mouth.frequency[reach](3 * pitch, start + STEP * at);
  });
  volume.gain.setValueAtTime(0, start);
  volume.gain.linearRampToValueAtTime(loudness, start + 0.03);
  volume.gain.linearRampToValueAtTime(0, end);
  voice.connect(mouth).connect(volume).connect(context.destination);
  voice.start(start);
  voice.stop(end);
}

export function speak(text) {
  if (!canSpeak || !recall("aloud")) return;
  const utterance = new SpeechSynthesisUtterance(text);
  utterance.lang = site.language.replace("_", "-");
  speechSynthesis.cancel();
  speechSynthesis.speak(utterance);
}
