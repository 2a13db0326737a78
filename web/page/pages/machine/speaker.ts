// The machine's square wave. An oscillator needs no worklet, so it sounds from a file too.

import { signal } from "@preact/signals";

/** The number is the format. */
const KEY = "sanmoku/muted/1";
const VOLUME = 0.06;
const FRAME = 1 / 60;
/** How far ahead of the audio clock notes are set, in seconds: at least, and at most. */
const [LEAD, MOST_LEAD] = [0.04, 0.3];
/** A running audio context uses the CPU even while it is silent. */
const REST_AFTER_MS = 3000;

function wasMuted(): boolean {
  try {
    return localStorage.getItem(KEY) === "true";
  } catch {
    return false;
  }
}

export const isMuted = signal(wasMuted());

export function toggleMute(): void {
  isMuted.value = !isMuted.value;
  try {
    localStorage.setItem(KEY, String(isMuted.value));
  } catch {
    // The choice then lasts as long as the page.
  }
}

export class Speaker {
  private audio?: { context: AudioContext; frequency: AudioParam; gain: AudioParam };
  /** When the next frame starts, on the audio clock. */
  private next = 0;
  private isSounding = false;
  private rest?: ReturnType<typeof setTimeout>;

  /** Call it on a key or a touch: browsers start sound only then. */
  allow(): void {
    // Older browsers do not tell.
    const activation = navigator.userActivation as UserActivation | undefined;
    if (isMuted.peek() || activation?.hasBeenActive === false) return;
    if (!this.audio && "AudioContext" in window) {
      const context = new AudioContext();
      const wave = new OscillatorNode(context, { type: "square" });
      const volume = new GainNode(context, { gain: 0 });
      wave.connect(volume).connect(context.destination);
      wave.start();
      this.audio = { context, frequency: wave.frequency, gain: volume.gain };
    }
    const context = this.audio?.context;
    // A computer with no sound card refuses, and is simply silent.
    if (context?.state !== "running") context?.resume().catch(() => {});
    clearTimeout(this.rest);
    this.rest = setTimeout(() => void context?.suspend().catch(() => {}), REST_AFTER_MS);
  }

  /** Sounds each pitch for a frame. 0 is silence. */
  play(pitches: Float32Array): void {
    if (isMuted.peek() || !(this.isSounding || pitches.some(Boolean))) return;
    this.allow();
    if (!this.audio) return;
    const { context, frequency, gain } = this.audio;
    const ahead = this.next - context.currentTime;
    if (ahead < 0 || ahead > MOST_LEAD) this.next = context.currentTime + LEAD;
    gain.cancelScheduledValues(this.next);
    frequency.cancelScheduledValues(this.next);
    for (const pitch of pitches) {
      this.isSounding = pitch > 0 && pitch < context.sampleRate / 2;
      if (this.isSounding) frequency.setValueAtTime(pitch, this.next);
      gain.setValueAtTime(this.isSounding ? VOLUME : 0, this.next);
      this.next += FRAME;
    }
    // The note ends by itself if no more frames come.
    gain.setValueAtTime(0, this.next + FRAME);
  }

  close(): void {
    clearTimeout(this.rest);
    void this.audio?.context.close();
  }
}
