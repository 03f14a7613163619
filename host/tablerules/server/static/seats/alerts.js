/** A chime and a buzz for "you are next" and "your turn". */

import { recall, remember } from "../parts/remember.js";

const SIGNALS = {
  next: { notes: [523], buzz: [80] },
  now: { notes: [523, 659, 784], buzz: [150, 80, 150] },
};
const NOTE_SECONDS = 0.14;

export class Alerts {
  muted = recall("muted") === "yes";
  /** @type {AudioContext | undefined} */
  #audio;
  /** @type {string | undefined} */
  #last;

  /** @param {() => void} unlocked Called once sound is possible. */
  constructor(unlocked) {
    // Browsers allow neither sound nor vibration until the page has been touched.
    addEventListener("click", () => {
      if (this.#audio) return void this.#audio.resume();
      this.#audio = new AudioContext();
      unlocked();
    });
  }

  get ready() {
    return this.#audio !== undefined && !this.muted;
  }

  toggle() {
    this.muted = this.ready;
    remember("muted", this.muted ? "yes" : "");
  }

  /**
   * Signal once for each occasion, however often it is drawn.
   * @param {keyof typeof SIGNALS | null} kind
   * @param {string} occasion
   */
  signal(kind, occasion) {
    const repeated = this.#last === `${kind} ${occasion}`;
    this.#last = `${kind} ${occasion}`;
    if (!kind || repeated || !this.#audio || this.muted) return;
    navigator.vibrate?.(SIGNALS[kind].buzz);
    for (const [index, frequency] of SIGNALS[kind].notes.entries()) {
      chime(this.#audio, frequency, this.#audio.currentTime + index * NOTE_SECONDS);
    }
  }
}

/**
 * @param {AudioContext} audio
 * @param {number} frequency
 * @param {number} start
 */
function chime(audio, frequency, start) {
  const note = new OscillatorNode(audio, { frequency, type: "triangle" });
  const volume = new GainNode(audio);
  const end = start + 4 * NOTE_SECONDS;
  volume.gain.setValueAtTime(0.25, start).exponentialRampToValueAtTime(0.001, end);
  note.connect(volume).connect(audio.destination);
  note.start(start);
  note.stop(end);
}
