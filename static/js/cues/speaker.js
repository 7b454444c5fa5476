// Tones and speech. Tones are made, not played from files: a media element would take the sound from the runner's music.

const KEY = "jintori:sounds";
const NOTE_S = 0.16;

// In hertz, with 0 for a rest. Good news rises and bad news falls.
const TUNES = {
  stopped: [988, 659, 988, 659, 0, 988, 659, 988, 659],
  resumed: [659, 988],
  left: [587, 587],
  distance: [880],
  loop: [523, 659, 784, 1047],
  back: [523, 659, 784],
  cut: [784, 622, 440],
  struck: [784, 1175],
  rival: [440, 0, 440, 0, 440],
};

let context = null;
let freeAt = 0;
let primed = false;

/** "off", "tones" or "speech", for this browser. */
export const mode = () => localStorage.getItem(KEY) ?? "tones";
export const setMode = (chosen) => localStorage.setItem(KEY, chosen);

/** Browsers stay silent until this has been called during a tap. */
export function wake() {
  if (mode() === "off" || !window.AudioContext) return;
  // Over other sound, and not instead of it.
  if ("audioSession" in navigator) Object.assign(navigator.audioSession, { type: "transient" });
  context ??= new AudioContext();
  if (context.state !== "running") context.resume().catch(() => null);
  if (mode() === "speech" && !primed && navigator.userActivation?.isActive) {
    primed = true;
    speak("");
  }
}

function speak(text) {
  window.speechSynthesis?.speak(Object.assign(new SpeechSynthesisUtterance(text), { lang: document.documentElement.lang }));
}

function note(hertz, at) {
  const [tone, volume] = [new OscillatorNode(context, { type: "triangle", frequency: hertz }), new GainNode(context, { gain: 0 })];
  volume.gain.setValueAtTime(0, at).linearRampToValueAtTime(0.6, at + 0.015).linearRampToValueAtTime(0, at + NOTE_S);
  tone.connect(volume).connect(context.destination);
  tone.start(at);
  tone.stop(at + NOTE_S);
}

export function sound(cue, words) {
  if (mode() === "off") return;
  wake();
  let waitS = 0;
  // Notes given to a context that no tap has woken would all sound at the next one.
  if (context && (context.state === "running" || navigator.userActivation?.isActive)) {
    const start = Math.max(context.currentTime, freeAt);
    for (const [index, hertz] of TUNES[cue].entries()) if (hertz) note(hertz, start + index * NOTE_S);
    freeAt = start + (TUNES[cue].length + 1) * NOTE_S;
    waitS = freeAt - context.currentTime;
  }
  if (cue === "stopped" && navigator.userActivation?.hasBeenActive) navigator.vibrate?.([500, 150, 500, 150, 500]);
  if (mode() !== "speech") return;
  // A hidden page's timers may never run.
  if (document.hidden) speak(words);
  else setTimeout(speak, 1000 * waitS, words);
}
