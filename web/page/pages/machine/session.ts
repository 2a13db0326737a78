// The core's machine, run at sixty frames a second for as long as it has something to do.

import { type Signal, effect, signal } from "@preact/signals";

import { Machine } from "../../../generated/core";
import { filesVersion } from "../../core/files";
import { language } from "../../core/settings";
import { type Message, messageOf, say } from "../../core/text";
import type { PanelData } from "../../ui/Panel";
import { toast } from "../../ui/Toasts";
import { Speaker } from "./speaker";

/** `PATH` in src/machine/program_file.rs. */
export const PROGRAM = "machine.bas";

/** A key that `BTN` can see. */
export type Held = "Left" | "Right" | "Up" | "Down" | "Space" | "X" | "Board";

/** `Input` in src/machine/input.rs. */
export type Input =
  | { key: string }
  | { text: string }
  | { paste: string }
  | { code: number }
  | { press: Held }
  | { release: Held }
  | { control: string }
  | { click_screen: [number, number] }
  | { click_panel: [number, number] };

export interface MachineState {
  is_running: boolean;
  is_paused: boolean;
  led: boolean;
  types_kana: boolean;
  caption: Message;
  faulty_line: number | null;
  inspector: PanelData | null;
  file: {
    is_changed: boolean;
    problem: Message | null;
    about: Message | null;
    kept: string | null;
  };
}

export interface Picture {
  columns: number;
  dots: Uint8Array;
  text: string;
  cursor?: number;
  has_narrow_cursor: boolean;
}

const FRAME_MS = 1000 / 60;
/** Time beyond this is dropped, so that a computer that fell behind does not rush to catch up. */
const MOST_FRAMES = 15;
/** A program that shows nothing new for this long, as while it waits for a key, runs in batches. */
const DOZE_AFTER_MS = 2000;
const DOZE_MS = 100;
/** A batch that takes longer than this is real work, and gets every frame. */
const LIGHT_WORK_MS = 5;

export class Session {
  private machine: Machine | undefined;
  private stateText: string;
  readonly state: Signal<MachineState>;
  readonly picture = signal<Picture | undefined>(undefined);
  private readonly speaker = new Speaker();
  private readonly stopWatching: () => void;
  private mode: "awake" | "dozing" | "asleep" = "asleep";
  private cancel = () => {};
  /** The moment up to which the machine has run. */
  private clock = performance.now();
  private lastNews = this.clock;

  constructor(machine = new Machine()) {
    this.machine = machine;
    this.stateText = machine.state(language.peek());
    this.state = signal(JSON.parse(this.stateText) as MachineState);
    document.addEventListener("visibilitychange", this.wake);
    this.stopWatching = effect(() => {
      void filesVersion.value;
      void language.value;
      queueMicrotask(() => this.act((machine) => machine.look_at_file()));
    });
  }

  close(): void {
    document.removeEventListener("visibilitychange", this.wake);
    this.stopWatching();
    this.cancel();
    this.speaker.close();
    this.machine?.free();
    this.machine = undefined;
  }

  send(...inputs: Input[]): void {
    this.speaker.allow();
    this.act((machine) => inputs.forEach((input) => machine.input(JSON.stringify(input))));
  }

  run(): void {
    this.speaker.allow();
    this.act((machine) => machine.run());
  }

  stop(): void {
    this.send({ key: "Escape" });
  }

  /** Does something to the machine and wakes it. If that fails, it says why and gives false. */
  act(change: (machine: Machine) => void): boolean {
    // The time that is owed passed before this happened.
    if (this.mode === "dozing") this.tick();
    if (!this.machine) return false;
    try {
      this.wake();
      change(this.machine);
      return true;
    } catch (error) {
      toast(say(messageOf(error)));
      return false;
    }
  }

  private readonly wake = (): void => {
    const now = performance.now();
    this.lastNews = now;
    if (document.hidden) return this.schedule("asleep");
    if (this.mode === "asleep") {
      this.machine?.slept(Math.floor((now - this.clock) / FRAME_MS));
      this.clock = now - FRAME_MS;
    }
    if (this.mode !== "awake") this.schedule("awake");
  };

  private schedule(mode: Session["mode"]): void {
    this.cancel();
    this.mode = mode;
    if (mode === "awake") {
      const request = requestAnimationFrame(this.tick);
      this.cancel = () => cancelAnimationFrame(request);
    } else if (mode === "dozing") {
      const timer = setTimeout(this.tick, DOZE_MS);
      this.cancel = () => clearTimeout(timer);
    }
  }

  private readonly tick = (): void => {
    const { machine } = this;
    if (!machine) return;
    const now = performance.now();
    // Rounding keeps the jitter of a 60 Hz display from making turns of none and two frames.
    const frames = Math.round((now - this.clock) / FRAME_MS);
    if (frames <= 0) return this.schedule("awake");
    this.clock += frames * FRAME_MS;
    const pitches = machine.advance(Math.min(frames, MOST_FRAMES));
    const isLight = performance.now() - now < LIGHT_WORK_MS;
    this.speaker.play(pitches);
    if (this.show(machine) || pitches.some(Boolean)) this.lastNews = now;
    const isQuiet = isLight && now - this.lastNews > DOZE_AFTER_MS;
    this.schedule(machine.is_idle() ? "asleep" : isQuiet ? "dozing" : "awake");
  };

  /** Publishes whatever has changed, and says whether anything had. */
  private show(machine: Machine): boolean {
    for (let notice; (notice = machine.take_notice());) toast(say(JSON.parse(notice) as Message));
    const picture = machine.take_picture();
    if (picture) {
      const { columns, dots, text, cursor, has_narrow_cursor } = picture;
      picture.free();
      this.picture.value = { columns, dots, text, cursor, has_narrow_cursor };
    }
    const state = machine.state(language.peek());
    if (state === this.stateText) return picture !== undefined;
    this.stateText = state;
    this.state.value = JSON.parse(state) as MachineState;
    return true;
  }
}
