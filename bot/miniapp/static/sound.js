// Every sound is made here from sine waves, so there is nothing to download.
const STORED_AS = "dragonbowl.muted";
let audio = null;
let muted = false;

// In a frame, storage may be forbidden. The choice then lasts until the page closes.
try {
  muted = localStorage.getItem(STORED_AS) === "true";
} catch { /* see above */ }

export const isMuted = () => muted;

export function setMuted(wanted) {
  muted = wanted;
  // Closing also drops the sounds that are already scheduled.
  audio?.close();
  audio = null;
  wake();
  try {
    localStorage.setItem(STORED_AS, wanted);
  } catch { /* see above */ }
}

// Browsers allow sound only after a touch or a key.
function wake() {
  if (muted) return;
  audio ??= new AudioContext();
  audio.resume();
}
addEventListener("pointerup", wake, { capture: true });
addEventListener("keydown", wake, { capture: true });

/** A struck object. Each partial is [hertz, loudness, seconds to fade]; `after` is in seconds. */
export function strike(partials, { after = 0, volume = 1, pitch = 1 } = {}) {
  if (audio?.state !== "running") return;
  const start = audio.currentTime + after;
  for (const [hertz, loudness, seconds] of partials) {
    const wave = new OscillatorNode(audio, { frequency: hertz * pitch });
    const level = new GainNode(audio, { gain: 0 });
    level.gain.setValueAtTime(0, start);
    level.gain.linearRampToValueAtTime(loudness * volume, start + 0.002);
    level.gain.exponentialRampToValueAtTime(0.0001, start + seconds);
    wave.connect(level).connect(audio.destination);
    wave.start(start);
    wave.stop(start + seconds);
  }
}

const BELL = [[523, 0.12, 0.9], [1046, 0.04, 0.6], [1570, 0.02, 0.3]];

/** A tune on a small bell, in semitones from C. */
export function chime(notes, gap = 0.09) {
  for (const [at, note] of notes.entries()) {
    strike(BELL, { after: at * gap, pitch: 2 ** (note / 12) });
  }
}
